package io.hostplane.controlplane.component;

import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.controlplane.configuration.Configurable;
import io.hostplane.controlplane.secret.Leaf;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.support.spec.KubernetesRelease;
import java.util.List;
import java.util.Optional;

/**
 * Declares one program of a control plane, for every runtime. To add a component, implement this interface and list the class in
 * {@link Components}. The defaults suit a controller that runs against the API server, such as the {@link Scheduler}.
 */
public interface ComponentDefinition extends Configurable {
    /** An image that one of the cluster's annotations names. */
    record AnnotatedImage(String annotation, String image) {}

    /** A container's default resource requests. There are no default limits, because a throttled etcd loses its leader. */
    record Requests(String cpu, String memory) {}

    List<Port> ports();

    /** The certificates that are issued for a cluster that has this component. */
    List<Leaf> certificates();

    /** The flags that users may not add, besides those that {@link #describe} sets. */
    List<OwnedFlags> ownedFlags();

    /** Gives the program its flags, files and probe. Throws a {@code Problem} for settings that do not fit together. */
    Component describe(ComponentBuilder builder, Settings settings, Placement placement);

    /** The components that must be ready before this one starts or changes. Those that the cluster lacks are skipped. */
    default List<String> dependencies() {
        return List.of(Component.API_SERVER);
    }

    /** Whether the cluster has this component. The spec may be invalid, or null if it is unreadable, and this must not throw. */
    default boolean isEnabled(HostedControlPlane controlPlane) {
        return true;
    }

    /** Whether the program runs in the pods of another component, whose {@link #describe} adds it. */
    default boolean isSidecar() {
        return false;
    }

    /** The Kubernetes release that the program comes with. */
    default String release(RolloutTarget target) {
        return target.release();
    }

    /** The image that is used unless the cluster or the administrator names another. */
    default String image(RolloutTarget target) {
        KubernetesRelease release = KubernetesRelease.of(release(target));
        return release.beside(name() + ":" + release.version());
    }

    default Optional<AnnotatedImage> annotatedImage(ControlPlaneOptions options) {
        return Optional.empty();
    }

    /** The program's path in its image. The images have no shell. */
    default String command() {
        return name();
    }

    /** The Linux capabilities that the container keeps. */
    default List<String> capabilities() {
        return List.of();
    }

    /** The values lie somewhat above what the program needs for a small cluster. */
    default Requests requests() {
        return new Requests("10m", "64Mi");
    }

    default ControlPlaneOptions.Priority priority() {
        return ControlPlaneOptions.Priority.CONTROL_PLANE;
    }

    /** The replicas in a highly available cluster. Only a controller's leader works, so one standby is enough. */
    default int highlyAvailableReplicas() {
        return 2;
    }
}
