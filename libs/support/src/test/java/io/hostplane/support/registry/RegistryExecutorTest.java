package io.hostplane.support.registry;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.testing.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RegistryExecutorTest {
    @Test
    void stalledRegistriesLeaveAThreadForAnotherAndNeverTakeMoreThanAll() {
        CompletableFuture<Boolean> recovered = new CompletableFuture<>();
        AtomicInteger started = new AtomicInteger();
        List<CompletableFuture<Boolean>> all = new ArrayList<>();
        try (RegistryExecutor executor = new RegistryExecutor(32, 4)) {
            Consumer<String> stall = registry -> IntStream.range(0, 10)
                    .forEach(unused -> all.add(executor.submit(registry, () -> {
                        started.incrementAndGet();
                        return recovered.join();
                    })));
            IntStream.range(0, 19).forEach(index -> stall.accept("stalled-" + index));
            assertThat(executor.submit("healthy", () -> "answer")).succeedsWithin(Duration.ofSeconds(90));

            IntStream.range(19, 40).forEach(index -> stall.accept("stalled-" + index));
            Waiting.eventually(() -> assertThat(started).hasValue(32));
            Waiting.throughout(Duration.ofMillis(200), () -> assertThat(started).hasValue(32));

            recovered.complete(true);
            Waiting.eventually(() -> assertThat(all).allMatch(CompletableFuture::isDone));
        }
    }
}
