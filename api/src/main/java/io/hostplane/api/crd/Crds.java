package io.hostplane.api.crd;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.scheduling.ClusterSizingConfiguration;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The CRDs of the model. They are generated into the chart, and the build copies them from there into this jar. */
public final class Crds {
    /** By this label of its CRD, Cluster API finds the version of a Cluster's control plane, and the contract that it follows. */
    public static final String CONTRACT_LABEL = "cluster.x-k8s.io/v1beta1";

    public static final List<Class<? extends HasMetadata>> KINDS =
            List.of(HostedCluster.class, HostedControlPlane.class, NodePool.class, ClusterSizingConfiguration.class);

    private Crds() {}

    public static List<CustomResourceDefinition> all() {
        KubernetesSerialization serialization = new KubernetesSerialization();
        return KINDS.stream().map(kind -> read(kind, serialization)).toList();
    }

    private static CustomResourceDefinition read(
            Class<? extends HasMetadata> kind, KubernetesSerialization serialization) {
        String path = "META-INF/hostplane/crds/" + HasMetadata.getFullResourceName(kind) + ".yaml";
        try (InputStream yaml = requireNonNull(Crds.class.getClassLoader().getResourceAsStream(path), path)) {
            return serialization.unmarshal(yaml, CustomResourceDefinition.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
