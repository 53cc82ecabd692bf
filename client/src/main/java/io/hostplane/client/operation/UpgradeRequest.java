package io.hostplane.client.operation;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.OperationPhase;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.client.Outcome;
import io.hostplane.client.WaitPolicy;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.Unstructured;
import java.util.Optional;

/** Upgrades a control plane. The target is a kube-apiserver image, or a version in the repository of the cluster's present image. */
public record UpgradeRequest(String target) implements ClusterRequest {
    private static final String IMAGE = "/spec/release/image";

    @Override
    public Outcome run(Management management, Management.Name name, WaitPolicy wait) {
        TargetCluster targetCluster = TargetCluster.find(management, name);
        String image = KubernetesVersion.parse(target)
                .map(version ->
                        targetCluster.cluster().text(IMAGE).replaceFirst("(:[^/@]*)?(@.*)?$", "") + ":" + version)
                .orElse(target);
        Unstructured written =
                targetCluster.change(patch -> patch.withObject("/spec/release").put("image", image));
        return new OperationFollower(targetCluster, wait)
                .follow("the upgrade to " + image, cluster -> reply(written, cluster));
    }

    /** The version history decides when the upgrade is done, because it says Completed only once the add-ons are upgraded too. */
    private static Optional<Reply> reply(Unstructured written, Unstructured cluster) {
        String image = written.text(IMAGE);
        if (!cluster.text(IMAGE).equals(image)) {
            return Optional.of(Reply.superseded("spec.release.image"));
        }
        Optional<Unstructured.State> invalid = Reply.since(written, cluster, ConditionTypes.VALID_RELEASE_IMAGE)
                .filter(condition -> condition.status().equals("False"));
        if (invalid.isPresent()) {
            return invalid.map(condition -> refusal(cluster, condition));
        }
        if (!cluster.text("/status/version/history/0/image").equals(image)) {
            return Optional.empty();
        }
        if (cluster.text("/status/version/history/0/state").equals("Completed")) {
            return Optional.of(new Reply(OperationPhase.DONE, "The cluster runs " + image));
        }
        return Reply.since(written, cluster, Operation.UPGRADE.condition())
                .filter(condition -> condition.phase() != OperationPhase.DONE)
                .map(condition ->
                        condition.phase() == OperationPhase.REFUSED ? refusal(cluster, condition) : Reply.of(condition))
                .or(() -> Reply.since(written, cluster, ConditionTypes.PROGRESSING)
                        .filter(condition -> condition.status().equals("True"))
                        .map(condition -> Reply.waiting(condition.message())));
    }

    private static Reply refusal(Unstructured cluster, Unstructured.State condition) {
        return new Reply(
                OperationPhase.REFUSED,
                condition.message()
                        + cluster.completedVersion()
                                .filter(version -> !KubernetesVersion.parse(version)
                                        .equals(KubernetesVersion.ofImage(cluster.text(IMAGE))))
                                .map(version ->
                                        " The spec still asks for it. To take that back: hostplane upgrade %s --to %s"
                                                .formatted(cluster.key(), version))
                                .orElse(""));
    }
}
