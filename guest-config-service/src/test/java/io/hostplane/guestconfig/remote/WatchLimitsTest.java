package io.hostplane.guestconfig.remote;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WatchLimitsTest {
    @Test
    void theWatchesOfAGuest() {
        Session session = new Session(null, () -> {});
        IntConsumer watch = kind -> session.watch(kind, entries -> new CompletableFuture<>());

        IntStream.range(0, 90).forEach(watch);
        assertThatThrownBy(() -> watch.accept(90)).hasMessageContaining("more than 90 watches");

        // The next reconciliation asks for one fewer, which makes room.
        session.closeUnusedWatches();
        IntStream.range(1, 90).forEach(watch);
        session.closeUnusedWatches();
        assertThatCode(() -> watch.accept(90)).doesNotThrowAnyException();
    }
}
