package io.hostplane.hostedcluster.flavour.openshift.payload;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.hostplane.api.v1beta1.Autoscaling;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Spells {@code spec.autoscaling} as the autoscaler's arguments. */
final class AutoscalerFlags {
    private final List<String> flags = new ArrayList<>();

    private AutoscalerFlags() {}

    static List<String> of(Autoscaling options) {
        AutoscalerFlags result = new AutoscalerFlags();
        result.add("max-nodes-total", options.maxNodesTotal());
        result.add("max-graceful-termination-sec", options.maxPodGracePeriod());
        result.add("max-node-provision-time", options.maxNodeProvisionTime());
        result.add("expendable-pods-priority-cutoff", options.podPriorityThreshold());
        result.addRatio("max-free-difference-ratio", options.maxFreeDifferenceRatioPercent());
        requireNonNullElse(options.balancingIgnoredLabels(), List.<String>of())
                .forEach(label -> result.add("balancing-ignore-label", label));
        result.add(
                "expander",
                requireNonNullElse(options.expanders(), List.<String>of()).stream()
                        .map(name -> name.replaceAll("(?<=.)(?=[A-Z])", "-").toLowerCase(Locale.ROOT))
                        .collect(joining(",")));
        Autoscaling.ScaleDown down = options.scaleDown();
        if ("ScaleUpOnly".equals(options.scaling())) {
            result.add("scale-down-enabled", false);
        } else if (down != null) {
            result.addSeconds("scale-down-delay-after-add", down.delayAfterAddSeconds());
            result.addSeconds("scale-down-delay-after-delete", down.delayAfterDeleteSeconds());
            result.addSeconds("scale-down-delay-after-failure", down.delayAfterFailureSeconds());
            result.addSeconds("scale-down-unneeded-time", down.unneededDurationSeconds());
            result.addRatio("scale-down-utilization-threshold", down.utilizationThresholdPercent());
        }
        return result.flags;
    }

    private void addSeconds(String name, @Nullable Integer seconds) {
        add(name, seconds == null ? null : seconds + "s");
    }

    private void addRatio(String name, @Nullable Integer percent) {
        add(name, percent == null ? null : BigDecimal.valueOf(percent, 2));
    }

    private void add(String name, @Nullable Object value) {
        if (value != null && !value.toString().isEmpty()) {
            flags.add("--" + name + "=" + value);
        }
    }
}
