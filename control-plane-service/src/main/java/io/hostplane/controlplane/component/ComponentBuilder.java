package io.hostplane.controlplane.component;

import static java.util.stream.Collectors.joining;

import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.configuration.Additions;
import io.hostplane.controlplane.configuration.ConfigFile;
import io.hostplane.controlplane.configuration.GuestConfiguration;
import io.hostplane.controlplane.configuration.SecretFile;
import io.hostplane.controlplane.secret.Authority;
import io.hostplane.controlplane.secret.Leaf;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.support.spec.Specs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Collects a component's flags. Asking for a file's path is the only way to give the component that file, so none is missing
 * from its mounts.
 */
public final class ComponentBuilder {
    /** Go collects garbage when the heap has grown by this percentage. Its default is 100. */
    private static final String SMALL_GOGC = "50";

    private final ComponentDefinition definition;
    private final String name;
    private final List<String> dependencies;
    private final Placement placement;
    private final GuestConfiguration configuration;
    private final Set<String> flags = new HashSet<>();
    private final Set<String> extended = new HashSet<>();
    private final SortedMap<String, String> environment = new TreeMap<>();
    private final List<String> unchecked = new ArrayList<>();
    private final List<String> arguments = new ArrayList<>();
    private final Set<SecretFile> files = new LinkedHashSet<>();

    private Optional<Component> sidecar = Optional.empty();

    ComponentBuilder(
            ComponentDefinition definition, List<String> dependencies, Settings settings, Placement placement) {
        this.configuration = settings.configuration();
        this.definition = definition;
        this.name = definition.name();
        this.dependencies = dependencies;
        this.placement = placement;
        if (Specs.valid(settings.options()::isSmall)) {
            environment.put("GOGC", SMALL_GOGC);
        }
    }

    ComponentBuilder flag(String flag, Object value) {
        flags.add(flag);
        arguments.add(argument(flag, value));
        return this;
    }

    /** Sets a default, which the user's arguments may override. */
    ComponentBuilder flagUnlessAdded(String flag, Object value) {
        return configuration.additionsTo(name).arguments().stream()
                        .anyMatch(added -> added.flag().equals(flag))
                ? this
                : flag(flag, value);
    }

    /** Sets a comma-separated list, to which the user's arguments may add entries. */
    ComponentBuilder list(String flag, String... ours) {
        extended.add(flag);
        return flag(
                flag,
                commaSeparated(Stream.concat(Stream.of(ours), addedEntries(flag))
                        .distinct()
                        .toList()));
    }

    /** Refuses these entries in a list of the user's, since they would switch off what Hostplane relies on. */
    ComponentBuilder refusing(String flag, String... entries) {
        addedEntries(flag).filter(Set.of(entries)::contains).findFirst().ifPresent(entry -> {
            throw Problem.invalid(
                    "%s.arguments has %s in --%s, which switches off what the cluster relies on. Remove that entry."
                            .formatted(Additions.field(name), entry, flag));
        });
        return this;
    }

    ComponentBuilder file(String flag, SecretFile file) {
        return flag(flag, pathOf(file));
    }

    ComponentBuilder file(String flag, ConfigFile file) {
        return flag(flag, pathOf(file));
    }

    String pathOf(SecretFile file) {
        files.add(file);
        return placement.path(name, file);
    }

    String pathOf(ConfigFile file) {
        return pathOf(new SecretFile(file.secret(), file.entry()));
    }

    ComponentBuilder variable(String variable, String value) {
        environment.put(variable, value);
        return this;
    }

    /** Notes a field that only the program can validate, so that a failure to start can point to it. */
    ComponentBuilder unchecked(String field) {
        unchecked.add(field);
        return this;
    }

