package io.hostplane.hostedcluster.cluster.release;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.hostedcluster.resource.Identities;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Reads what a cluster runs already, and so may keep when the administrator allows less. It reads objects that no tenant
 * can write. Each answer takes a request, so ask only about what would otherwise be refused.
 */
@Component
public final class RunningControlPlanes {
    public static final String POD_SECURITY = "pod-security.kubernetes.io/";
    public static final String PRIVILEGED = "privileged";

    private static final String OVERRIDES_FLAG = "--image-overrides=";

    private final KubernetesClient client;

    public RunningControlPlanes(KubernetesClient client) {
        this.client = client;
    }

    public Optional<HostedControlPlane> controlPlane(HostedCluster cluster) {
        return Optional.ofNullable(client.resources(HostedControlPlane.class)
                        .inNamespace(Names.controlPlaneNamespace(cluster))
                        .withName(cluster.getMetadata().getName())
                        .get())
                .filter(found -> found.getSpec() != null && Identities.belongsTo(found, cluster));
    }

    /** Returns the images of the control plane's Deployments, and those that its operator is told to use. */
    public List<String> images(HostedControlPlane controlPlane) {
        return client
                .apps()
                .deployments()
                .inNamespace(controlPlane.getMetadata().getNamespace())
                .list()
                .getItems()
                .stream()
                .map(deployment -> deployment.getSpec().getTemplate().getSpec())
                .flatMap(pod -> Stream.concat(pod.getContainers().stream(), pod.getInitContainers().stream()))
                .flatMap(container -> Stream.concat(Stream.of(container.getImage()), overrides(container)))
                .toList();
    }

    public boolean isPrivileged(HostedCluster cluster) {
        return controlPlane(cluster)
                .map(found -> client.namespaces()
                        .withName(found.getMetadata().getNamespace())
                        .get())
                .flatMap(namespace -> Metadata.label(namespace, POD_SECURITY + "enforce"))
                .filter(PRIVILEGED::equals)
                .isPresent();
    }

    private static Stream<String> overrides(Container container) {
        return container.getArgs().stream()
                .filter(argument -> argument.startsWith(OVERRIDES_FLAG))
                .flatMap(argument ->
                        Stream.of(argument.substring(OVERRIDES_FLAG.length()).split(",", -1)))
                .map(pair -> pair.substring(pair.indexOf('=') + 1).strip());
    }
}
