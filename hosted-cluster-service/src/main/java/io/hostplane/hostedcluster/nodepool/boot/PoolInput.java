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
 * What one pass knows of a pool.
 *
 * @param release the pool's own; empty for the Kubernetes flavour
 * @param operatorLabels of the image of the cluster's control-plane operator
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

    /** The control plane's. */
    public String namespace() {
        return controlPlane.getMetadata().getNamespace();
    }

    /** For an object of this pool in the control plane's namespace. */
    public ObjectMetaBuilder metadata(String name) {
        return new ObjectMetaBuilder()
                .withNamespace(namespace())
                .withName(name)
                .addToAnnotations(BootNames.NODE_POOL, Metadata.key(pool));
    }
}
