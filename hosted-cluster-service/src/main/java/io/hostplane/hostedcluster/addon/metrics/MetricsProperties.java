package io.hostplane.hostedcluster.addon.metrics;

import io.hostplane.common.Checks;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Metrics.
 *
 * @param fleet Whether the leader reports the HostedCluster and NodePool metrics.
 * @param set Which metrics of an OpenShift control plane are collected, unless the cluster's spec.monitoring chooses a set.
 * @param address An extra listener, as [host]:port, that serves the same metrics at /metrics. Without a host it binds every address. 0 switches it off.
 */
@ConfigurationProperties(prefix = "hostplane.metrics", ignoreUnknownFields = false)
public record MetricsProperties(
        @DefaultValue("true") boolean fleet,
        @DefaultValue("telemetry") MetricsSet set,
        @DefaultValue("0") String address) {
    private static final Pattern ADDRESS = Pattern.compile("(.*):([1-9]\\d{0,4})");
    private static final int LAST_PORT = 65_535;

    public MetricsProperties {
        address = address.strip();
        Matcher parts = ADDRESS.matcher(address);
        Checks.require(
                address.equals("0") || (parts.matches() && Integer.parseInt(parts.group(2)) <= LAST_PORT),
                "hostplane.metrics.address is '%s'. Write it like :9000 or 127.0.0.1:9000, or 0 for none."
                        .formatted(address));
    }

    Optional<InetSocketAddress> listener() {
        Matcher parts = ADDRESS.matcher(address);
        if (!parts.matches()) {
            return Optional.empty();
        }
        int port = Integer.parseInt(parts.group(2));
        return Optional.of(
                parts.group(1).isEmpty() ? new InetSocketAddress(port) : new InetSocketAddress(parts.group(1), port));
    }
}
