package io.hostplane.client.kubeconfig;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a kubeconfig takes from the process that reads it.
 *
 * @param standardError where a credential plugin's messages go
 * @param serviceAccount the directory in which a pod has its ServiceAccount's files
 */
public record Environment(Map<String, String> variables, ProcessBuilder.Redirect standardError, Path serviceAccount) {
    public static Environment ofThisProcess() {
        return new Environment(
                System.getenv(),
                ProcessBuilder.Redirect.INHERIT,
                Path.of("/var/run/secrets/kubernetes.io/serviceaccount"));
    }

    /** Prepares a child process with these variables and this standard error. */
    ProcessBuilder process(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(standardError);
        // Only changed variables are set, because the JDK passes the others on as bytes, whatever the locale.
        builder.environment().keySet().retainAll(variables.keySet());
        variables.forEach((name, value) -> {
            if (!value.equals(builder.environment().get(name))) {
                builder.environment().put(name, value);
            }
        });
        return builder;
    }

    /** Returns the value of the first of these variables that is not empty. */
    public Optional<String> variable(String... names) {
        return Stream.of(names)
                .map(name -> variables.getOrDefault(name, ""))
                .filter(value -> !value.isEmpty())
                .findFirst();
    }
}
