package io.hostplane.api.contract;

import io.hostplane.api.v1beta1.HostedCluster;

/** The names of derived objects, and the keys within them. */
public final class Names {
    public static final int MAX_NAMESPACE_LENGTH = 63;

    public static final String PULL_SECRET = "pull-secret";
    public static final String PULL_SECRET_KEY = ".dockerconfigjson";
    public static final String ADMIN_KUBECONFIG = "admin-kubeconfig";
    public static final String KUBECONFIG_KEY = "kubeconfig";

    /** A Kubernetes guest's admin kubeconfig always has this group. The binding that grants the kubeconfig's rights has the same name. */
    public static final String ADMIN_GROUP = "hostplane:admins";

    /** Members of this group bypass authorization. */
    public static final String MASTERS_GROUP = "system:masters";

    /** The control plane's copy of {@code spec.serviceAccountSigningKey}. */
    public static final String PROVIDED_SIGNING_KEY = "provided-sa-signing-key";

    /** The entry that holds the key, in a user's signing-key or encryption-key Secret. */
    public static final String USER_KEY = "key";

    /** The entry of a signing-key Secret that holds the previous public key. */
    public static final String OLD_PUBLIC_KEY = "old-key.pub";

    /** The entries of {@code spec.etcd.unmanaged.tls.clientSecret}. */
    public static final String ETCD_CLIENT_CA = "etcd-client-ca.crt";

    public static final String ETCD_CLIENT_CERTIFICATE = "etcd-client.crt";
    public static final String ETCD_CLIENT_KEY = "etcd-client.key";

    public static final String CUSTOM_ADMIN_KUBECONFIG = "custom-admin-kubeconfig";

    /** An administrator's kubeconfig that works from inside the management cluster. */
    public static final String SERVICE_NETWORK_KUBECONFIG = "service-network-admin-kubeconfig";

    /** The Secret with the certificate that konnectivity's agents authenticate with. */
    public static final String KONNECTIVITY_AGENT = "konnectivity-agent";

    /** The control plane's copy of {@code spec.additionalTrustBundle}. */
    public static final String TRUST_BUNDLE = "user-ca-bundle";

    /** The entry of a ConfigMap that holds CAs. */
    public static final String CA_BUNDLE_KEY = "ca-bundle.crt";

    /** The entry of the Secret that {@code spec.auditWebhook} names. */
    public static final String AUDIT_WEBHOOK_KEY = "webhook-kubeconfig";

    /** The namespace of the router that clusters share. */
    public static final String SHARED_INGRESS_NAMESPACE = "hypershift-sharedingress";

    private Names() {}

    /** The result may exceed {@link #MAX_NAMESPACE_LENGTH}, and may be the same for two clusters. */
    public static String controlPlaneNamespace(HostedCluster cluster) {
        return controlPlaneNamespace(
                cluster.getMetadata().getNamespace(), cluster.getMetadata().getName());
    }

    public static String controlPlaneNamespace(String namespace, String cluster) {
        return namespace + "-" + cluster.replace('.', '-');
    }

    /** Whether the text is a valid name of an object, and so is safe as part of a URL. */
    public static boolean isName(String text) {
        return text.matches("[a-z0-9][-.a-z0-9]{0,252}");
    }

    public static String publishedKubeconfig(HostedCluster cluster) {
        return cluster.getMetadata().getName() + "-" + ADMIN_KUBECONFIG;
    }
}
