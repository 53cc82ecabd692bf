package io.hostplane.cli.options;

import io.hostplane.client.Progress;
import org.jspecify.annotations.Nullable;

/** Prints steps to the standard output, with the time since the first one, and notices to the standard error. */
final class ConsoleProgress implements Progress {
    private @Nullable StepPrinter steps;

    @Override
    public void step(String description) {
        if (steps == null) {
            steps = new StepPrinter();
        }
        steps.accept(description);
    }

    @Override
    public void notice(String message) {
        System.err.println(message);
    }
}
