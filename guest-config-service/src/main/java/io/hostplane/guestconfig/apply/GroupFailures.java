package io.hostplane.guestconfig.apply;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.Reasons;
import io.hostplane.common.leader.NotLeadingException;
import io.hostplane.common.remote.Unreachable;
import io.hostplane.common.status.Problem;
import io.hostplane.guestconfig.plan.PendingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.StringUtils;

/**
 * The failures of one reconciliation, by resource group. Unlike {@code Problems}, it treats a conflict or an unexpected
 * error as the failure of one group, since a guest can cause those at will.
 */
public final class GroupFailures {
    private static final Logger LOG = LoggerFactory.getLogger(GroupFailures.class);

    /** A guest's error messages may be of any length, and one condition must have room for every group. */
    private static final int MAX_MESSAGE = 500;

    private final Map<String, List<Problem>> byGroup = new LinkedHashMap<>();
    private boolean pending;

    /** Runs the step, and returns whether it succeeded. A subject that is not empty is put before its error message. */
    public boolean run(String group, String subject, Runnable step) {
        try {
            step.run();
            return true;
        } catch (Unreachable | NotLeadingException e) {
            throw e;
        } catch (PendingException e) {
            pending = true;
            return false;
        } catch (RuntimeException e) {
            if (!(e instanceof Problem || e instanceof KubernetesClientException)) {
                LOG.error("The group {} failed", group, e);
            }
            String message =
                    StringUtils.truncate((subject.isEmpty() ? "" : subject + ": ") + Problem.explain(e), MAX_MESSAGE);
            byGroup.computeIfAbsent(group, unused -> new ArrayList<>())
                    .add(new Problem(
                            e instanceof Problem problem ? problem.reason() : Reasons.RECONCILIATION_ERROR, message));
            return false;
        }
    }

    /** Whether nothing has failed, but a group is still waiting for an answer. */
    public boolean isPending() {
        return pending && byGroup.isEmpty();
    }

    /** One problem that names each failed group with its first error. It has the reason of the first failure. */
    public Optional<Problem> combined() {
        String message = byGroup.entrySet().stream()
                .map(group -> describe(group.getKey(), group.getValue()))
                .collect(joining(" "));
        return byGroup.values().stream()
                .findFirst()
                .map(first -> new Problem(first.get(0).reason(), message));
    }

    private static String describe(String group, List<Problem> problems) {
        String first = problems.get(0).message();
        return "[%s] %s%s%s"
                .formatted(
                        group,
                        first,
                        first.endsWith(".") ? "" : ".",
                        problems.size() == 1 ? "" : " (%d more errors)".formatted(problems.size() - 1));
    }
}
