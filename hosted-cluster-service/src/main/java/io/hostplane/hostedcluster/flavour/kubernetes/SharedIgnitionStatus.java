package io.hostplane.hostedcluster.flavour.kubernetes;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.cluster.status.IgnitionStatus;
import io.hostplane.hostedcluster.cluster.status.RepeatedConditions;
import io.hostplane.support.spec.Specs;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Optional;
import java.util.Set;

/** What ignition-service, which serves all Kubernetes clusters, has published for one of them. */
record SharedIgnitionStatus(Optional<String> address) implements IgnitionStatus {
    static SharedIgnitionStatus observe(Context<HostedCluster> context) {
        ResourceID id =
                new ResourceID(IgnitionEndpoint.CONFIG_MAP, Names.controlPlaneNamespace(context.getPrimaryResource()));
        return new SharedIgnitionStatus(
                Optional.ofNullable(ReferencedObjects.read(context, ConfigMap.class, "ignition", Set.of(id))
                                .get(id))
                        .map(published -> Specs.valid(() -> IgnitionEndpoint.read(published))
                                .address()));
    }

    @Override
    public Optional<String> endpoint(HostedCluster cluster) {
        return address;
    }

    @Override
    public Optional<Verdict> verdict(RepeatedConditions conditions) {
        return conditions
                .reported(ConditionTypes.IGNITION_SERVING)
                .map(it -> new Verdict(
                        ConditionTypes.IGNITION_AVAILABLE,
                        it.status(),
                        it.reason(),
                        it.message(),
                        Verdict.Tone.NEUTRAL));
    }
}
