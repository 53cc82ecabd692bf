package io.hostplane.client.kubeconfig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * An HTTP proxy on loopback that leads to one server. The JDK's client speaks to no other kind of proxy, connects only to the name that
 * it verifies, and cannot be made to drop its connections; this does all three for it. TLS passes through it untouched.
 */
final class Relay implements AutoCloseable {
    /** The value of Proxy-Authorization. It stops other users of this machine from connecting through the relay. */
    private final String password = Credentials.BEARER + UUID.randomUUID();

    private final Dialer dialer;
    private final ServerSocket listener;
    private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
    private final Queue<Socket> dialled = new ConcurrentLinkedQueue<>();

    /** Connects at once, because the JDK's client could not report why a later attempt failed. */
    Relay(Dialer dialer) throws IOException {
        this.dialer = dialer;
        dialled.add(dialer.dial());
        listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
        inBackground(this::accept);
    }

    InetSocketAddress address() {
        return new InetSocketAddress(listener.getInetAddress(), listener.getLocalPort());
    }

    String password() {
        return password;
    }

    void dropConnections() {
        clients.forEach(Relay::end);
    }

    @Override
    public void close() {
        end(listener);
        dialled.forEach(Relay::end);
        dropConnections();
    }

    private void accept() throws IOException {
        while (!listener.isClosed()) {
            Socket client = listener.accept();
            clients.add(client);
            inBackground(() -> serve(client));
        }
    }

    private void serve(Socket client) throws IOException {
        try (client) {
            if (Dialer.head(client).stream().noneMatch(("Proxy-Authorization: " + password)::equalsIgnoreCase)) {
                return;
            }
            Socket first = dialled.poll();
            try (Socket server = first == null ? dialer.dial() : first) {
                client.setTcpNoDelay(true);
                client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(ISO_8859_1));
                inBackground(() -> {
                    try (client) {
                        server.getInputStream().transferTo(client.getOutputStream());
                    }
                });
                client.getInputStream().transferTo(server.getOutputStream());
            }
        } finally {
            clients.remove(client);
        }
    }

    private static void inBackground(Work work) {
        Thread thread = new Thread(
                () -> {
                    try {
                        work.run();
                    } catch (IOException e) {
                        // The connection has ended, and the request that used it reports the failure.
                    }
                },
                "relay");
        thread.setDaemon(true);
        thread.start();
    }

    private static void end(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // The socket is of no more use, whether or not it closed.
        }
    }

    private interface Work {
        void run() throws IOException;
    }
}
