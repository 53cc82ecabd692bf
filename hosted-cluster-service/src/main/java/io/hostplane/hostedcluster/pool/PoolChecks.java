package io.hostplane.hostedcluster.pool;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.v1beta1.NodePoolSpec;
import io.hostplane.api.value.Flavour;
import io.hostplane.api.worker.Boot;
import io.hostplane.api.worker.WorkerConfig;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.pool.boot.PoolInput;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.util.StringUtils;

/** What the CRD cannot check of a pool. Each method throws a {@link Problem}. */
final class PoolChecks {

    private PoolChecks() {}

    static void nodes(PoolInput input) {
        if (Flavour.of(input.cluster()) == Flavour.KUBERNETES && !Boot.fitsALabel(input.name())) {
            throw Problem.invalid(
                    "metadata.name has more than 63 characters, and so cannot label the pool's nodes. Create the pool under a shorter name.");
        }
        requireNonNullElse(input.spec().nodeLabels(), Map.<String, String>of()).forEach((key, value) -> {
            if (!WorkerConfig.isLabel(key, value)) {
                throw Problem.invalid(
                        "spec.nodeLabels has '%s', which is no label. A name and a value take up to 63 letters, digits, dots, dashes and underscores, and a name may follow a domain and a slash."
                                .formatted(StringUtils.truncate(key + "=" + value, 200)));
            }
            if (key.equals(Boot.NODE_POOL) && !value.equals(input.name())) {
                throw Problem.invalid("spec.nodeLabels has %s, which names a node's pool. Remove it.".formatted(key));
            }
        });
        Set<String> seen = new HashSet<>();
        for (NodePoolSpec.Taint taint : requireNonNullElse(input.spec().taints(), List.<NodePoolSpec.Taint>of())) {
            if (!WorkerConfig.isLabel(taint.key(), requireNonNullElse(taint.value(), ""))) {
                throw Problem.invalid(
                        "spec.taints has '%s', whose name or value has more than 63 characters. Shorten it."
                                .formatted(taint.key()));
            }
            if (!seen.add(taint.key() + ":" + taint.effect())) {
                throw Problem.invalid("spec.taints has '%s' twice with the effect %s. Remove one."
                        .formatted(taint.key(), taint.effect()));
            }
        }
    }

    static void noTuning(PoolInput input) {
        if (!requireNonNullElse(input.spec().tuningConfig(), List.of()).isEmpty()) {
            throw Problem.invalid(
                    "spec.tuningConfig is for OpenShift's node tuning operator, and has no effect on a Kubernetes cluster. Put sysctls and kernel arguments in spec.config.");
        }
    }
}
