package io.hostplane.api.contract;

import io.fabric8.kubernetes.api.model.ConfigMap;

/**
 * The server from which a Kubernetes cluster's workers fetch their boot configuration.
 *
 * @param address a host, with a port unless that is 443
 * @param authority the PEM of the CA that they pin, and of its successor during a rotation
 */
public record IgnitionEndpoint(String address, String authority) {
    public static final String CONFIG_MAP = "ignition-endpoint";

    /** The Secret of the CA that all Kubernetes clusters share, and that CA's common name. */
    public static final String FLEET_AUTHORITY = "hostplane-ignition-ca";

    /** The Secret of an OpenShift cluster's own CA, in its control plane's namespace. */
    public static final String OPENSHIFT_AUTHORITY = "ignition-server-ca-cert";

    private static final String ENTRY = "endpoint.json";

    public static IgnitionEndpoint read(ConfigMap stored) {
        return VersionedJson.read(stored, ENTRY, IgnitionEndpoint.class);
    }

    public ConfigMap toConfigMap(String namespace) {
        return VersionedJson.configMap(
                VersionedJson.named(namespace, CONFIG_MAP).build(), ENTRY, this);
    }
}
