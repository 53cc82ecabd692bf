package io.hostplane.ignition;

import io.hostplane.common.Checks;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Settings for the HTTPS listener from which the workers of Kubernetes clusters fetch their boot configuration, called
 * a payload.
 *
 *
 * @param address Where workers reach the listener, as host or host:port. If this is not set, the listener does not start.
 *
 * @param bindAddress The IP address that the listener binds. Use 0.0.0.0 for all addresses.
 *
 * @param port The port that the listener binds.
 *
 * @param maxConnections How many connections a replica serves at once. Further ones wait.
 *
 * @param connectionTimeLimit How long a connection may last, however busy it is.
 *
 * @param poolBurst How many payloads of one pool a replica serves at once, before the rate applies.
 *
 * @param poolRate How many payloads of one pool a replica serves per second, once the burst is used up.
 *
 * @param tokenRotation The age at which a pool's token is replaced. The old token stays valid for the same time again.
 */
@ConfigurationProperties(prefix = "hostplane.ignition", ignoreUnknownFields = false)
public record IgnitionProperties(
        @Nullable String address,
        @DefaultValue("127.0.0.1") InetAddress bindAddress,
        @DefaultValue("9090") int port,
        @DefaultValue("200") int maxConnections,
        @DefaultValue("15s") Duration connectionTimeLimit,
        @DefaultValue("5000") int poolBurst,
        @DefaultValue("50") int poolRate,
        @DefaultValue("330m") Duration tokenRotation) {
    public IgnitionProperties {
        Checks.require(
                address == null || address.isBlank() || Address.parse(address).isPresent(),
                "hostplane.ignition.address is '%s'. Make it a host or host:port, as in ignition.example.com or [2001:db8::1]:30443."
                        .formatted(address));
        Checks.require(port >= 1 && port <= 65_535, "hostplane.ignition.port must be from 1 to 65535.");
        Checks.require(maxConnections >= 1, "hostplane.ignition.max-connections must be 1 or more.");
        Checks.requireAtLeast(Duration.ofSeconds(1), connectionTimeLimit, "hostplane.ignition.connection-time-limit");
        Checks.require(
                poolBurst >= 1 && poolRate >= 1, "hostplane.ignition.pool-burst and pool-rate must be 1 or more.");
        Checks.requireAtLeast(Duration.ofMinutes(1), tokenRotation, "hostplane.ignition.token-rotation");
    }

    public Optional<Address> published() {
        return Optional.ofNullable(address).flatMap(Address::parse);
    }
}
