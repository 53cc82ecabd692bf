package io.hostplane.hostedcluster.clusterapi;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.hostedcluster.resource.ExternalResource;
import java.util.List;

/** A version of Cluster API's API, and its kinds. */
public enum CapiVersion {
    V1BETA1,
    V1BETA2;

    public Class<? extends ExternalResource> cluster() {
        return this == V1BETA1 ? V1Beta1.Cluster.class : V1Beta2.Cluster.class;
    }

    public Class<? extends ExternalResource> machineDeployment() {
        return this == V1BETA1 ? V1Beta1.MachineDeployment.class : V1Beta2.MachineDeployment.class;
    }

    public Class<? extends ExternalResource> machineSet() {
        return this == V1BETA1 ? V1Beta1.MachineSet.class : V1Beta2.MachineSet.class;
    }

    public Class<? extends ExternalResource> healthCheck() {
        return this == V1BETA1 ? V1Beta1.MachineHealthCheck.class : V1Beta2.MachineHealthCheck.class;
    }

    public Class<? extends ExternalResource> machine() {
        return this == V1BETA1 ? V1Beta1.Machine.class : V1Beta2.Machine.class;
    }

    /** The kinds that a pool's controller makes. */
    public List<Class<? extends ExternalResource>> poolKinds() {
        return List.of(machineDeployment(), machineSet(), healthCheck());
    }

    public List<Class<? extends ExternalResource>> kinds() {
        return List.of(cluster(), machineDeployment(), machineSet(), healthCheck(), machine());
    }

    /** A reference to a provider's object. In v1beta2 it has no version: a label of that object's CRD gives it. */
    public ObjectNode reference(Class<? extends HasMetadata> kind, String namespace, String name) {
        ObjectNode reference = JsonNodeFactory.instance
                .objectNode()
                .put("kind", HasMetadata.getKind(kind))
                .put("name", name);
        return switch (this) {
            case V1BETA1 ->
                reference.put("apiVersion", HasMetadata.getApiVersion(kind)).put("namespace", namespace);
            case V1BETA2 -> reference.put("apiGroup", HasMetadata.getGroup(kind));
        };
    }

    @Override
    public String toString() {
        return HasMetadata.getVersion(cluster());
    }
}
