package io.hostplane.hostedcluster.nodepool.boot;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.value.Flavour;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.status.Problem;
import io.hostplane.support.spec.Specs;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Reads what a pool depends on and others write. Whatever is read brings a pass when it changes. */
public record Sources(Context<NodePool> context) {
    /** A purpose names one object at a time: the pool stops following the one that it named before. */
    public <T extends HasMetadata> Optional<T> find(Class<T> kind, String purpose, String namespace, String name) {
        ResourceID id = new ResourceID(name, namespace);
        return Optional.ofNullable(
                ReferencedObjects.read(context, kind, purpose, Set.of(id)).get(id));
    }

    /** Throws a {@link Problem} if it is absent. */
    public <T extends HasMetadata> T require(Class<T> kind, String purpose, String namespace, String name) {
        return find(kind, purpose, namespace, name)
                .orElseThrow(() -> new Problem(
                        Reasons.NOT_FOUND,
                        "%s %s/%s, for %s, does not exist.".formatted(kind.getSimpleName(), namespace, name, purpose)));
    }

    /** The control plane's copy. */
    public String pullSecret(String namespace) {
        return Secrets.text(
                        require(Secret.class, "the cluster's spec.pullSecret", namespace, Names.PULL_SECRET),
                        Names.PULL_SECRET_KEY)
                .orElse("{}");
    }

    /** Throws a {@link Problem} while it is not known. */
    public IgnitionEndpoint ignition(HostedCluster cluster) {
        String namespace = Names.controlPlaneNamespace(cluster);
        Supplier<Problem> missing = () -> new Problem(
                Reasons.IGNITION_ENDPOINT_MISSING,
                "There is no user data while the HostedCluster has no Ignition endpoint. "
                        + Condition.find(cluster.status().conditions(), ConditionTypes.IGNITION_AVAILABLE)
                                .filter(it -> !it.holds())
                                .map(Condition::message)
                                .orElse("Is ignition-service running?"));
        if (Flavour.of(cluster) == Flavour.KUBERNETES) {
            ConfigMap published = find(ConfigMap.class, "the endpoint", namespace, IgnitionEndpoint.CONFIG_MAP)
                    .orElseThrow(missing);
            return Specs.valid(() -> IgnitionEndpoint.read(published));
        }
        String address = Optional.ofNullable(cluster.status().ignitionEndpoint())
                .filter(it -> !it.isEmpty())
                .orElseThrow(missing);
        return new IgnitionEndpoint(
                address,
                find(Secret.class, "the endpoint", namespace, IgnitionEndpoint.OPENSHIFT_AUTHORITY)
                        .flatMap(secret -> Secrets.text(secret, "tls.crt"))
                        .orElseThrow(() -> new Problem(
                                Reasons.IGNITION_CA_MISSING,
                                "Waiting for the entry tls.crt of Secret %s/ignition-server-ca-cert."
                                        .formatted(namespace))));
    }
}
