package io.hostplane.testing.fault;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** One client's connection to a {@link FaultyProxy}, and the proxy's to the server. Answers pass byte for byte. */
final class Connection {
    private static final String END_OF_HEAD = "\r\n\r\n";

    private final Socket client;
    private final Socket server = new Socket();
    private final int serverPort;
    private final Optional<SSLSocketFactory> tls;
    private final Predicate<Request> held;

    // All guarded by this.
    private @Nullable Request latest;
    private boolean answerHasBegun;
    private boolean keepsBack;
    private boolean silent;

    Connection(Socket client, int serverPort, Optional<SSLSocketFactory> tls, Predicate<Request> held) {
        this.client = client;
        this.serverPort = serverPort;
        this.tls = tls;
        this.held = held;
    }

    /** Returns when the connection has ended. */
    void serve(FaultyProxy.Rule rule, Executor threads) {
        try {
            client.setTcpNoDelay(true);
            Socket front = tls.isPresent() ? tls.get().createSocket(client, null, true) : client;
            InputStream fromClient = new BufferedInputStream(front.getInputStream());
            OutputStream toClient = front.getOutputStream();
            OutputStream toServer = null;
            while (true) {
                Request request = readHead(fromClient);
                byte[] body = fromClient.readNBytes(
                        request.header("content-length").map(Integer::parseInt).orElse(0));
                Fate fate = begin(request) ? rule.decide(request) : new Fate.Swallowed();
                if (fate instanceof Fate.Relayed relayed) {
                    toServer = toServer == null ? connect(toClient, threads) : toServer;
                    toServer.write((relayed.request() + " HTTP/1.1\r\n" + request.headers()).getBytes(ISO_8859_1));
                    toServer.write(body);
                } else if (fate instanceof Fate.Answered answer) {
                    toClient.write(spell(answer));
                } else if (fate instanceof Fate.Swallowed) {
                    silence();
                } else {
                    return;
                }
            }
        } catch (IOException e) {
            // Either side hung up.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            close();
        }
    }

    synchronized Optional<Request> latest() {
        return Optional.ofNullable(latest);
    }

    /** Whether the server has sent something that the client is still denied. */
    synchronized boolean keepsBack() {
        return keepsBack;
    }

    synchronized void wake() {
        notifyAll();
    }

    /** From now on the client hears nothing, not even that the server has hung up. */
    synchronized void silence() {
        silent = true;
    }

    void close() {
        silence();
        for (Socket socket : List.of(client, server)) {
            try {
                socket.close();
            } catch (IOException e) {
                // It is closed all the same.
            }
        }
        wake();
    }

    private synchronized boolean begin(Request request) {
        latest = request;
        answerHasBegun = false;
        return !silent;
    }

    private OutputStream connect(OutputStream toClient, Executor threads) throws IOException {
        server.setTcpNoDelay(true);
        server.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), serverPort));
        Socket back = tls.isPresent() ? tls.get().createSocket(server, "127.0.0.1", serverPort, true) : server;
        InputStream fromServer = back.getInputStream();
        threads.execute(() -> relayAnswers(fromServer, toClient));
        return back.getOutputStream();
    }

    private void relayAnswers(InputStream fromServer, OutputStream toClient) {
        byte[] buffer = new byte[16 << 10];
        try {
            for (int count = fromServer.read(buffer); count >= 0; count = fromServer.read(buffer)) {
                if (awaitTurn()) {
                    toClient.write(buffer, 0, count);
                }
            }
        } catch (IOException e) {
            // Either side hung up.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (!isSilent()) {
            close();
        }
    }

    /** Returns whether the client is to get what has arrived. */
    private synchronized boolean awaitTurn() throws InterruptedException {
        while (answerHasBegun && !silent && latest().filter(held).isPresent()) {
            keepsBack = true;
            wait();
        }
        keepsBack = false;
        answerHasBegun = true;
        return !silent;
    }

    private synchronized boolean isSilent() {
        return silent;
    }

    private static Request readHead(InputStream input) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf(END_OF_HEAD, head.length() - END_OF_HEAD.length()) < 0) {
            int next = input.read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        String[] parts = head.toString().split(" |\r\n", 4);
        Request request = new Request(parts[0], parts[1], parts[3], System.nanoTime());
        if (request.header("transfer-encoding").isPresent()) {
            throw new UnsupportedOperationException(request + " has a body in chunks");
        }
        return request;
    }

    private static byte[] spell(Fate.Answered answer) {
        return ("HTTP/1.1 " + answer.status() + " Fault\r\n"
                        + (answer.status() == 429 ? "Retry-After: 1\r\n" : "")
                        + "Content-Length: " + answer.body().length() + END_OF_HEAD
                        + answer.body())
                .getBytes(ISO_8859_1);
    }
}
