package io.hostplane.api;

import java.util.List;

/**
 * Declares every annotation, label and finalizer that Hostplane defines. The tables of docs/reference/annotations.md are generated from this
 * list, and {@link KnownAnnotations} is derived from it.
 */
public final class MetadataKeys {
    /** The kinds of key. Each has a table of its own in the manual. */
    public enum Group {
        SETTING,
        REQUEST,
        POOL_SETTING,
        STATUS,
        MARK,
        OTHER
    }

    /**
     * One key. Its texts are Markdown, with links that are relative to the manual's page.
     *
     * @param place what the key is, and on which object
     * @param values what a user may set it to; empty if the description says what it holds
     */
    public record Key(Group group, String name, String place, String writer, String values, String description) {}

    private static final String ON_A_CLUSTER = "Annotation of a HostedCluster";

    private static final String USER = "You";
    private static final String COMMAND = "The `hostplane` command";
    private static final String EVERY_SERVICE = "Any service";
    private static final String HOSTED_CLUSTER_SERVICE = "hosted-cluster-service";
    private static final String CONTROL_PLANE_SERVICE = "control-plane-service";
    private static final String GUEST_CONFIG_SERVICE = "guest-config-service";

    public static final List<Key> ALL = List.of(
            setting(
                    Metadata.PROTECT,
                    "Anything but `false`",
                    "Hostplane [refuses to delete](../guides/clusters/deletion.md#protection) the cluster and its namespaces."),
            setting(
                    Operation.KEEP_ETCD_DATA,
                    "Anything but `false`",
                    "A deletion [leaves the cluster's keys](../guides/clusters/deletion.md#an-unmanaged-etcd) in its unmanaged etcd."),
            setting(
                    Operation.SKIP_LAST_BACKUP,
                    "`true`",
                    "[A deletion](../guides/clusters/deletion.md) takes no last backup."),
            setting(
                    Operation.HIBERNATE,
                    "`true`, `false`",
                    "`true` [stops the control plane](../guides/clusters/day-2.md#hibernation), and keeps its data."),
            setting(
                    Operation.BACKUP_SCHEDULE,
                    "Cron's five fields, or `off`",
                    "The cluster is [backed up](../guides/clusters/backups.md) at these times."),
            setting(
                    Operation.BACKUP_RETENTION,
                    "A number from 1 to 9999",
                    "Hostplane [keeps this many backups](../guides/clusters/backups.md#how-long-backups-are-kept)."),
            setting(
                    ControlPlaneOptions.COMPONENTS,
                    "A ConfigMap's name",
                    "The ConfigMap [adds arguments, files and resources](../guides/clusters/control-plane-settings.md) to the control plane's components."),
            setting(
                    ControlPlaneOptions.SIZE,
                    "`small`, `standard`",
                    "With `small`, the control plane spends CPU to use less memory."),
            setting(
                    ControlPlaneOptions.KONNECTIVITY,
                    "`true`, `false`",
                    "With `false`, the API server reaches workers directly, and not through [a tunnel](../concepts/pods.md)."),
            setting(
                    ControlPlaneOptions.LOAD_BALANCER_PORT,
                    "A port",
                    "A Kubernetes cluster's [load balancer](../concepts/pods.md#publishing) serves the API on this port, in place of 6443."),
            setting(
                    ControlPlaneOptions.KONNECTIVITY_LOAD_BALANCER_PORT,
                    "A port",
                    "The tunnel's load balancer listens on this port, in place of 8091."),
            setting(
                    ControlPlaneOptions.LOAD_BALANCER_CLASS,
                    "A class",
                    "Both LoadBalancer Services get this `loadBalancerClass`. After a change, delete the Services."),
            setting(
                    ControlPlaneOptions.SHARED_INGRESS,
                    "`true`, `false`",
                    "With `true`, [the shared router](../guides/fleet/shared-ingress.md) serves the cluster's Routes."),
            setting(
                    GuestOptions.MANIFESTS,
                    "ConfigMaps' names",
                    "Hostplane keeps [the manifests in these ConfigMaps](../concepts/guests.md#your-own-manifests) applied in the guest."),
            setting(GuestOptions.CORE_DNS, "`true`, `false`", "With `false`, the guest gets no CoreDNS."),
            setting(GuestOptions.KUBE_PROXY, "`true`, `false`", "With `false`, the guest gets no kube-proxy."),
            setting(
                    GuestOptions.KONNECTIVITY_AGENT,
                    "`true`, `false`",
                    "With `false`, the guest does not get the tunnel's agents."),
            setting(
                    GuestOptions.GUEST_CONFIG,
                    "`hostplane`",
                    "Hostplane [configures an OpenShift guest](../openshift/guests.md), in place of its release payload."),
            request(
                    Operation.BACKUP,
                    "Any text",
                    "Hostplane takes [a backup](../guides/clusters/backups.md#backing-up)."),
            request(
                    Operation.RESTORE,
                    "A backup's name, or `latest`",
                    "Hostplane [restores that backup](../guides/clusters/backups.md#restoring)."),
            request(
                    Operation.RECOVER_QUORUM,
                    "Any text",
                    "Hostplane [builds a new etcd from a surviving member](../guides/clusters/backups.md#a-lost-quorum)."),
            request(
                    Operation.ROTATE_CA,
                    "Any text",
                    "Hostplane [replaces the certificate authorities](../guides/clusters/day-2.md#cas)."),
            request(
                    Operation.ROTATE_SIGNING_KEY,
                    "Any text",
                    "Hostplane [replaces the key that signs service-account tokens](../guides/clusters/day-2.md#the-signing-key)."),
            request(
                    Operation.REVOKE_KUBECONFIG,
                    "Any text",
                    "Hostplane [issues a new admin kubeconfig](../guides/clusters/day-2.md#the-admin-kubeconfig), and all earlier ones stop working."),
            new Key(
                    Group.POOL_SETTING,
                    "hostplane.io/ec2-instance-metadata-hop-limit",
                    "Annotation of a NodePool",
                    USER,
                    "1 to 64",
                    "The answers of [EC2's instance metadata](../guides/workers/machines.md#instance-metadata) may travel this many hops."),
            status(
                    StatusAnnotations.PREFIX + "<request>",
                    CONTROL_PLANE_SERVICE,
                    "Each request has one, such as `status.hostplane.io/backup-now`. It holds the value of the request that the condition reports on."),
            status(
                    StatusAnnotations.LAST_BACKUP,
                    CONTROL_PLANE_SERVICE,
                    "It holds the time of the data in the newest backup."),
            status(
                    StatusAnnotations.HAS_COPY,
                    CONTROL_PLANE_SERVICE,
                    "It is `true` if another management cluster may run [a copy of the cluster](../guides/clusters/deletion.md#a-cluster-that-has-a-copy)."),
            status(
                    StatusAnnotations.CERTIFICATES_EXPIRE,
                    CONTROL_PLANE_SERVICE,
                    "It holds the time at which the first of the control plane's certificates expires."),
            status(
                    StatusAnnotations.ENCRYPTION_KEY,
                    CONTROL_PLANE_SERVICE,
                    "It names the Secret whose key the condition `EtcdDataEncryptionUpToDate` reports on."),
            status(
                    StatusAnnotations.SAFEGUARDS,
                    CONTROL_PLANE_SERVICE,
                    "It records, as JSON, which [safe defaults](../guides/clusters/day-2.md#clusters-from-an-earlier-release) the cluster has, and when its admin kubeconfig was last revoked."),
            status(
                    StatusAnnotations.HISTORY,
                    CONTROL_PLANE_SERVICE,
                    "It records, as JSON, the requests that were carried out, the keys' fingerprints and the address."),
            status(
                    StatusAnnotations.HISTORY_OF,
                    HOSTED_CLUSTER_SERVICE,
                    "It holds the UID of the HostedCluster that the history belongs to, so that a copied manifest brings no history along."),
            status(
                    StatusAnnotations.LAST_BACKUP_ANSWERED,
                    CONTROL_PLANE_SERVICE,
                    "It repeats `hostplane.io/last-backup-requested` once the deletion need not wait for that backup any longer."),
            status(
                    StatusAnnotations.LAST_BACKUP_SETTLED,
                    HOSTED_CLUSTER_SERVICE,
                    "It holds the HostedCluster's UID once the deletion no longer waits for a last backup."),
            status(
                    StatusAnnotations.COPY_CHECK_ANSWERED,
                    CONTROL_PLANE_SERVICE,
                    "It repeats `hostplane.io/copy-check-requested` once the backup store has answered."),
            status(
                    StatusAnnotations.OIDC_KEYS,
                    HOSTED_CLUSTER_SERVICE,
                    "It lists the IDs of the keys in the published OIDC documents."),
            mark(
                    "hostplane.io/managed-annotations",
                    "Annotation of a HostedCluster",
                    "It lists the annotations that [the cluster's size](../guides/fleet/sizing.md) has set."),
            mark(
                    "hostplane.io/inherited-hash",
                    "Annotation of a NodePool",
                    "It holds the configuration hash that a pool keeps after [a take-over from HyperShift](../openshift/take-over.md)."),
            mark(
                    "hostplane.io/inherited-template",
                    "Annotation of a NodePool",
                    "It does the same for the pool's machine template."),
            other(
                    Shards.LABEL,
                    "Label of a HostedCluster or a BareMetalHost",
                    USER,
                    "It names the [shard](../guides/fleet/scaling.md#shards) that is to manage the resource."),
            other(
                    Metadata.HAND_OVER_TO,
                    "Annotation of a Namespace",
                    USER,
                    "It names the HostedCluster, as `namespace/name`, that may [use the namespace for its control plane](../concepts/clusters.md#using-an-existing-namespace)."),
            other(
                    Shards.HOLDER_PREFIX + "<controller>",
                    "Label of a resource that shards manage",
                    EVERY_SERVICE,
                    "It names the shard in which that controller manages the resource now."),
            other(
                    Metadata.REPLACED_LABELS,
                    "Annotation of a Namespace",
                    HOSTED_CLUSTER_SERVICE,
                    "It shows that the namespace was handed over, and holds its earlier labels as `key=value,...`."),
            other(
                    Metadata.CONTROLLER_LABEL,
                    "Label of an object that Hostplane manages",
                    EVERY_SERVICE,
                    "It names the controller that manages the object."),
            other(
                    Metadata.OWNER,
                    "Annotation of an object that Hostplane manages, and a tag in AWS",
                    EVERY_SERVICE,
                    "It names the resource that the object belongs to."),
            other("hostplane.io/uid", "Tag in AWS", HOSTED_CLUSTER_SERVICE, "It holds that resource's UID."),
            other(
                    Metadata.APPLIED_HASH,
                    "Annotation of an object that Hostplane manages",
                    EVERY_SERVICE,
                    "It holds the hash of what was last applied."),
            other(
                    Metadata.COPY_OF,
                    "Annotation of a copied Secret or ConfigMap",
                    HOSTED_CLUSTER_SERVICE,
                    "It names the source, and a backup saves the copy under that name. In a plan, it names the Secret that a drafted copy stands for."),
            other(
                    "hostplane.io/files-hash",
                    "Annotation of a pod",
                    "control-plane-service, guest-config-service",
                    "It holds the hash of the files that the pod mounts, so that a change restarts the pod."),
            other(
                    "hostplane.io/certificates-issued",
                    "Annotation of a pod",
                    CONTROL_PLANE_SERVICE,
                    "It holds the time at which the certificates were issued that the pod was restarted for."),
            other(
                    Metadata.CONTROL_PLANE_FINALIZER,
                    "Finalizer of a HostedControlPlane",
                    CONTROL_PLANE_SERVICE,
                    "The control plane's components and data are still to be removed."),
            other(
                    Metadata.INITIALIZED,
                    "Annotation of a HostedControlPlane",
                    HOSTED_CLUSTER_SERVICE,
                    "The cluster has run, and so has had data."),
            other(
                    Operation.LAST_BACKUP_REQUESTED,
                    "Annotation of a HostedControlPlane",
                    HOSTED_CLUSTER_SERVICE,
                    "A deletion has been waiting for the last backup since this time."),
            other(
                    "hostplane.io/waking-for-cleanup",
                    "Annotation of a HostedControlPlane",
                    HOSTED_CLUSTER_SERVICE,
                    "A deletion has been waiting for the cluster to wake since this time."),
            other(
                    GuestOptions.CLEAN_UP_REQUESTED,
                    "Annotation of a HostedControlPlane",
                    HOSTED_CLUSTER_SERVICE,
                    "A deletion has been waiting for the guest's clean-up since this time."),
            other(
                    GuestOptions.COPY_CHECK_REQUESTED,
                    "Annotation of a HostedControlPlane",
                    HOSTED_CLUSTER_SERVICE,
                    "A deletion has been waiting since this time to learn whether the cluster has a copy."),
            other(
                    "hostplane.io/caller",
                    "`signerName` of a CertificateSigningRequest",
                    COMMAND,
                    "The request shows the services [who runs the command](../guides/clusters/operating.md#plan). Nobody signs it."),
            other(
                    Metadata.ACTUATOR,
                    "Annotation of a service's Lease",
                    EVERY_SERVICE,
                    "It holds the URL of the leader's actuator."),
            other(Metadata.POD, "Annotation of a service's Lease", EVERY_SERVICE, "It names the leader's pod."),
            other(
                    "hostplane.io/etcd-predates-policy",
                    "Annotation of a control plane's egress policy",
                    "control-plane-service, hosted-cluster-service",
                    "It lists the endpoints of an unmanaged etcd that were in use before the policy existed. They stay reachable."),
            other(
                    "hostplane.io/made-for",
                    "Annotation of a pull Secret or a ConfigMap",
                    COMMAND,
                    "It names the cluster that `hostplane create` made the object for."),
            other(
                    "hostplane.io/boot",
                    "Label of a pool's Secrets and ConfigMaps",
                    "The service or command that creates the object",
                    "It says which part the object plays in a worker's boot."),
            other(
                    "hostplane.io/authorities",
                    "Annotation of a bootstrap token's Secret",
                    GUEST_CONFIG_SERVICE,
                    "It counts the CAs that a machine gets with the token."),
            other(
                    "hostplane.io/previous-token",
                    "Annotation of a bootstrap token's Secret",
                    GUEST_CONFIG_SERVICE,
                    "It names the token before this one, which a booting machine may still hold."),
            other(
                    "hostplane.io/guest-object",
                    "Label of an object in a guest",
                    GUEST_CONFIG_SERVICE,
                    "Hostplane manages this object."),
            other(
                    "hostplane.io/guest-group",
                    "Label of an object that is published for a guest",
                    GUEST_CONFIG_SERVICE,
                    "It names the group of objects that this one belongs to."),
            other(
                    "hostplane.io/from-pool",
                    "Annotation of a Node",
                    GUEST_CONFIG_SERVICE,
                    "It lists the labels and taints that the node has from its pool."),
            other(
                    "node-restriction.kubernetes.io/hostplane-seal",
                    "Label of a Node",
                    GUEST_CONFIG_SERVICE,
                    "It vouches for `hostplane.io/from-pool`, which a kubelet could otherwise forge."),
            other(
                    "node-restriction.kubernetes.io/hostplane-pool",
                    "Label of a Node",
                    GUEST_CONFIG_SERVICE,
                    "It names [the pool that the node belongs to](../guides/workers/workers.md#which-pool-a-node-belongs-to)."),
            other(
                    "node-restriction.kubernetes.io/hostplane-ca",
                    "Label of a Node",
                    CONTROL_PLANE_SERVICE,
                    "It shows that the node has followed [a rotation of the CAs](../guides/clusters/day-2.md#cas)."),
            other(
                    "hostplane.io/not-approved",
                    "Annotation of a kubelet's certificate request",
                    GUEST_CONFIG_SERVICE,
                    "It says why the request is not approved."),
            other(
                    "hostplane.io/unreadable",
                    "Annotation that exists only in a service's cache",
                    EVERY_SERVICE,
                    "It says why the resource cannot be read."));

    private MetadataKeys() {}

    private static Key setting(String name, String values, String description) {
        return new Key(Group.SETTING, name, ON_A_CLUSTER, USER, values, description);
    }

    private static Key request(Operation operation, String values, String description) {
        return new Key(Group.REQUEST, operation.annotation().orElseThrow(), ON_A_CLUSTER, USER, values, description);
    }

    private static Key status(String name, String writer, String description) {
        return new Key(Group.STATUS, name, ON_A_CLUSTER, writer, "", description);
    }

    private static Key mark(String name, String place, String description) {
        return new Key(Group.MARK, name, place, HOSTED_CLUSTER_SERVICE, "", description);
    }

    private static Key other(String name, String place, String writer, String description) {
        return new Key(Group.OTHER, name, place, writer, "", description);
    }
}
