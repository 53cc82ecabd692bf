package io.hostplane.hostedcluster.addon.scheduling.sizing;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Metadata;
import io.hostplane.api.scheduling.ClusterSizingConfiguration;
import io.hostplane.api.scheduling.SizeClass;
import io.hostplane.api.scheduling.SizingSpec;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.value.GoDuration;
import io.hostplane.common.cache.Watched;
import io.hostplane.common.client.UnreadableResources;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A valid ClusterSizingConfiguration.
 *
 * @param ascending the sizes, from the fewest nodes to the most
 */
public record Sizes(SizingSpec spec, List<SizeClass> ascending) {
    /** The label that names a HostedCluster's size. */
    public static final String LABEL = Metadata.GROUP + "/hosted-cluster-size";

    /** A name is both a condition's reason and a label's value. */
    private static final String NAME = "[A-Za-z](\\w{0,38}[A-Za-z0-9])?";

    private static final SizingSpec.Concurrency USUAL_CONCURRENCY = new SizingSpec.Concurrency("10m", 5);
    private static final SizingSpec.TransitionDelay USUAL_DELAY = new SizingSpec.TransitionDelay("30s", "10m");

    /** Throws a {@link Problem}. */
    public static Sizes of(ClusterSizingConfiguration configuration) {
        UnreadableResources.requireReadable(configuration);
        SizingSpec spec = configuration.getSpec();
        Sizes sizes = new Sizes(
                spec,
                spec.sizes().stream()
                        .sorted(Comparator.comparingInt(size -> size.criteria().from()))
                        .toList());
        sizes.requireEveryCountOnce();
        for (SizeClass size : sizes.ascending) {
            if (!size.name().matches(NAME)) {
                throw invalid(
                        "spec.sizes has the name '%s'. Use up to 40 letters, digits and underscores, beginning with a letter."
                                .formatted(size.name()));
            }
            SizeEffects.of(size);
        }
        sizes.window();
        sizes.delay(true);
        sizes.delay(false);
        return sizes;
    }

    /** A controller that calls {@link #inForce} must register this event source. */
    public static <P extends HasMetadata> EventSource<?, P> eventSource(EventSourceContext<P> context) {
        return Watched.named(context, ClusterSizingConfiguration.class, null, ClusterSizingConfiguration.NAME)
                .by(configuration -> configuration.getMetadata().getGeneration());
    }

    /** Returns the configuration, unless it is missing or invalid. Its own status says what is wrong. */
    public static Optional<Sizes> inForce(Context<?> context) {
        return Watched.get(context, ClusterSizingConfiguration.class, ClusterSizingConfiguration.NAME)
                .flatMap(configuration -> new Problems().attempt(() -> of(configuration)));
    }

    /** The size that a cluster's label names. */
    public Optional<SizeClass> of(HostedCluster cluster) {
        return Metadata.label(cluster, LABEL).flatMap(this::named);
    }

    public SizeClass smallest() {
        return ascending.get(0);
    }

    /** Letter case counts only between two names that differ in nothing else. */
    Optional<SizeClass> named(String name) {
        return ascending.stream()
                .filter(size -> size.name().equalsIgnoreCase(name.strip()))
                .min(Comparator.comparing(size -> !size.name().equals(name.strip())));
    }

    SizeClass forNodes(long count) {
        return ascending.stream()
                .filter(size -> size.criteria().from() <= count)
                .reduce(smallest(), (smaller, larger) -> larger);
    }

    Duration delay(boolean increase) {
        SizingSpec.TransitionDelay delays = requireNonNullElse(spec.transitionDelay(), USUAL_DELAY);
        return duration(
                "spec.transitionDelay." + (increase ? "increase" : "decrease"),
                increase ? delays.increase() : delays.decrease());
    }

    Duration window() {
        return duration(
                "spec.concurrency.slidingWindow",
                requireNonNullElse(spec.concurrency(), USUAL_CONCURRENCY).slidingWindow());
    }

    int limit() {
        return requireNonNullElse(spec.concurrency(), USUAL_CONCURRENCY).limit();
    }

    static Duration duration(String field, String text) {
        return GoDuration.parse(text)
                .filter(time -> !time.isNegative())
                .orElseThrow(() -> invalid("%s is '%s'. Make it a duration such as 10m.".formatted(field, text)));
    }

    static Problem invalid(String message) {
        return new Problem("SizeConfigurationInvalid", message);
    }

    private void requireEveryCountOnce() {
        long next = 0;
        for (SizeClass size : ascending) {
            int from = size.criteria().from();
            if (from != next) {
                throw invalid(
                        from > next
                                ? "spec.sizes has no size for %d nodes. Begin '%s' there.".formatted(next, size.name())
                                : "spec.sizes has two sizes for %d nodes. Begin '%s' after the end of the other."
                                        .formatted(from, size.name()));
            }
            Integer to = size.criteria().to();
            next = to == null ? Long.MAX_VALUE : to + 1L;
        }
        if (next != Long.MAX_VALUE) {
            throw invalid("spec.sizes has no size for %d nodes. Remove criteria.to from the largest.".formatted(next));
        }
    }
}
