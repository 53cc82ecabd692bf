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
    private final AtomicInteger probes = new AtomicInteger();
    private final Semaphore mayEnd = new Semaphore(0);

    private HealthProber inItsFirstProbe(Duration pause) {
        HealthProber prober = new HealthProber() {
            @Override
            protected Duration probe() {
                probes.incrementAndGet();
                mayEnd.acquireUninterruptibly();
                return pause;
            }
        };
        prober.begin(threads, threads);
        eventually(() -> assertThat(probes).hasValue(1));
        return prober;
    }

    @AfterEach
    void stop() {
        threads.shutdownNow();
        mayEnd.release(1000);
    }

    @Test
    void requestsDuringAProbeBringOneMoreWhenItHasEnded() {
        HealthProber prober = inItsFirstProbe(Duration.ofDays(1));

        prober.probeSoon();
        prober.probeSoon();
        throughout(A_WHILE, () -> assertThat(probes).hasValue(1));
        mayEnd.release(10);

        eventually(() -> assertThat(probes).hasValue(2));
        throughout(A_WHILE, () -> assertThat(probes).hasValue(2));
        prober.probeSoon();
        eventually(() -> assertThat(probes).hasValue(3));
    }

    @Test
    void itIsIdleOnlyBetweenProbesAndThenRetiresForGood() {
        HealthProber prober = inItsFirstProbe(Duration.ofDays(1));
        assertThat(prober.retireIfIdle()).isFalse();

        mayEnd.release(10);
        eventually(() -> assertThat(prober.retireIfIdle()).isTrue());
        prober.probeSoon();

        throughout(A_WHILE, () -> assertThat(probes).hasValue(1));
    }

    @Test
    void retiredDuringAProbeItPlansNoOther() {
        inItsFirstProbe(Duration.ZERO).retire();

        mayEnd.release(10);

        throughout(A_WHILE, () -> assertThat(probes).hasValue(1));
    }
}
