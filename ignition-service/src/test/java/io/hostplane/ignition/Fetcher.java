package io.hostplane.ignition;

import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.pki.Tls;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/** Asks the listener on loopback as a worker does: on a new TLS connection each time, trusting one CA. */
public record Fetcher(int port, String authority) {
    /** The head is the status line and the headers. */
    public record Answer(int status, String head, String body) {
        /** The body, and the content of each file in it. */
        public String unpacked() {
            StringBuilder text = new StringBuilder(body);
            java.util.regex.Pattern.compile("base64,([\\w+/=]+)")
                    .matcher(body)
                    .results()
                    .forEach(file -> text.append(new String(Base64.getDecoder().decode(file.group(1)), UTF_8)));
            return text.toString();
        }
    }

    public static String bearer(String token) {
        return "Authorization: Bearer " + Base64.getEncoder().encodeToString(token.getBytes(UTF_8));
    }

    public Answer fetch(String token) {
        return ask("GET /ignition", bearer(token));
    }

    /** Waits until the token opens a payload with these words. */
    public void awaitPayload(String token, String... words) {
        eventually(() -> {
            Answer answer = fetch(token);
            assertThat(answer.status()).isEqualTo(200);
            Stream.of(words).forEach(word -> assertThat(answer.unpacked()).contains(word));
        });
    }

    public void awaitRefusal(String token) {
        eventually(() -> assertThat(fetch(token).status()).isEqualTo(511));
    }

    /** The request is a method and a path. */
    public Answer ask(String request, String... headers) {
        try (SSLSocket socket = connect()) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\nHost: 127.0.0.1\r\n"
                                    + Stream.of(headers)
                                            .map(header -> header + "\r\n")
                                            .collect(joining()) + "\r\n")
                            .getBytes(UTF_8));
            InputStream answer = socket.getInputStream();
            StringBuilder head = new StringBuilder();
            while (head.indexOf("\r\n\r\n", Math.max(0, head.length() - 4)) < 0) {
                int next = answer.read();
                if (next < 0) {
                    throw new EOFException("No answer");
                }
                head.append((char) next);
            }
            // By its length, since a refusal that leaves input unread may be followed by a reset.
            int length = head.toString()
                    .lines()
                    .filter(line -> line.startsWith("Content-Length: "))
                    .mapToInt(line -> Integer.parseInt(line.substring(16)))
                    .findFirst()
                    .orElse(Integer.MAX_VALUE);
            return new Answer(
                    Integer.parseInt(head.substring(9, 12)),
                    head.toString(),
                    new String(answer.readNBytes(length), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** With a context of its own, so that no session is resumed. */
    public SSLSocket connect() throws IOException {
        SSLSocket socket = (SSLSocket) Tls.sockets(authority, Optional.empty()).createSocket("127.0.0.1", port);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(120_000);
        return socket;
    }

    public X509Certificate certificate() throws IOException {
        try (SSLSocket socket = connect()) {
            return (X509Certificate) socket.getSession().getPeerCertificates()[0];
        }
    }
}
