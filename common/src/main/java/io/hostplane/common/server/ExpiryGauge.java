package io.hostplane.common.server;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.security.cert.X509Certificate;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The metric {@code hostplane_service_certificate_expiry_timestamp_seconds}, for certificates that belong to a service
 * and not to a cluster.
 */
public final class ExpiryGauge {
    private ExpiryGauge() {}

    /** The value is NaN while no certificate is in use. */
    public static void register(MeterRegistry meters, String name, Supplier<Optional<X509Certificate>> certificate) {
        Gauge.builder(
                        "hostplane.service.certificate.expiry.timestamp",
                        () -> certificate
                                .get()
                                .map(it -> (double) it.getNotAfter().toInstant().getEpochSecond())
                                .orElse(Double.NaN))
                .baseUnit("seconds")
                .description("When one of a service's own certificates expires.")
                .tag("certificate", name)
                .register(meters);
    }
}
