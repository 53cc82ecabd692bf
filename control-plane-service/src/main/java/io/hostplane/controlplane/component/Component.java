package io.hostplane.controlplane.component;

import io.hostplane.controlplane.configuration.SecretFile;
import io.hostplane.controlplane.datastore.ManagedEtcd;
import io.hostplane.controlplane.spec.RolloutTarget;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;

/**
 * One program of one control plane, as its {@link ComponentDefinition} has described it.
 *
 * @param name the program's name
 * @param arguments the arguments that Hostplane sets
 * @param addedArguments the user's arguments, which follow them
 * @param files all that it reads; it is restarted when one of them changes
 * @param after the components that must be ready before it starts
 * @param sidecar a program that runs beside each replica, and shares a directory with it
 * @param unchecked the fields of the spec that only the program itself can validate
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
    // The runtimes and operations give these two a special role: one holds the data, and the other is published.
    public static final String ETCD = ManagedEtcd.NAME;
    public static final String API_SERVER = "kube-apiserver";

    /** The API server's flag for the CAs of the kubelets' serving certificates. A user's value replaces Hostplane's. */
    public static final String KUBELET_AUTHORITY = "kubelet-certificate-authority";

    /**
     * How a component is asked about its health.
     *
     * @param path answers 200 while it is ready
     * @param livePath answers 200 unless a restart would help
     * @param authority the CA of an HTTPS probe
     */
    public record Probe(Port port, String path, String livePath, Optional<SecretFile> authority) {}

    /** Whether the rollout target lets the named component run now. */
    public static boolean runs(String name, RolloutTarget target) {
        return target.runs(name.equals(ETCD));
    }

    /** This program and its sidecar. */
    public Stream<Component> programs() {
        return Stream.concat(Stream.of(this), sidecar.stream());
    }

    /** Names the settings to check if the program does not start. It is empty if Hostplane has validated them all. */
    public Optional<String> advice() {
        List<String> fields =
                programs().flatMap(program -> program.unchecked.stream()).toList();
        return fields.isEmpty() ? Optional.empty() : Optional.of("Check " + String.join(", ", fields) + ".");
    }
}
