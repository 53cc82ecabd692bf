package io.hostplane.support.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hostplane.testing.Registry;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An HTTP proxy on loopback that wants carol's password, and tunnels to one loopback port whatever is asked for. */
final class TunnelProxy implements AutoCloseable {
    /** The request line and the headers, as the proxy could read them. */
    final List<String> seen = new CopyOnWriteArrayList<>();

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final int port;

    TunnelProxy(Registry registry) throws IOException {
        port = URI.create("https://" + registry.host()).getPort();
        threads.execute(this::accept);
    }

    String host() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                threads.execute(() -> serve(client));
            }
        } catch (IOException e) {
            // The listener was closed.
        }
    }

    private void serve(Socket client) {
        try (client) {
            BufferedReader lines = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
            List<String> head = lines.lines().takeWhile(line -> !line.isEmpty()).toList();
            seen.addAll(head);
            if (!head.contains("Proxy-Authorization: " + Front.basic("carol"))) {
                answer(
                        client,
                        "407 No\r\nProxy-Authenticate: Basic realm=\"proxy\"\r\nConnection: close\r\nContent-Length: 0");
                return;
            }
            try (Socket server = new Socket(listener.getInetAddress(), port)) {
                answer(client, "200 OK");
                threads.execute(() -> forward(server, client));
                forward(client, server);
            }
        } catch (IOException | UncheckedIOException e) {
            // The client hung up.
        }
    }

    private static void answer(Socket client, String text) throws IOException {
        client.getOutputStream().write(("HTTP/1.1 " + text + "\r\n\r\n").getBytes(UTF_8));
    }

    private static void forward(Socket from, Socket to) {
        try {
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException e) {
            // Either side hung up.
        }
    }
}
