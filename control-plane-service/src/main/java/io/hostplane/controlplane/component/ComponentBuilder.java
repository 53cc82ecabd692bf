package io.hostplane.controlplane.component;

import static java.util.stream.Collectors.joining;

import io.hostplane.controlplane.secret.Authority;
import io.hostplane.controlplane.secret.Leaf;
import io.hostplane.controlplane.secret.SecretFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Collects a component's flags. A file gets into a component by a flag that names it, and in no other way. */
final class ComponentBuilder {
    private final String name;
    private final Placement placement;
    private final List<String> arguments = new ArrayList<>();
    private final Set<SecretFile> files = new LinkedHashSet<>();
    private final List<String> after = new ArrayList<>();
    private Optional<Component> sidecar = Optional.empty();

    ComponentBuilder(String name, Placement placement) {
        this.name = name;
        this.placement = placement;
    }

    /** Flag and value are one argument, so that no value is ever read as a flag. */
    ComponentBuilder flag(String flag, Object value) {
        arguments.add("--" + flag + "=" + value);
        return this;
    }

    ComponentBuilder file(String flag, SecretFile file) {
        files.add(file);
        return flag(flag, placement.path(name, file));
    }

    /** What every Kubernetes program takes to serve HTTPS and to know its callers. */
    ComponentBuilder serving(Port port, Leaf certificate) {
        return flag("bind-address", placement.listensOn(port).host())
                .flag("secure-port", placement.listensOn(port).port())
                .file("tls-cert-file", certificate.certificate())
                .file("tls-private-key-file", certificate.key())
                .flag("tls-min-version", "VersionTLS12")
                .flag("profiling", false)
                .file("client-ca-file", Authority.ROOT.certificate())
                .file("requestheader-client-ca-file", Authority.FRONT_PROXY.certificate())
                .flag("requestheader-allowed-names", Leaf.FRONT_PROXY_NAME)
                .flag("requestheader-username-headers", "X-Remote-User")
                .flag("requestheader-group-headers", "X-Remote-Group")
                .flag("requestheader-extra-headers-prefix", "X-Remote-Extra-");
    }

    /** What a controller takes to work on the API server under an identity of its own. */
    ComponentBuilder controller(Leaf identity) {
        return after(Component.API_SERVER)
                .file("kubeconfig", identity.kubeconfig())
                .file("authentication-kubeconfig", identity.kubeconfig())
                .file("authorization-kubeconfig", identity.kubeconfig())
                // The CAs are given above. Looking them up races with a new API server, which publishes them late.
                .flag("authentication-skip-lookup", true)
                .flag("leader-elect", placement.replicas(name) > 1);
    }

    ComponentBuilder after(String component) {
        after.add(component);
        return this;
    }

    ComponentBuilder sidecar(Component component) {
        sidecar = Optional.of(component);
        return this;
    }

    Component build(Component.Probe probe) {
        return new Component(
                name, List.copyOf(arguments), Collections.unmodifiableSet(files), probe, List.copyOf(after), sidecar);
    }

    static Component.Probe https(Port port, String path, String livePath) {
        return new Component.Probe(port, path, livePath, Optional.of(Authority.ROOT.certificate()));
    }

    static String commaSeparated(List<?> values) {
        return values.stream().map(Object::toString).collect(joining(","));
    }
}
