package io.hostplane.hostedcluster.cluster.copy;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.status.Problem;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The names in a control-plane namespace that a copy of a user's object must not take. */
record ReservedNames(HostedCluster cluster, Set<String> ofFlavoursAndPlatforms) {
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

    /** Throws a {@link Problem} if the reference's copy would take a name of ours, or of another source's copy. */
    void requireFree(Reference<?> reference, List<Reference<?>> all) {
        String name = reference.target();
        boolean secret = reference.kind() == Secret.class;
        boolean reserved = (secret ? SECRETS : CONFIG_MAPS).matcher(name).matches()
                || ofFlavoursAndPlatforms.contains(name)
                || (secret && name.equals(cluster.getSpec().infraID() + "-kubeconfig"))
                || all.stream()
                        .anyMatch(other -> other.kind() == reference.kind()
                                && other.target().equals(name)
                                && !other.source().equals(name));
        if (reference.fixedName().isEmpty() && reserved) {
            throw taken(reference);
        }
    }

    static Problem taken(Reference<?> reference) {
        return Problem.invalid(
                "%s names the %s %s, and the control plane has one of its own by that name. Give yours another."
                        .formatted(reference.field(), reference.kind().getSimpleName(), reference.source()));
    }
}
