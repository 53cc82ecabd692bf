package io.hostplane.testing;

import io.hostplane.local.files.PrivateFiles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/** A loopback TCP proxy before an API server, whose connections can be made to swallow everything and stay open. */
public final class StallingProxy implements AutoCloseable {
    private final ServerSocket listener;
    private final int serverPort;
    private final Path kubeconfig;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Set<Socket> stalled = ConcurrentHashMap.newKeySet();
    private final Semaphore toDrop = new Semaphore(0);
    private volatile boolean stallNew;

    public StallingProxy(ApiServer server) throws IOException {
        listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        serverPort = server.client().getMasterUrl().getPort();
        String config = Files.readString(server.kubeconfig()).replace(":" + serverPort, ":" + listener.getLocalPort());
        kubeconfig = PrivateFiles.write(
                server.kubeconfig().resolveSibling("proxy-" + listener.getLocalPort() + ".kubeconfig"), config);
        threads.execute(this::accept);
    }

    /** Reaches the server through this proxy. */
    public Path kubeconfig() {
        return kubeconfig;
    }

    public String url() {
        return "https://127.0.0.1:" + listener.getLocalPort();
    }

    /** The connections that are open now deliver nothing, ever again. New ones work. */
    public void stallOpenConnections() {
        stalled.addAll(sockets);
    }

    /** Like {@link #stallOpenConnections}, and new ones stall too until {@link #recover}. */
    public void stallAll() {
        stallNew = true;
        stallOpenConnections();
    }

    /** Hangs up on so many new connections, as if they had gone to a replica that is dead. */
    public void dropNext(int connections) {
        toDrop.release(connections);
    }

    /** Breaks the stalled connections, and lets new ones work. */
    public void recover() throws IOException {
        stallNew = false;
        for (Socket socket : stalled) {
            socket.close();
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        stallOpenConnections();
        recover();
        threads.shutdownNow();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                if (toDrop.tryAcquire()) {
                    client.close();
                    continue;
                }
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                sockets.addAll(List.of(client, server));
                if (stallNew) {
                    stalled.addAll(List.of(client, server));
                }
                threads.execute(() -> forward(client, server));
                threads.execute(() -> forward(server, client));
            }
        } catch (IOException e) {
            // The listener was closed.
        }
    }

    private void forward(Socket from, Socket to) {
        byte[] buffer = new byte[16 << 10];
        try (from;
                to) {
            to.setTcpNoDelay(true);
            for (int count = from.getInputStream().read(buffer);
                    count >= 0;
                    count = from.getInputStream().read(buffer)) {
                if (!stalled.contains(from)) {
                    to.getOutputStream().write(buffer, 0, count);
                }
            }
        } catch (IOException e) {
            // Either side hung up.
        }
    }
}
