package io.hostplane.cli;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;

/** One run of the command beside the test. It has the process's standard streams until it is closed. */
final class Run implements AutoCloseable {
    private final InputStream realIn = System.in;
    private final PrintStream realOut = System.out;
    private final PrintStream realErr = System.err;
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final FutureTask<Integer> exitCode;

    Run(String typed, List<String> arguments) {
        PrintStream both = new PrintStream(printed, true, UTF_8);
        System.setIn(new ByteArrayInputStream(typed.getBytes(UTF_8)));
        System.setOut(both);
        System.setErr(both);
        exitCode = new FutureTask<>(
                () -> Hostplane.commandLine(arguments.stream().findFirst()).execute(arguments.toArray(String[]::new)));
        new Thread(exitCode).start();
    }

    /** Waits until it has printed this, and is still waiting itself. */
    void awaitProgress(String words) {
        eventually(() -> assertThat(output()).contains(words));
        assertThat(exitCode.isDone()).as(output()).isFalse();
    }

    /** For longer than two of its looks at the cluster. */
    void assertKeepsWaiting() {
        throughout(
                Duration.ofMillis(500),
                () -> assertThat(exitCode.isDone()).as(output()).isFalse());
    }

    /** Returns all that it printed. */
    String awaitExit(int code) {
        eventually(() -> assertThat(exitCode.isDone()).as(output()).isTrue());
        assertThat(exitCode).succeedsWithin(Duration.ZERO).as(output()).isEqualTo(code);
        return output();
    }

    @Override
    public void close() {
        exitCode.cancel(true);
        System.setIn(realIn);
        System.setOut(realOut);
        System.setErr(realErr);
    }

    private String output() {
        return printed.toString(UTF_8);
    }
}
