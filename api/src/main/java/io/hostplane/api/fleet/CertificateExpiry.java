package io.hostplane.api.fleet;

import io.hostplane.api.ConditionTypes;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** The message of the condition {@code CertificatesValid}. HyperShift's CRDs have no field for that time. */
public final class CertificateExpiry {
    private static final java.util.regex.Pattern TIME =
            java.util.regex.Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\dZ");

    private CertificateExpiry() {}

    public static String message(Instant first) {
        return "The control plane's certificates are valid until %s.".formatted(first.truncatedTo(ChronoUnit.SECONDS));
    }

    public static Optional<Instant> in(String message) {
        try {
            return TIME.matcher(message).results().findFirst().map(time -> Instant.parse(time.group()));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    public static Optional<Instant> of(Seen cluster) {
        String type = ConditionTypes.CERTIFICATES_VALID;
        return cluster.when(type, true)
                .or(() -> cluster.when(type, false))
                .flatMap(condition -> in(condition.message()));
    }
}
