package io.hostplane.ignition.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TokenBucketTest {
    private static final long SECOND = 1_000_000_000;

    @Test
    void aBurstIsFollowedByTheRateAndIdlenessSavesUpNoMoreThanTheBurst() {
        TokenBucket allowance = new TokenBucket(100, 10, 0);

        assertThat(taken(allowance, 0)).isEqualTo(100);
        assertThat(taken(allowance, 2 * SECOND)).isEqualTo(20);
        assertThat(taken(allowance, SECOND)).isZero();
        assertThat(taken(allowance, 2 * SECOND)).isZero();
        assertThat(taken(allowance, 3600 * SECOND)).isEqualTo(100);
    }

    private static long taken(TokenBucket allowance, long time) {
        return IntStream.range(0, 1000).filter(i -> allowance.take(time)).count();
    }
}
