package io.hostplane.controlplane.component;

import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.controlplane.secret.Leaf;
import io.hostplane.controlplane.spec.Settings;
import java.util.List;
import java.util.stream.Stream;

/** The list of a control plane's components, and what follows from it. */
public final class Components {
    /** Components start, and their certificates are issued, in this order. Each comes after its dependencies. */
    public static final List<ComponentDefinition> ALL = List.of(
            new EtcdServer(), new KubeApiServer(), new ControllerManager(), new Scheduler(), new KonnectivityServer());

    private static final List<Leaf> ADMIN_KUBECONFIGS =
            List.of(Leaf.ADMIN, Leaf.CUSTOM_ADMIN, Leaf.SERVICE_NETWORK_ADMIN);

    private Components() {}

    public static ComponentDefinition named(String name) {
        return ALL.stream()
                .filter(component -> component.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No such component: " + name));
    }

    /** The components that run as a workload or a process of their own. */
    public static Stream<ComponentDefinition> standalone() {
        return ALL.stream().filter(component -> !component.isSidecar());
    }

    /** The names of the {@link #standalone} components that this cluster has. */
    public static List<String> enabledIn(HostedControlPlane controlPlane) {
        return standalone()
                .filter(component -> component.isEnabled(controlPlane))
                .map(ComponentDefinition::name)
                .toList();
    }

    /** Describes the whole control plane, in starting order. Throws a {@code Problem} for settings that do not fit together. */
    public static List<Component> describe(Settings settings, Placement placement) {
        return enabledIn(settings.controlPlane()).stream()
                .map(name -> describe(name, settings, placement))
                .toList();
    }

    static Component describe(String name, Settings settings, Placement placement) {
        ComponentDefinition definition = named(name);
        List<String> dependencies = definition.dependencies().stream()
                .filter(enabledIn(settings.controlPlane())::contains)
                .toList();
        return definition.describe(
                new ComponentBuilder(definition, dependencies, settings, placement), settings, placement);
    }

    /** Every certificate that a cluster can have. */
    public static List<Leaf> certificates() {
        return certificatesOf(ALL.stream()).toList();
    }

    /** The certificates that a cluster with these components needs. */
    public static List<Leaf> certificates(Settings settings, List<Component> components) {
        List<String> programs = components.stream()
                .flatMap(Component::programs)
                .map(Component::name)
                .toList();
        boolean hasDnsName = settings.configuration().dnsName().isPresent();
        return certificatesOf(ALL.stream().filter(component -> programs.contains(component.name())))
                .filter(leaf -> hasDnsName || !leaf.equals(Leaf.CUSTOM_ADMIN))
                .toList();
    }

    private static Stream<Leaf> certificatesOf(Stream<ComponentDefinition> components) {
        return Stream.concat(
                components.flatMap(component -> component.certificates().stream()), ADMIN_KUBECONFIGS.stream());
    }
}
