package io.hostplane.client;

import java.time.Duration;

/** Sleeps between two polls. */
public final class Pause {
    private Pause() {}

    public static void of(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ClientException("Interrupted.", e);
        }
    }
}
