package io.hostplane.testing.fault;

import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pki;
import io.hostplane.pki.Tls;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import javax.net.ssl.SSLSocketFactory;

/** An HTTP/1.1 proxy on loopback before one real server there. A {@link Rule} decides what becomes of each request. */
public final class FaultyProxy implements AutoCloseable {
    /** Runs on the connection's own thread, so it may block. */
    public interface Rule {
        Rule NO_FAULT = Fate.Relayed::new;

        Fate decide(Request request) throws InterruptedException;
    }

    private final ServerSocket listener;
    private final int serverPort;
    private final Optional<SSLSocketFactory> tls;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Connection> connections = ConcurrentHashMap.newKeySet();
    private volatile Rule rule = Rule.NO_FAULT;
    private volatile Predicate<Request> held = request -> false;

    private FaultyProxy(int serverPort, Optional<SSLSocketFactory> tls) {
        this.serverPort = serverPort;
        this.tls = tls;
        try {
            listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        threads.execute(this::accept);
    }

    public static FaultyProxy plain(int serverPort) {
        return new FaultyProxy(serverPort, Optional.empty());
    }

    /** With TLS on both sides. Its own certificate is signed by the issuer. */
    public static FaultyProxy secure(int serverPort, String serversAuthorityPem, Credential issuer) {
        Credential own =
                Pki.withDefaults(Clock.systemUTC()).issue(Identity.server("proxy", List.of("127.0.0.1")), issuer);
        return new FaultyProxy(serverPort, Optional.of(Tls.sockets(serversAuthorityPem, Optional.of(own))));
    }

    /** With its port. */
    public String host() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    public void follow(Rule next) {
        rule = next;
    }

    /** Keeps the answers to these requests back, all but their headers, and lets the others' flow again. */
    void hold(Predicate<Request> requests) {
        held = requests;
        connections.forEach(Connection::wake);
    }

    /** Those whose latest request passes the test. */
    List<Connection> connections(Predicate<Request> test) {
        return connections.stream()
                .filter(connection -> connection.latest().filter(test).isPresent())
                .toList();
    }

    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        connections.forEach(Connection::close);
        threads.shutdownNow();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                Connection connection = new Connection(client, serverPort, tls, request -> held.test(request));
                connections.add(connection);
                threads.execute(() -> {
                    connection.serve(request -> rule.decide(request), threads);
                    connections.remove(connection);
                });
            }
        } catch (IOException e) {
            // The listener was closed.
        }
    }
}
