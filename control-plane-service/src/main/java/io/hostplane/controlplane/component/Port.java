package io.hostplane.controlplane.component;

/** What a control plane listens on. */
public enum Port {
    ETCD_CLIENT("etcd-client"),
    ETCD_PEER("etcd-peer"),
    ETCD_METRICS("etcd-metrics"),
    API_SERVER("kube-apiserver"),
    CONTROLLER_MANAGER("kube-controller-manager"),
    SCHEDULER("kube-scheduler"),
    KONNECTIVITY("konnectivity"),
    KONNECTIVITY_HEALTH("konnectivity-health");

    private final String key;

    Port(String key) {
        this.key = key;
    }

    /** The name under which the port is stored. */
    public String key() {
        return key;
    }
}
