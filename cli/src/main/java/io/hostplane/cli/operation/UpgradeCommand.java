package io.hostplane.cli.operation;

import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.client.operation.ClusterRequest;
import io.hostplane.client.operation.UpgradeRequest;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "upgrade",
        description = {
            "Upgrades a cluster's control plane to another Kubernetes version.",
            "A control plane can move only one minor version at a time."
        },
        footer = "  hostplane upgrade demo --to 1.34.3")
public final class UpgradeCommand extends OperationCommand {
    @Option(
            names = "--to",
            required = true,
            paramLabel = "VERSION|IMAGE",
            converter = TargetConverter.class,
            description =
                    "Upgrade to this version, such as 1.34.3, or to this kube-apiserver image. A version is pulled from the repository that the cluster uses now.")
    private String target = "";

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

    @Override
    ClusterRequest request() {
        return new UpgradeRequest(target);
    }
}
