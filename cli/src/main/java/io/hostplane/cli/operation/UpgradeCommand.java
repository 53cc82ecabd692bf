package io.hostplane.cli.operation;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.OperationPhase;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.client.fleet.Unstructured;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code hostplane upgrade}. */
@Command(
        name = "upgrade",
        description = "Moves a control plane to another Kubernetes version, one minor version at a time.")
public final class UpgradeCommand extends OperationCommand {
    private static final String IMAGE = "/spec/release/image";

    @Option(
            names = "--to",
            required = true,
            paramLabel = "VERSION|IMAGE",
            converter = TargetConverter.class,
            description = "A version such as 1.34.3, from the cluster's present repository, or a kube-apiserver image.")
    private String target = "";

    @Override
    int run(Subject subject, Follower follower) {
        String image = KubernetesVersion.parse(target)
                .map(version -> subject.cluster().text(IMAGE).replaceFirst("(:[^/@]*)?(@.*)?$", "") + ":" + version)
                .orElse(target);
        Unstructured written =
                subject.change(patch -> patch.withObject("/spec/release").put("image", image));
        return follower.follow("the upgrade to " + image, cluster -> reply(written, cluster));
    }

    /** The history decides, since it is Completed only once the add-ons have followed too. */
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

    static final class TargetConverter implements CommandLine.ITypeConverter<String> {
        @Override
        public String convert(String text) {
            if (KubernetesVersion.parse(text).isEmpty()
                    && KubernetesVersion.ofImage(text.strip()).isEmpty()) {
                throw new CommandLine.TypeConversionException(
                        "'%s' is neither a version such as 1.34.3 nor an image such as registry.k8s.io/kube-apiserver:v1.34.3."
                                .formatted(text));
            }
            return text.strip();
        }
    }
}
