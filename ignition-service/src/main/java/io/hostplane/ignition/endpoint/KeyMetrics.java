package io.hostplane.ignition.endpoint;

import io.hostplane.common.server.ExpiryGauge;
import io.hostplane.ignition.IgnitionProperties;
import io.hostplane.ignition.token.BootObjects;
import io.hostplane.pki.Credential;
import io.micrometer.core.instrument.MeterRegistry;
import java.security.cert.X509Certificate;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Reports when the fleet's CA and the listener's certificate expire. */
@Component
final class KeyMetrics {
    private final IgnitionProperties properties;
    private final BootObjects objects;

    KeyMetrics(FleetKeys keys, IgnitionProperties properties, BootObjects objects, MeterRegistry meters) {
        this.properties = properties;
        this.objects = objects;
        ExpiryGauge.register(meters, "ignition-ca", () -> inUse(keys.authority()));
        ExpiryGauge.register(meters, "ignition-server", () -> inUse(keys.serving()));
    }

    /** While no cluster is served the keys are not renewed, and their age is no cause for an alert. */
    private Optional<X509Certificate> inUse(Optional<Credential> credential) {
        boolean serving = properties.published().isPresent() && objects.hasClusters();
        return serving ? credential.map(Credential::certificate) : Optional.empty();
    }
}
