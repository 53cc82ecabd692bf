package io.hostplane.e2e.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Tls;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;

/** An admission webhook at {@link Lab#HUB} that refuses all, so its words show that a call has arrived. */
final class RefusingWebhook {
    static final String WORDS = "not in this lab";

    private RefusingWebhook() {}

    static HttpsServer start(Credential certificate, int port) throws IOException {
        HttpsServer server = HttpsServer.create(new InetSocketAddress(Lab.HUB, port), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(Tls.context(Optional.empty(), Optional.of(certificate))));
        server.createContext("/", exchange -> {
            try (exchange) {
                ObjectNode review = (ObjectNode) new ObjectMapper().readTree(exchange.getRequestBody());
                review.putObject("response")
                        .put("uid", review.at("/request/uid").asText())
                        .put("allowed", false)
                        .putObject("status")
                        .put("message", WORDS);
                exchange.getResponseHeaders().add("Content-Type", "application/json");
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(review.toString().getBytes(UTF_8));
            }
        });
        server.start();
        return server;
    }
}
