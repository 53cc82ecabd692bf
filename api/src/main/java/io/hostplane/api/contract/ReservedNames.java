package io.hostplane.api.contract;

import java.util.regex.Pattern;

/**
 * The names that the services and OpenShift's operator give their own objects in a control plane's namespace. hosted-cluster-service
 * copies users' Secrets and ConfigMaps there too, and refuses one that has such a name.
 */
public final class ReservedNames {
    private static final Pattern SECRETS = Pattern.compile(String.join(
            "|",
            "pull-secret|ssh-key|sa-signing-key|provided-sa-signing-key|kubeadmin-password",
            "root-ca|cluster-signer-ca|.*-signer|ingress-crt|oauth-server-crt|mcs-crt|system-admin-client|metrics-client",
            "(admin|custom-admin|service-network-admin|localhost|bootstrap|hcco|kube-controller-manager|kube-scheduler)-kubeconfig",
            "kas-.*|component-files|kcm-server|scheduler-server|etcd-(client|server|peer|metrics-client)-tls",
            "konnectivity-(agent|client|cluster|server)|ignition-server(-ca-cert|-serving-cert)?",
            "(token|user-data)-.+-[0-9a-f]{8}|bootstrap-token-.+|boot-grant-[0-9a-f]+"));

    private static final Pattern CONFIG_MAPS = Pattern.compile(String.join(
            "|",
            "root-ca|kube-root-ca\\.crt|etcd-ca|etcd-recovery|etcd-state|key-fingerprints|kubelet-client-ca|aggregator-client-ca",
            "konnectivity-ca-bundle|oauth-master-ca-bundle|trusted-ca-bundle-managed|openshift-config-managed-trusted-ca-bundle",
            "guest-inventory|guest-cleanup|konnectivity-endpoint|ignition-endpoint|pool-nodes|node-pool-.+",
            "kas-.*|ignition-config-.*|observed-config-.*|machine-config-server"));

    private ReservedNames() {}

    public static boolean isSecret(String name) {
        return SECRETS.matcher(name).matches();
    }

    public static boolean isConfigMap(String name) {
        return CONFIG_MAPS.matcher(name).matches();
    }
}
