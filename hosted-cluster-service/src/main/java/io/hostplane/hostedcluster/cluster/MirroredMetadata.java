package io.hostplane.hostedcluster.cluster;

import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.Shards;
import io.hostplane.api.v1beta1.HostedCluster;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The annotations and labels that a HostedControlPlane takes from its HostedCluster. */
final class MirroredMetadata {
    private static final String HYPERSHIFT = Metadata.GROUP + "/";

    /** OpenShift's operator reads these annotations, each under HyperShift's prefix. */
    private static final Set<String> ANNOTATIONS = Set.of(
            "aws-karpenter-default-instance-profile",
            "aws-kms-provider-image",
            "aws-load-balancer-health-probe-mode",
            "aws-load-balancer-subnets",
            "aws-load-balancer-target-node-labels",
            "aws-machine-public-ips",
            "aws-termination-handler-queue-url",
            "azure-load-balancer-health-probe-mode",
            "certified-operators-catalog-image",
            "cluster-autoscaler-image",
            "community-operators-catalog-image",
            "debug-deployments",
            "disable-ignition-server",
            "disable-machine-management",
            "disable-pki-reconciliation",
            "disable-profiling",
            "enable-metrics-forwarding",
            "ensureexists-pullsecret-reconcile",
            "ibmcloud-kms-provider-image",
            "ingress-controller-load-balancer-scope",
            "kube-apiserver-goaway-chance",
            "kube-apiserver-gogc",
            "kube-apiserver-gomemlimit",
            "kube-apiserver-max-mutating-requests-inflight",
            "kube-apiserver-max-requests-inflight",
            "kube-apiserver-service-account-token-max-expiration",
            "kube-apiserver-verbosity-level",
            "management-platform",
            "olm-catalogs-is-registry-overrides",
            "portieris-image",
            "private-ingress-controller",
            "redhat-marketplace-catalog-image",
            "redhat-operators-catalog-image",
            "request-serving-node-additional-selector",
            "restored-from-backup",
            "shared-load-balancer-health-probe-path",
            "shared-load-balancer-health-probe-port",
            "swift-pod-network-instance",
            "topology");

    private static final String LOGIN_URL_OVERRIDE = "oauth." + HYPERSHIFT + "login-url-override";
    private static final String IDENTITY_PROVIDER_OVERRIDE = "idpoverrides." + HYPERSHIFT;
    private static final String LABEL_PREFIX = "api.openshift.com";

    private MirroredMetadata() {}

    static Map<String, String> annotations(HostedCluster cluster) {
        Map<String, String> annotations = new TreeMap<>(cluster.getMetadata().getAnnotations());
        annotations.keySet().removeIf(name -> !isMirrored(name));
        annotations.putAll(ControlPlaneOptions.of(cluster).annotations());
        return annotations;
    }

    static Map<String, String> labels(HostedCluster cluster) {
        Map<String, String> labels = new TreeMap<>(cluster.getMetadata().getLabels());
        labels.keySet().removeIf(name -> !name.startsWith(LABEL_PREFIX) && !name.equals(Shards.LABEL));
        return labels;
    }

    private static boolean isMirrored(String name) {
        return GuestOptions.MIRRORED.contains(name)
                || Operation.annotations().anyMatch(name::equals)
                || name.equals(LOGIN_URL_OVERRIDE)
                || name.startsWith(IDENTITY_PROVIDER_OVERRIDE)
                || (name.startsWith(HYPERSHIFT) && ANNOTATIONS.contains(name.substring(HYPERSHIFT.length())));
    }
}
