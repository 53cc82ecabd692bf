package io.hostplane.client.fleet;

import io.hostplane.text.Redaction;
import java.util.List;
import java.util.Optional;

/**
 * Explains the state of a cluster.
 *
 * @param cause the root cause, or that all is well
 * @param chain from the symptom to the cause
 * @param fix the shell commands that fix the cause
 * @param unread what could not be looked at
 */
public record Explanation(
        String cluster,
        ClusterPhase phase,
        boolean well,
        String cause,
        List<String> chain,
        List<String> fix,
        List<String> unread) {
    public static Explanation of(ClusterSnapshot snapshot) {
        Optional<RootCause> rootCause = new RootCauseFinder(snapshot).find();
        Unstructured cluster = snapshot.cluster();
        return new Explanation(
                cluster.key(),
                ClusterPhase.of(cluster),
                rootCause.isEmpty(),
                Redaction.redact(rootCause.map(RootCause::cause).orElse(allIsWell(cluster))),
                rootCause.map(RootCause::chain).orElse(List.of()),
                rootCause.map(RootCause::fix).orElse(List.of()),
                snapshot.unread());
    }

    private static String allIsWell(Unstructured cluster) {
        return "Nothing is wrong."
                + (cluster.isHibernated() ? " 'hostplane wake %s' starts it again.".formatted(cluster.key()) : "");
    }
}
