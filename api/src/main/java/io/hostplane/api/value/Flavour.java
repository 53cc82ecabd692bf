package io.hostplane.api.value;

import io.hostplane.api.v1beta1.HostedCluster;

/** Whether a cluster is Kubernetes or OpenShift. Its release image decides that. */
public enum Flavour {
    KUBERNETES,
    OPENSHIFT;

    public static Flavour of(HostedCluster cluster) {
        return ofImage(cluster.getSpec().release().image());
    }

    public static Flavour ofImage(String image) {
        return KubernetesVersion.isKubernetesImage(image) ? KUBERNETES : OPENSHIFT;
    }
}
