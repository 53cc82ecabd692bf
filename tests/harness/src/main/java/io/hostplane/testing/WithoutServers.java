package io.hostplane.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Skips the test classes that need a server, in the Maven profile "fast" alone. A class needs a server if its bytecode refers to one,
 * directly or through other classes, so no test has to be tagged.
 */
public final class WithoutServers implements ExecutionCondition {
    private static final boolean ACTIVE = Boolean.getBoolean("hostplane.without-servers");
    private static final List<Class<?>> SERVERS = List.of(ApiServer.class, Registry.class, Minio.class);
    private static final Pattern CLASS_NAME = Pattern.compile("io/hostplane/[\\w/$]+");

    private final Map<String, List<String>> references = new ConcurrentHashMap<>();

    /** Fails a test that reaches a server in a way that its bytecode does not show, so that it cannot slow the fast run down. */
    static void refuse(String server) {
        if (ACTIVE) {
            throw new IllegalStateException(
                    "The profile \"fast\" does not provide %s. To leave this test out of it, annotate its class with @WithApiServer."
                            .formatted(server));
        }
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return ACTIVE
                        && context.getTestMethod().isEmpty()
                        && context.getTestClass().filter(this::needsServer).isPresent()
                ? ConditionEvaluationResult.disabled("The class needs a server")
                : ConditionEvaluationResult.enabled(null);
    }

    private boolean needsServer(Class<?> test) {
        Set<String> reached = new HashSet<>();
        Queue<String> pending = new ArrayDeque<>(List.of(internalName(test)));
        while (!pending.isEmpty()) {
            String name = pending.remove();
            // This class refers to every server, and Workspace refers to this class.
            if (!name.equals(internalName(WithoutServers.class)) && reached.add(name)) {
                pending.addAll(references.computeIfAbsent(name, WithoutServers::readReferences));
            }
        }
        return SERVERS.stream().map(WithoutServers::internalName).anyMatch(reached::contains);
    }

    /** A class file spells out the name of every class that it uses, so a search of its bytes finds them all. */
    private static List<String> readReferences(String name) {
        try (InputStream file = WithoutServers.class.getResourceAsStream("/" + name + ".class")) {
            return file == null
                    ? List.of()
                    : CLASS_NAME
                            .matcher(new String(file.readAllBytes(), ISO_8859_1))
                            .results()
                            .map(MatchResult::group)
                            .distinct()
                            .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String internalName(Class<?> type) {
        return type.getName().replace('.', '/');
    }
}
