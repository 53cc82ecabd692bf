package io.hostplane.client.kubeconfig;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hostplane.pki.Credential;
import io.hostplane.pki.Tls;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLSocketFactory;

/** An http, https and socks5 proxy on one port. It notes what it is asked for, and always leads to one port of loopback. */
final class RecordingProxy implements AutoCloseable {
    private static final int SOCKS = 5;
    private static final int TLS_HANDSHAKE = 22;

    final Set<String> asked = ConcurrentHashMap.newKeySet();
    volatile boolean wantsPassword;

    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final SSLSocketFactory tls;
    private final int target;

    RecordingProxy(int target, Credential serving) throws IOException {
        this.target = target;
        this.tls = Tls.context(Optional.empty(), Optional.of(serving)).getSocketFactory();
        var unused = threads.submit(() -> {
            while (true) {
                Socket client = listener.accept();
                var ignored = threads.submit(() -> serve(client));
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }

    private long serve(Socket plain) throws IOException {
        int first = plain.getInputStream().read();
        try (Socket client = first == TLS_HANDSHAKE
                        ? tls.createSocket(plain, new ByteArrayInputStream(new byte[] {TLS_HANDSHAKE}), true)
                        : plain;
                Socket server = new Socket(InetAddress.getLoopbackAddress(), target)) {
            if (first == SOCKS) {
                socks(client);
            } else if (!connect(client, first == TLS_HANDSHAKE ? "https" : "http")) {
                return 0;
            }
            var unused = threads.submit(() -> server.getInputStream().transferTo(client.getOutputStream()));
            return client.getInputStream().transferTo(server.getOutputStream());
        }
    }

    private boolean connect(Socket client, String scheme) throws IOException {
        List<String> head = Dialer.head(client);
        String address = head.get(0).split(" ", -1)[1];
        asked.add(scheme + " " + address + " "
                + head.stream()
                        .filter(line -> line.startsWith("Proxy-Authorization"))
                        .toList());
        boolean allowed = !address.startsWith("closed.");
        client.getOutputStream()
                .write("HTTP/1.1 %s\r\n\r\n"
                        .formatted(allowed ? "200 OK" : "403 Forbidden")
                        .getBytes(UTF_8));
        return allowed;
    }

    private void socks(Socket client) throws IOException {
        DataInputStream input = new DataInputStream(client.getInputStream());
        input.readNBytes(input.read());
        client.getOutputStream().write(new byte[] {SOCKS, (byte) (wantsPassword ? 2 : 0)});
        String login = "";
        if (wantsPassword) {
            input.readByte();
            login = text(input) + ":" + text(input);
            client.getOutputStream().write(new byte[] {1, 0});
        }
        boolean named = input.readNBytes(4)[3] == 3;
        String host = named
                ? text(input)
                : InetAddress.getByAddress(input.readNBytes(4)).getHostAddress();
        asked.add("socks5 %s:%s %s".formatted(host, input.readUnsignedShort(), login));
        client.getOutputStream().write(new byte[] {SOCKS, 0, 0, 1, 0, 0, 0, 0, 0, 0});
    }

    private static String text(DataInputStream input) throws IOException {
        return new String(input.readNBytes(input.read()), UTF_8);
    }
}
