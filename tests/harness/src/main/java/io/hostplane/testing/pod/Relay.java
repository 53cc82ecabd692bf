package io.hostplane.testing.pod;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;

/** Passes connections on. Two relays that meet at a Unix socket join the loopbacks of two network namespaces. */
final class Relay implements AutoCloseable {
    private final ServerSocketChannel listener;

    Relay(SocketAddress from, SocketAddress to) {
        try {
            listener = ServerSocketChannel.open(
                            from instanceof UnixDomainSocketAddress
                                    ? StandardProtocolFamily.UNIX
                                    : StandardProtocolFamily.INET)
                    .bind(from);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        inBackground(() -> accept(to));
    }

    /**
     * The first process of a pod's namespaces. Its arguments are the sockets' directory, the ports that lead out, those
     * that lead in, and a command. It ends with that command, or when the test's JVM closes its input.
     */
    public static void main(String[] arguments) throws IOException {
        Path directory = Path.of(arguments[0]);
        ports(arguments[1]).forEach(port -> new Relay(loopback(port), socket(directory, port)));
        ports(arguments[2]).forEach(port -> new Relay(socket(directory, port), loopback(port)));
        Process program = new ProcessBuilder(List.of(arguments).subList(3, arguments.length))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                .start();
        inBackground(() -> System.exit(program.onExit().join().exitValue()));
        System.in.transferTo(OutputStream.nullOutputStream());
    }

    static SocketAddress loopback(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }

    static SocketAddress socket(Path directory, int port) {
        return UnixDomainSocketAddress.of(directory.resolve(port + ".sock"));
    }

    int port() {
        return listener.socket().getLocalPort();
    }

    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Integer> ports(String list) {
        return list.lines().map(Integer::valueOf).toList();
    }

    private void accept(SocketAddress target) {
        try {
            while (true) {
                SocketChannel client = listener.accept();
                inBackground(() -> connect(client, target));
            }
        } catch (IOException e) {
            // The listener was closed.
        }
    }

    private static void connect(SocketChannel client, SocketAddress target) {
        try (client;
                SocketChannel server = SocketChannel.open(target)) {
            inBackground(() -> copy(server, client));
            copy(client, server);
        } catch (IOException e) {
            // Nothing listens there yet, which the client learns from the closed connection.
        }
    }

    private static void copy(SocketChannel from, SocketChannel to) {
        ByteBuffer buffer = ByteBuffer.allocate(64 << 10);
        try (to) {
            if (to.supportedOptions().contains(StandardSocketOptions.TCP_NODELAY)) {
                to.setOption(StandardSocketOptions.TCP_NODELAY, true);
            }
            while (from.read(buffer.clear()) >= 0) {
                to.write(buffer.flip());
            }
        } catch (IOException e) {
            // Either side hung up.
        }
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "relay");
        thread.setDaemon(true);
        thread.start();
    }
}
