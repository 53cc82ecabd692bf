package io.hostplane.cli.options;

import java.util.Locale;
import java.util.function.Consumer;

/** Prints each step with the time since the start. */
public final class StepPrinter implements Consumer<String> {
    private final long start = System.nanoTime();
    private String last = "";

    /** Prints the step, unless it repeats the previous one. */
    @Override
    public void accept(String step) {
        if (!step.equals(last)) {
            last = step;
            System.out.printf(Locale.ROOT, "[%5.1fs] %s%n", (System.nanoTime() - start) / 1e9, step);
        }
    }
}
