package io.hostplane.client.cluster;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.value.Flavour;
import io.hostplane.client.fleet.Unstructured;
import java.util.Map;
import java.util.Optional;

/**
 * Says what the deletion of a cluster will do, before the user confirms it.
 *
 * @param options the annotations that the command is about to set
 */
record DeletionWarning(Unstructured cluster, Map<String, String> options) {
    String text(String managementUrl, int pools) {
        return String.join(
                System.lineSeparator(),
                "This deletes HostedCluster %s on %s, its %d pools and all its data."
                        .formatted(cluster.key(), managementUrl, pools),
                cloudResources(),
                recoveryAdvice());
    }

    private String cloudResources() {
        Optional<String> asked = annotation(GuestOptions.CLEAN_UP).filter(value -> !value.isBlank());
        if (!GuestOptions.cleansUp(asked)) {
            return "Its load balancers and volumes stay in the cloud, for you to remove.";
        }
        String deleted =
                "Its load balancers and volumes are deleted too, and no backup holds their data. --keep-cloud-resources keeps them.";
        return otherUser()
                .map(other -> asked.isPresent()
                        ? "%s Take care: %s may use them.".formatted(deleted, other)
                        : "Its load balancers and volumes stay in the cloud, since %s may use them. To delete them, first annotate it with %s=true."
                                .formatted(other, GuestOptions.CLEAN_UP))
                .orElse(deleted);
    }

    private Optional<String> otherUser() {
        return cluster.text("/spec/etcd/managed/storage/restoreSnapshotURL/0").isEmpty()
                ? cluster.annotation(StatusAnnotations.HAS_COPY).map(unused -> "its copy in another management cluster")
                : Optional.of("the cluster whose snapshot it began with");
    }

    private String recoveryAdvice() {
        if (Flavour.ofImage(cluster.text("/spec/release/image")) == Flavour.OPENSHIFT) {
            return "There is no way back: Hostplane takes no backups of an OpenShift cluster.";
        }
        Optional<Unstructured.State> backedUp = cluster.condition(ConditionTypes.BACKED_UP);
        if (backedUp.filter(it -> it.reason().equals(Reasons.NO_BACKUP_STORE)).isPresent()) {
            return "There is no way back: this installation has no backup store.";
        }
        if (Metadata.isTrue(annotation(Operation.SKIP_LAST_BACKUP))) {
            return StatusAnnotations.time(cluster.annotation(StatusAnnotations.LAST_BACKUP))
                    .map("No last backup is taken: what was written after the backup of %s is lost."::formatted)
                    .orElse("There is no way back: it has no backup, and no last one is taken.");
        }
        return backedUp.isEmpty()
                ? "There may be no way back: its status says nothing of backups."
                : "A last backup is taken first. 'hostplane restore %s' brings the cluster back from it."
                        .formatted(cluster.key());
    }

    private Optional<String> annotation(String name) {
        return Optional.ofNullable(options.get(name)).or(() -> cluster.annotation(name));
    }
}
