package io.hostplane.hostedcluster.addon.scheduling.sizing;

import static java.util.stream.Collectors.joining;

import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.RequestServing;
import io.hostplane.api.scheduling.SizeClass;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.value.GoDuration;
import io.hostplane.common.status.ConditionOwner;
import io.hostplane.common.status.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which size a cluster has, and whether it is on its way to another. All state is in the three conditions.
 *
 * @param next when a wait ends
 */
record Transition(String size, List<Condition> conditions, Optional<Instant> next) {
    static final String COMPUTED = "ClusterSizeComputed";
    static final String REQUIRED = "ClusterSizeTransitionRequired";
    static final String PENDING = "ClusterSizeTransitionPending";
    static final String OVERRIDE = Metadata.GROUP + "/cluster-size-override";

    private static final String BY_RESOURCES = Metadata.GROUP + "/resource-based-cp-auto-scaling";
    private static final String RECOMMENDED = Metadata.GROUP + "/recommended-cluster-size";
    private static final Verdict NOT_PENDING =
            Verdict.neutral(PENDING, false, "ClusterSizeTransitioned", "No change of size waits.");

    /**
     * Computes the cluster's size and conditions.
     *
     * @param nodes empty while they cannot be counted
     * @param takeSlot takes one of the fleet's transition slots, or returns when one will be free
     */
    static Transition of(
            HostedCluster cluster,
            Sizes sizes,
            Optional<Long> nodes,
            Instant now,
            Supplier<Optional<Instant>> takeSlot) {
        List<Condition> before = cluster.status().conditions();
        // A restored cluster has its label and no status.
        Optional<String> current = Condition.find(before, COMPUTED)
                .filter(Condition::holds)
                .map(Condition::reason)
                .or(() -> sizes.of(cluster).map(SizeClass::name));
        Optional<String> override = Metadata.annotation(cluster, OVERRIDE).filter(name -> !name.isBlank());
        Optional<SizeClass> asked =
                override.isPresent() ? override.flatMap(sizes::named) : calledFor(cluster, sizes, nodes);
        String wanted = asked.map(SizeClass::name)
                .or(() -> current)
                .orElseGet(() -> sizes.forNodes(nodes.orElse(0L)).name());
        Verdict notRequired =
                Verdict.neutral(REQUIRED, false, Reasons.AS_EXPECTED, "The cluster has the size that it calls for.");
        if (override.isPresent() && asked.isEmpty()) {
            String names = sizes.ascending().stream().map(SizeClass::name).collect(joining(", "));
            String message = "The annotation %s names no size. Make it one of %s.".formatted(OVERRIDE, names);
            notRequired = Verdict.neutral(REQUIRED, false, "UnknownSize", message);
        }
        Transition done = new Transition(
                wanted, stamped(before, now, computed(wanted), notRequired, NOT_PENDING), Optional.empty());
        if (current.isEmpty() || current.get().equals(wanted)) {
            return done;
        }

        Verdict required =
                Verdict.neutral(REQUIRED, true, wanted, "The cluster calls for the size %s.".formatted(wanted));
        boolean increase = current.flatMap(sizes::named)
                .map(size ->
                        size.criteria().from() < asked.orElseThrow().criteria().from())
                .orElse(true);
        Instant due = ConditionOwner.condition(required, before, now)
                .lastTransitionTime()
                .plus(sizes.delay(increase));
        BiFunction<Verdict, Instant, Transition> waiting = (pending, until) -> new Transition(
                current.get(), stamped(before, now, computed(current.get()), required, pending), Optional.of(until));
        if (now.isBefore(due)) {
            String message = "The size changes at %s, if it is still called for.".formatted(due);
            return waiting.apply(Verdict.neutral(PENDING, true, "TransitionDelayNotElapsed", message), due);
        }
        // A cluster that still waits for its first dedicated nodes has no pods to restart, so it needs no slot.
        boolean limited = !RequestServing.isAskedBy(cluster)
                || Metadata.annotation(cluster, RequestServing.SCHEDULED).equals(Optional.of("true"));
        Optional<Instant> freeAt = limited ? takeSlot.get() : Optional.empty();
        if (freeAt.isEmpty()) {
            return done;
        }
        String message = "The fleet has had its %d changes of size in %s. This one waits its turn."
                .formatted(sizes.limit(), GoDuration.reprint(sizes.window().toMillis() + "ms"));
        return waiting.apply(Verdict.neutral(PENDING, true, "ConcurrencyLimitReached", message), freeAt.get());
    }

    private static Optional<SizeClass> calledFor(HostedCluster cluster, Sizes sizes, Optional<Long> nodes) {
        if (Metadata.annotation(cluster, BY_RESOURCES)
                .filter(value -> value.strip().equalsIgnoreCase("true"))
                .isPresent()) {
            return Metadata.annotation(cluster, RECOMMENDED)
                    .flatMap(sizes::named)
                    .or(() -> Optional.of(sizes.smallest()));
        }
        return nodes.map(sizes::forNodes);
    }

    private static Verdict computed(String size) {
        return Verdict.neutral(COMPUTED, true, size, "The cluster has the size %s.".formatted(size));
    }

    private static List<Condition> stamped(@Nullable List<Condition> before, Instant now, Verdict... verdicts) {
        return Stream.of(verdicts)
                .map(verdict -> ConditionOwner.condition(verdict, before, now))
                .toList();
    }
}
