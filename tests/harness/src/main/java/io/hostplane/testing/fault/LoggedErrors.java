package io.hostplane.testing.fault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Fails a test during which a service in its JVM logs an error, or a thread dies of an exception. It reads the console,
 * since each start of a service removes all appenders.
 */
public final class LoggedErrors implements BeforeEachCallback, AfterEachCallback {
    private static final Pattern ERROR = Pattern.compile("^(\\S+ +ERROR |Exception in thread )");

    private final Queue<String> errors = new ConcurrentLinkedQueue<>();
    private PrintStream out = System.out;
    private PrintStream err = System.err;

    /** For the log of a service that is a process of its own. */
    public static void assertNoneIn(String log) {
        assertEquals(List.of(), log.lines().filter(ERROR.asPredicate()).toList(), "Errors in the log");
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        errors.clear();
        out = System.out;
        err = System.err;
        System.setOut(reading(out));
        System.setErr(reading(err));
    }

    @Override
    public void afterEach(ExtensionContext context) {
        System.setOut(out);
        System.setErr(err);
        assertNoneIn(String.join("\n", errors));
    }

    private PrintStream reading(PrintStream console) {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        OutputStream reader = new OutputStream() {
            @Override
            public void write(int next) {
                line.write(next);
                if (next == '\n') {
                    String text = line.toString(UTF_8);
                    line.reset();
                    console.print(text);
                    if (ERROR.matcher(text).find()) {
                        errors.add(text);
                    }
                }
            }
        };
        return new PrintStream(reader, true, UTF_8);
    }
}
