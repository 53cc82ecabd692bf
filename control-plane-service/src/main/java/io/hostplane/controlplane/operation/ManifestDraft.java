package io.hostplane.controlplane.operation;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.controlplane.backup.BackupManifest;
import io.hostplane.controlplane.backup.Catalog;
import io.hostplane.controlplane.backup.Definition;
import io.hostplane.controlplane.backup.History;
import io.hostplane.controlplane.backup.Origin;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.runtime.HostedClusters;
import io.hostplane.controlplane.secret.SavedKeys;
import io.hostplane.support.spec.Specs;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What a reconcile knows of a backup's manifest. A job completes it, since the rest takes requests. */
record ManifestDraft(
        KubernetesClient client,
        String cluster,
        Optional<ResourceID> hostedCluster,
        String clusterId,
        History history,
        String release,
        List<String> serviceNetwork,
        SavedKeys keys,
        Instant now) {
    /** Throws a {@link Problem} if a key is missing, damaged or swapped: a restore takes the newest keys for the right ones. */
    static ManifestDraft of(OperationContext context) {
        if (context.rolledOut().isEmpty()) {
            context.lostKeys().requireFitToSave(context.state().encryptedWith());
        }
        return of(context, SavedKeys.of(context.applier(), context.namespace()));
    }

    static ManifestDraft of(OperationContext context, SavedKeys keys) {
        OperationState state = context.state();
        return new ManifestDraft(
                context.client(),
                context.cluster(),
                HostedClusters.of(context.controlPlane()),
                Specs.clusterId(context.controlPlane().getSpec()),
                state.history(),
                state.releases()
                        .map(OperationState.Releases::serversRan)
                        .orElse(context.controlPlane().getSpec().releaseImage()),
                context.serviceNetwork(),
                keys,
                context.observed().now());
    }

    BackupManifest ofKeys() {
        return with(Definition.Saved.NONE);
    }

    /** Returns the manifest of a backup, still without its time and revision. */
    BackupManifest ofBackup(Catalog catalog) {
        Supplier<List<String>> earlier = () -> catalog.newestOf(history.series())
                .map(last -> last.origin().objects())
                .orElse(List.of());
        return with(hostedCluster
                .flatMap(id -> HostedClusters.find(client, id))
                .map(live -> Definition.of(client, live, release, earlier))
                .orElse(Definition.Saved.NONE));
    }

    private BackupManifest with(Definition.Saved definition) {
        String namespaceUid = HostedClusters.namespaceOf(client, cluster)
                .map(namespace -> namespace.getMetadata().getUid())
                .orElse("");
        return new BackupManifest(
                history.identity(),
                now,
                release,
                serviceNetwork,
                0,
                keys.secrets(),
                new Origin(
                        Origin.FORMAT_VERSION,
                        HostedClusters.managementUid(client),
                        namespaceUid,
                        clusterId,
                        history.address(),
                        history.requests(),
                        definition.objects(),
                        definition.omitted()));
    }
}