    /** Sets the flags that every Kubernetes program takes: feature gates, HTTPS serving and client authentication. */
    ComponentBuilder serving(Port port, Leaf certificate) {
        if (!configuration.featureGates().isEmpty()) {
            flag(
                            "feature-gates",
                            commaSeparated(
                                    List.copyOf(configuration.featureGates().entrySet())))
                    .unchecked("spec.configuration.featureGate");
        }
        if (!configuration.tls().cipherSuites().isEmpty()) {
            flag("tls-cipher-suites", commaSeparated(configuration.tls().cipherSuites()));
        }
        return flag("bind-address", placement.listensOn(port).host())
                .flag("secure-port", placement.listensOn(port).port())
                .file("tls-cert-file", certificate.certificate())
                .file("tls-private-key-file", certificate.key())
                .flag("tls-min-version", configuration.tls().minVersion())
                .flag("profiling", false)
                .file("client-ca-file", Authority.ROOT.certificate())
                .file("requestheader-client-ca-file", Authority.FRONT_PROXY.certificate())
                .flag("requestheader-allowed-names", KubeApiServer.FRONT_PROXY_NAME)
                .flag("requestheader-username-headers", "X-Remote-User")
                .flag("requestheader-group-headers", "X-Remote-Group")
                .flag("requestheader-extra-headers-prefix", "X-Remote-Extra-");
    }

    /** Sets the flags with which a controller connects to the API server under its own identity. */
    ComponentBuilder controller(Leaf identity) {
        return file("kubeconfig", identity.kubeconfig())
                .file("authentication-kubeconfig", identity.kubeconfig())
                .file("authorization-kubeconfig", identity.kubeconfig())
                // serving() gives the CAs as files. Looking them up would race with a new API server, which publishes
                // them late.
                .flag("authentication-skip-lookup", true)
                .flag("leader-elect", placement.replicas(name) > 1);
    }

    ComponentBuilder sidecar(Component component) {
        sidecar = Optional.of(component);
        return this;
    }

    Component build(Component.Probe probe) {
        Additions additions = configuration.additionsTo(name);
        List<String> added = additions.arguments().stream()
                .filter(argument -> !(argument instanceof Additions.Text && extended.contains(argument.flag())))
                .map(this::added)
                .toList();
        additions.files().forEach(this::pathOf);
        if (!additions.arguments().isEmpty()) {
            unchecked(Additions.field(name) + ".arguments");
        }
        return new Component(
                name,
                List.copyOf(arguments),
                added,
                Collections.unmodifiableSortedMap(environment),
                Collections.unmodifiableSet(files),
                probe,
                dependencies,
                sidecar,
                List.copyOf(unchecked));
    }

    private Stream<String> addedEntries(String flag) {
        return configuration.additionsTo(name).arguments().stream()
                .filter(argument -> argument.flag().equals(flag))
                .flatMap(argument -> argument instanceof Additions.Text text
                        ? Stream.of(text.value().split(",", -1))
                        : Stream.empty())
                .map(String::strip)
                .filter(entry -> !entry.isEmpty());
    }

    private String added(Additions.Argument argument) {
        String flag = argument.flag();
        Optional<String> advice = Stream.concat(Stream.of(OwnedFlags.HELP), definition.ownedFlags().stream())
                .filter(owned -> owned.names().matcher(flag).matches())
                .map(OwnedFlags::advice)
                .findFirst();
        if (advice.isPresent() || flags.contains(flag)) {
            throw Problem.invalid("%s.arguments has --%s, which Hostplane owns. %s."
                    .formatted(Additions.field(name), flag, advice.orElse(OwnedFlags.REMOVE)));
        }
        return argument(
                flag,
                argument instanceof Additions.PathOf path ? pathOf(path.file()) : ((Additions.Text) argument).value());
    }

    /** Flag and value are one argument, so that no value is ever read as a flag. */
    private static String argument(String flag, Object value) {
        return "--" + flag + "=" + value;
    }

    static Component.Probe https(Port port, String path, String livePath) {
        return new Component.Probe(port, path, livePath, Optional.of(Authority.ROOT.certificate()));
    }

    static String commaSeparated(List<?> values) {
        return values.stream().map(Object::toString).collect(joining(","));
    }
}
