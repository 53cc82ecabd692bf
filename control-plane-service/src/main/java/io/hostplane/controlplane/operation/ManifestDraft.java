package io.hostplane.controlplane.operation;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.controlplane.backup.BackupManifest;
import io.hostplane.controlplane.backup.Catalog;
import io.hostplane.controlplane.backup.Definition;
import io.hostplane.controlplane.backup.History;
import io.hostplane.controlplane.backup.Origin;
import io.hostplane.controlplane.runtime.HostedClusters;
import io.hostplane.controlplane.secret.SavedKeys;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What a pass knows of a backup's manifest. A job completes it, since the rest takes requests. */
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
    static ManifestDraft of(OperationContext turn) {
        if (turn.rolledOut().isEmpty()) {
            turn.lostKeys().requireFitToSave(turn.ledger().encryptedWith);
        }
        return of(turn, SavedKeys.of(turn.applier(), turn.namespace()));
    }

    static ManifestDraft of(OperationContext turn, SavedKeys keys) {
        OperationState ledger = turn.ledger();
        return new ManifestDraft(
                turn.client(),
                turn.cluster(),
                HostedClusters.of(turn.controlPlane()),
                turn.clusterId(),
                ledger.history(),
                ledger.releases()
                        .map(OperationState.Releases::serversRan)
                        .orElse(turn.controlPlane().getSpec().releaseImage()),
                turn.serviceNetwork(),
                keys,
                turn.now());
    }

    BackupManifest ofKeys() {
        return with(Definition.Saved.NONE);
    }

    /** As yet without its time and revision. */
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
