package io.hostplane.hostedcluster.addon.scheduling.serving.machines;

import io.fabric8.kubernetes.api.model.Quantity;
import io.hostplane.api.Metadata;
import io.hostplane.api.scheduling.SizeClass;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.addon.scheduling.serving.MachineApi;
import io.hostplane.hostedcluster.addon.scheduling.serving.MachineApi.MachineSet;
import io.hostplane.hostedcluster.addon.scheduling.sizing.Sizes;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;

/** Decides how many nodes the control planes' other pods need. */
final class NonServing {
    private static final String BOUND = MachineApi.GROUP + "/cluster-api-autoscaler-node-group-%s-size";

    private NonServing() {}

    /** Empty if no size says how many it needs. Throws a {@link Problem} if only some do. */
    static Optional<BigDecimal> perZone(Sizes sizes, List<HostedCluster> clusters) {
        if (sizes.ascending().stream().allMatch(size -> share(size).isEmpty())) {
            return Optional.empty();
        }
        sizes.ascending().stream()
                .filter(size -> share(size).isEmpty())
                .findFirst()
                .ifPresent(size -> {
                    throw Problem.invalid(
                            "The size '%s' has no management.nonRequestServingNodesPerZone. Give it to every size, or to none."
                                    .formatted(size.name()));
                });
        BigDecimal buffer = Optional.ofNullable(sizes.spec().nonRequestServingNodesBufferPerZone())
                .map(Quantity::getNumericalAmount)
                .orElse(BigDecimal.ZERO);
        return Optional.of(clusters.stream()
                .map(cluster ->
                        share(sizes.of(cluster).orElse(sizes.smallest())).orElseThrow())
                .reduce(buffer, BigDecimal::add));
    }

    /** Rounds up, within the set's autoscaler bounds. Throws a {@link Problem} if the set has none. */
    static int replicas(MachineSet set, BigDecimal needed) {
        int min = bound(set, "min", 0);
        int max = bound(set, "max", Math.max(min, 1));
        return needed.max(BigDecimal.valueOf(min))
                .min(BigDecimal.valueOf(max))
                .setScale(0, RoundingMode.CEILING)
                .intValue();
    }

    private static Optional<BigDecimal> share(SizeClass size) {
        return Optional.ofNullable(size.management())
                .map(SizeClass.Management::nonRequestServingNodesPerZone)
                .map(Quantity::getNumericalAmount);
    }

    private static int bound(MachineSet set, String which, int least) {
        return Metadata.annotation(set, BOUND.formatted(which))
                .map(String::strip)
                .filter(text -> text.matches("\\d{1,6}"))
                .map(Integer::parseInt)
                .filter(number -> number >= least)
                .orElseThrow(() -> Problem.invalid("%s needs a number of at least %d in its annotation %s. Set it."
                        .formatted(Metadata.describe(set), least, BOUND.formatted(which))));
    }
}
