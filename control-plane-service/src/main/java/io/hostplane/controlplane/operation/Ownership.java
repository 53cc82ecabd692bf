package io.hostplane.controlplane.operation;

import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.controlplane.backup.Catalog;
import io.hostplane.controlplane.backup.Lineage;
import io.hostplane.controlplane.backup.Origin;
import io.hostplane.controlplane.runtime.HostedClusters;
import io.hostplane.controlplane.secret.Authority;
import io.hostplane.controlplane.secret.SavedKeys;
import java.util.List;
import java.util.Optional;

/**
 * Which of the backups under a cluster's name are its own, and which others it may have.
 *
 * @param root the Secret of its root CA
 * @param home the namespace of its HostedCluster
 * @param handedOver whether others may write in its control plane's namespace, and so could give the state an earlier tenant's identity
 * @param management see {@link Origin#managementUid}
 */
record Ownership(
        String identity, Optional<Secret> root, Optional<Namespace> home, boolean handedOver, String management) {
    /**
     * The part that a reconcile knows without a request. A job fetches the rest, once.
     *
     * @param namespace the control plane's namespace
     */
    record Query(KubernetesClient client, String cluster, String namespace, String identity, Optional<Secret> root) {
        static Query of(OperationContext context) {
            return new Query(
                    context.client(),
                    context.cluster(),
                    context.namespace(),
                    context.state().identity(),
                    context.applier().find(Secret.class, context.namespace(), Authority.ROOT.secret()));
        }

        /** This blocks. */
        Ownership fetch() {
            return new Ownership(
                    identity,
                    root,
                    HostedClusters.namespaceOf(client, cluster),
                    HostedClusters.sharesNamespace(client, cluster, namespace),
                    HostedClusters.managementUid(client));
        }
    }

    /** If the state was lost, a shared root CA still shows that the backups are this cluster's. */
    boolean isOwn(Lineage lineage) {
        return (lineage.identity().equals(identity) && (!handedOver || lineage.isOpenTo(home)))
                || root.filter(secret -> lineage.manifests().stream()
                                .anyMatch(manifest -> new SavedKeys(manifest.secrets()).share(secret)))
                        .isPresent();
    }

    /** Returns the cluster's own lineages, and those of its predecessors that are not another tenant's. This blocks. */
    List<Lineage> open(Catalog catalog) {
        return catalog.lineages().stream()
                .filter(lineage -> isOwn(lineage) || lineage.isOpenTo(home))
                .toList();
    }
}
