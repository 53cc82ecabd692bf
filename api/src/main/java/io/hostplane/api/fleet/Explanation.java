package io.hostplane.api.fleet;

import io.hostplane.api.text.Redaction;
import java.util.List;
import java.util.Optional;

/**
 * Why a cluster is as it is.
 *
 * @param cause the root cause, or that all is well
 * @param chain from the symptom to the cause
 * @param fix lines for a shell
 * @param unread what could not be looked at
 */
public record Explanation(
        String cluster,
        Phase phase,
        boolean well,
        String cause,
        List<String> chain,
        List<String> fix,
        List<String> unread) {
    public static Explanation of(Evidence evidence) {
        Optional<Finding> finding = new Inquiry(evidence).find();
        Seen cluster = evidence.cluster();
        return new Explanation(
                cluster.key(),
                Phase.of(cluster),
                finding.isEmpty(),
                Redaction.redact(finding.map(Finding::cause).orElse(allIsWell(cluster))),
                finding.map(Finding::chain).orElse(List.of()),
                finding.map(Finding::fix).orElse(List.of()),
                evidence.unread());
    }

    private static String allIsWell(Seen cluster) {
        return "Nothing is wrong."
                + (cluster.isHibernated() ? " 'hostplane wake %s' starts it again.".formatted(cluster.key()) : "");
    }
}
