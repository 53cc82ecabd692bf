package io.hostplane.controlplane.component;

import io.hostplane.controlplane.secret.SecretFile;
import io.hostplane.controlplane.spec.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One program of a control plane.
 *
 * @param name the program's name
 * @param files all that it reads; it is restarted when one of them changes
 * @param after the components that must be ready before it starts
 * @param sidecar a program that runs beside each replica, and shares a directory with it
 */
public record Component(
        String name,
        List<String> arguments,
        Set<SecretFile> files,
        Probe probe,
        List<String> after,
        Optional<Component> sidecar) {
    public static final String ETCD = "etcd";
    public static final String API_SERVER = "kube-apiserver";
    public static final String CONTROLLER_MANAGER = "kube-controller-manager";
    public static final String SCHEDULER = "kube-scheduler";
    public static final String KONNECTIVITY = "konnectivity-server";

    /**
     * How a component is asked about its health.
     *
     * @param path answers 200 while it is ready
     * @param livePath answers 200 unless a restart would help
     * @param authority the CA of an HTTPS probe
     */
    public record Probe(Port port, String path, String livePath, Optional<SecretFile> authority) {}

    /** The whole control plane, in starting order. */
    public static List<Component> all(Settings settings, Placement placement) {
        List<Component> components = new ArrayList<>();
        if (settings.externalEtcd().isEmpty()) {
            components.add(EtcdServer.describe(placement));
        }
        components.add(KubeApiServer.describe(settings, placement));
        components.add(ControllerManager.describe(settings, placement));
        components.add(Scheduler.describe(placement));
        return List.copyOf(components);
    }
}
