package io.hostplane.ignition.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TokenBucketTest {
    private static final long SECOND = 1_000_000_000;

    @Test
    void aBurstIsFollowedByTheRateAndIdlenessSavesUpNoMoreThanTheBurst() {
        TokenBucket bucket = new TokenBucket(100, 10, 0);

        assertThat(taken(bucket, 0)).isEqualTo(100);
        assertThat(taken(bucket, 2 * SECOND)).isEqualTo(20);
        assertThat(taken(bucket, SECOND)).isZero();
        assertThat(taken(bucket, 2 * SECOND)).isZero();
        assertThat(taken(bucket, 3600 * SECOND)).isEqualTo(100);
    }

    private static long taken(TokenBucket bucket, long time) {
        return IntStream.range(0, 1000).filter(i -> bucket.take(time)).count();
    }
}
