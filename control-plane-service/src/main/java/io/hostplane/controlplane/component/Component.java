package io.hostplane.controlplane.component;

import io.hostplane.controlplane.secret.SecretFile;
import io.hostplane.controlplane.spec.Settings;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One program of a control plane.
 *
 * @param name the program's name
 * @param files all that it reads; it is restarted when one of them changes
 * @param after the components that must be ready before it starts
 */
public record Component(String name, List<String> arguments, Set<SecretFile> files, Probe probe, List<String> after) {
    public static final String ETCD = "etcd";
    public static final String API_SERVER = "kube-apiserver";
    public static final String CONTROLLER_MANAGER = "kube-controller-manager";
    public static final String SCHEDULER = "kube-scheduler";

    /**
     * Answers 200 while the component is ready.
     *
     * @param authority the CA of an HTTPS probe
     */
    public record Probe(Port port, String path, Optional<SecretFile> authority) {}

    /** The whole control plane, in starting order. */
    public static List<Component> all(Settings settings, Placement placement) {
        return List.of(
                EtcdServer.describe(placement),
                KubeApiServer.describe(settings, placement),
                ControllerManager.describe(settings, placement),
                Scheduler.describe(placement));
    }
}
