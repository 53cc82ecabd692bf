package io.hostplane.cli.operation;

import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.client.operation.ClusterRequest;
import io.hostplane.client.operation.UpgradeRequest;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code hostplane upgrade}. */
@Command(
        name = "upgrade",
        description = "Moves a control plane to another Kubernetes version, one minor version at a time.")
public final class UpgradeCommand extends OperationCommand {
    @Option(
            names = "--to",
            required = true,
            paramLabel = "VERSION|IMAGE",
            converter = TargetConverter.class,
            description = "A version such as 1.34.3, from the cluster's present repository, or a kube-apiserver image.")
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
