package io.hostplane.hostedcluster.addon.metrics;

import com.sun.net.httpserver.HttpServer;
import io.hostplane.common.Threads;
import io.hostplane.common.settings.WrongSetting;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.Executors;
import org.springframework.stereotype.Component;

/** Serves the metrics where HyperShift's ServiceMonitor looks for them. */
@Component
final class MetricsListener implements AutoCloseable {
    private final Optional<HttpServer> server;

    MetricsListener(MetricsProperties properties, PrometheusMeterRegistry registry) {
        server = properties.listener().map(address -> listen(address, registry));
    }

    @Override
    public void close() {
        server.ifPresent(running -> running.stop(0));
    }

    private static HttpServer listen(InetSocketAddress address, PrometheusMeterRegistry registry) {
        HttpServer server;
        try {
            server = HttpServer.create(address, 0);
        } catch (IOException e) {
            throw new WrongSetting(
                    "hostplane.metrics.address cannot be listened on: %s. Choose another.".formatted(e.getMessage()));
        }
        server.createContext("/metrics", exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
                exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, 0);
                registry.scrape(exchange.getResponseBody());
            }
        });
        server.setExecutor(Executors.newFixedThreadPool(2, Threads.daemons("metrics")));
        server.start();
        return server;
    }
}
