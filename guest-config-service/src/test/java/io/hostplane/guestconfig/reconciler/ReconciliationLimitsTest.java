package io.hostplane.guestconfig.reconciler;

import static org.assertj.core.api.Assertions.assertThat;

import io.javaoperatorsdk.operator.processing.event.rate.LinearRateLimiter;
import io.javaoperatorsdk.operator.processing.event.rate.RateLimited;
import io.javaoperatorsdk.operator.processing.event.rate.RateLimiter;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReconciliationLimitsTest {
    @Test
    void theReconciliationsOfAGuest() {
        LinearRateLimiter declared = new LinearRateLimiter();
        declared.initFrom(GuestReconciler.class.getAnnotation(RateLimited.class));
        assertThat(declared.getRefreshPeriod()).isEqualTo(Duration.ofSeconds(1));

        // The framework reads the system's clock, so the second is stretched to outlast the test.
        LinearRateLimiter limiter = new LinearRateLimiter(Duration.ofDays(1), declared.getLimitForPeriod());
        RateLimiter.RateLimitState guest = limiter.initState();
        assertThat(Stream.generate(() -> limiter.isLimited(guest)).limit(8)).allMatch(Optional::isEmpty);
        assertThat(limiter.isLimited(guest)).isPresent();
    }
}
