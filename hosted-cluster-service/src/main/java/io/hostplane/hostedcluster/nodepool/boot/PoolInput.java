package io.hostplane.hostedcluster.nodepool.boot;

import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.NodePoolSpec;
import io.hostplane.support.registry.ReleaseImage;
import java.util.Map;
import java.util.Optional;

/**
 * The resources that a pool's objects are computed from.
 *
 * @param release the pool's OpenShift release; empty for the Kubernetes flavour
 * @param operatorLabels the image labels of the cluster's control-plane-operator
 */
public record PoolInput(
        NodePool pool,
        HostedCluster cluster,
        HostedControlPlane controlPlane,
        Optional<ReleaseImage> release,
        Map<String, String> operatorLabels) {
    public NodePoolSpec spec() {
        return pool.getSpec();
    }

    public String name() {
        return pool.getMetadata().getName();
    }

    public boolean isInPlace() {
        return spec().management().upgradeType() == NodePoolSpec.UpgradeType.IN_PLACE;
    }

    /** Returns the control plane's namespace. */
    public String namespace() {
        return controlPlane.getMetadata().getNamespace();
    }

    /** Starts the metadata of one of the pool's objects in the control plane's namespace. */
    public ObjectMetaBuilder metadata(String name) {
        return new ObjectMetaBuilder()
                .withNamespace(namespace())
                .withName(name)
                .addToAnnotations(BootNames.NODE_POOL, Metadata.key(pool));
    }
}
