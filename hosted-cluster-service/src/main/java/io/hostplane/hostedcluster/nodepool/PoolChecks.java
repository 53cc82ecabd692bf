package io.hostplane.hostedcluster.nodepool;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.NodePoolSpec;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.hostedcluster.cluster.release.PoolReleases;
import io.hostplane.hostedcluster.flavour.PoolFlavour;
import io.hostplane.hostedcluster.nodepool.machine.Amounts;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.util.StringUtils;

/** Checks what the CRD cannot check of a NodePool. */
public final class PoolChecks {

    private PoolChecks() {}

    /** Runs every check that needs no control plane. The validating webhook calls this. */
    public static void run(NodePool pool, PoolFlavour flavour, Optional<HostedCluster> cluster, Problems problems) {
        problems.run(() -> nodes(pool, flavour));
        problems.run(() -> Amounts.check(pool.getSpec()));
        flavour.checkSpec(pool, problems);
        cluster.ifPresent(found -> problems.run(() -> PoolReleases.requireFlavourOf(found, pool)));
    }

    static void nodes(NodePool pool, PoolFlavour flavour) {
        flavour.checkName(pool);
        String name = pool.getMetadata().getName();
        requireNonNullElse(pool.getSpec().nodeLabels(), Map.<String, String>of())
                .forEach((key, value) -> {
                    if (!WorkerConfig.isLabel(key, value)) {
                        throw Problem.invalid(
                                "spec.nodeLabels has '%s', which is no label. A name and a value take up to 63 letters, digits, dots, dashes and underscores, and a name may follow a domain and a slash."
                                        .formatted(StringUtils.truncate(key + "=" + value, 200)));
                    }
                    if (key.equals(BootNames.NODE_POOL) && !value.equals(name)) {
                        throw Problem.invalid(
                                "spec.nodeLabels has %s, which names a node's pool. Remove it.".formatted(key));
                    }
                });
        Set<String> seen = new HashSet<>();
        for (NodePoolSpec.Taint taint : requireNonNullElse(pool.getSpec().taints(), List.<NodePoolSpec.Taint>of())) {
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
}
