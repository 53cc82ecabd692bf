package io.hostplane.controlplane.component;

import io.hostplane.controlplane.secret.SecretFile;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;

/**
 * One program of a control plane.
 *
 * @param name the program's name
 * @param arguments Hostplane's own
 * @param addedArguments the user's, which follow them
 * @param files all that it reads; it is restarted when one of them changes
 * @param after the components that must be ready before it starts
 * @param sidecar a program that runs beside each replica, and shares a directory with it
 * @param unchecked the fields behind those of its settings that only the program itself can judge
 */
public record Component(
        String name,
        List<String> arguments,
        List<String> addedArguments,
        SortedMap<String, String> environment,
        Set<SecretFile> files,
        Probe probe,
        List<String> after,
        Optional<Component> sidecar,
        List<String> unchecked) {
    public static final String ETCD = "etcd";
    public static final String API_SERVER = "kube-apiserver";
    public static final String CONTROLLER_MANAGER = "kube-controller-manager";
    public static final String SCHEDULER = "kube-scheduler";
    public static final String KONNECTIVITY = "konnectivity-server";

    /** The API server's flag for the CAs of kubelets' serving certificates. The user's own takes the place of Hostplane's. */
    public static final String KUBELET_AUTHORITY = "kubelet-certificate-authority";

    /**
     * How a component is asked about its health.
     *
     * @param path answers 200 while it is ready
     * @param livePath answers 200 unless a restart would help
     * @param authority the CA of an HTTPS probe
     */
    public record Probe(Port port, String path, String livePath, Optional<SecretFile> authority) {}

    /** Whether a component of this name is to run. */
    public static boolean runs(String name, RolloutTarget target) {
        return target.runs(name.equals(ETCD));
    }

    /** Itself, and its sidecar. */
    public Stream<Component> programs() {
        return Stream.concat(Stream.of(this), sidecar.stream());
    }

    /** Where to look if it does not start; empty if Hostplane has checked all its settings. */
    public Optional<String> advice() {
        List<String> fields =
                programs().flatMap(program -> program.unchecked.stream()).toList();
        return fields.isEmpty() ? Optional.empty() : Optional.of("Check " + String.join(", ", fields) + ".");
    }

    /** The whole control plane, in starting order. Throws a {@code Problem} for settings that do not fit together. */
    public static List<Component> all(Settings settings, Placement placement) {
        List<Component> components = new ArrayList<>();
        if (settings.externalEtcd().isEmpty()) {
            components.add(EtcdServer.describe(settings, placement));
        }
        components.add(KubeApiServer.describe(settings, placement));
        components.add(ControllerManager.describe(settings, placement));
        components.add(Scheduler.describe(settings, placement));
        return List.copyOf(components);
    }
}
