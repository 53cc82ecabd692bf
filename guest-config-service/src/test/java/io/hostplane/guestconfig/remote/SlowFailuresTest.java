package io.hostplane.guestconfig.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class SlowFailuresTest {
    private final AtomicLong now = new AtomicLong();
    private final SlowFailures failures = new SlowFailures(now::get);
    private int tries;

    @Test
    void onlyASlowFailureIsRememberedAndOnlyForAMinute() {
        fail("quick", 2);
        fail("quick", 2);
        assertThat(tries).isEqualTo(2);

        fail("slow", 3);
        fail("slow", 3);
        assertThat(tries).isEqualTo(3);

        fail("other", 60);
        fail("slow", 3);
        assertThat(tries).isEqualTo(5);
    }

    private void fail(String key, int seconds) {
        assertThatThrownBy(() -> failures.unlessRecent(key, () -> {
                    tries++;
                    now.addAndGet(Duration.ofSeconds(seconds).toNanos());
                    throw new KubernetesClientException(key);
                }))
                .hasMessage(key);
    }
}
