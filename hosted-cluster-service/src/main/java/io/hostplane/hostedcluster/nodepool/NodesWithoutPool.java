package io.hostplane.hostedcluster.nodepool;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.contract.Names;
import io.hostplane.api.contract.PoolNodes;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.cluster.ClusterAddOn;
import io.hostplane.hostedcluster.cluster.release.PoolReleases;
import io.hostplane.hostedcluster.flavour.Flavours;
import io.hostplane.support.spec.Specs;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.List;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Gives a HostedCluster the condition {@code SupportedVersionSkew} while a node that is in no pool breaks the skew policy. */
@Component
@Order(70)
final class NodesWithoutPool implements ClusterAddOn {
    private final Flavours flavours;

    NodesWithoutPool(Flavours flavours) {
        this.flavours = flavours;
    }

    @Override
    public List<Verdict> observe(Context<HostedCluster> context, Applier applier) {
        HostedCluster cluster = context.getPrimaryResource();
        if (!flavours.ofPoolsIn(cluster).countsNodes()) {
            return List.of();
        }
        ResourceID id = new ResourceID(PoolNodes.CONFIG_MAP, Names.controlPlaneNamespace(cluster));
        List<PoolNodes.Count> nodes = ReferencedObjects.find(context, ConfigMap.class, PoolNodes.CONFIG_MAP, id)
                .map(counted -> Specs.valid(() -> PoolNodes.read(counted)).of(PoolNodes.NO_POOL))
                .orElse(List.of());
        return PoolReleases.running(cluster)
                .flatMap(KubernetesVersion::parse)
                .flatMap(running -> new KubeletSkew(nodes, running, running.number()).problem())
                .map(problem -> Verdict.bad(
                        PoolConditions.SUPPORTED_SKEW,
                        false,
                        new Problem(problem.reason(), "Outside the NodePools, " + problem.message())))
                .stream()
                .toList();
    }
}
