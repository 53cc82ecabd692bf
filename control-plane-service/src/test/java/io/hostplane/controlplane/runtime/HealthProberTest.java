package io.hostplane.controlplane.runtime;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HealthProberTest {
    private static final Duration A_WHILE = Duration.ofMillis(200);

    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(3);
    private final AtomicInteger looks = new AtomicInteger();
    private final Semaphore mayEnd = new Semaphore(0);

    private HealthProber inItsFirstLook(Duration pause) {
        HealthProber lookout = new HealthProber() {
            @Override
            protected Duration look() {
                looks.incrementAndGet();
                mayEnd.acquireUninterruptibly();
                return pause;
            }
        };
        lookout.begin(threads, threads);
        eventually(() -> assertThat(looks).hasValue(1));
        return lookout;
    }

    @AfterEach
    void stop() {
        threads.shutdownNow();
        mayEnd.release(1000);
    }

    @Test
    void wishesDuringALookBringOneMoreWhenItHasEnded() {
        HealthProber lookout = inItsFirstLook(Duration.ofDays(1));

        lookout.lookSoon();
        lookout.lookSoon();
        throughout(A_WHILE, () -> assertThat(looks).hasValue(1));
        mayEnd.release(10);

        eventually(() -> assertThat(looks).hasValue(2));
        throughout(A_WHILE, () -> assertThat(looks).hasValue(2));
        lookout.lookSoon();
        eventually(() -> assertThat(looks).hasValue(3));
    }

    @Test
    void itIsIdleOnlyBetweenLooksAndThenRetiresForGood() {
        HealthProber lookout = inItsFirstLook(Duration.ofDays(1));
        assertThat(lookout.retireIfIdle()).isFalse();

        mayEnd.release(10);
        eventually(() -> assertThat(lookout.retireIfIdle()).isTrue());
        lookout.lookSoon();

        throughout(A_WHILE, () -> assertThat(looks).hasValue(1));
    }

    @Test
    void retiredDuringALookItPlansNoOther() {
        inItsFirstLook(Duration.ZERO).retire();

        mayEnd.release(10);

        throughout(A_WHILE, () -> assertThat(looks).hasValue(1));
    }
}
