package io.hostplane.controlplane.pod;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Probe;
import io.fabric8.kubernetes.api.model.ProbeBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.SecurityContext;
import io.fabric8.kubernetes.api.model.SecurityContextBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.ComponentDefinition;
import io.hostplane.controlplane.component.Components;
import io.hostplane.controlplane.configuration.Additions;
import io.hostplane.support.spec.Specs;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A program as a container. */
record Containers(PodSettings settings) {
    static final String DATA_VOLUME = "data";
    static final String SOCKET_VOLUME = "tunnel-socket";

    private static final int STARTUP_SECONDS = 600;

    /** The first argument names the workload: the program itself, or the one that it runs beside. */
    Container of(String workload, Component program, List<VolumeMount> sharedMounts) {
        Component.Probe probe = program.probe();
        Additions additions = settings.configuration().additionsTo(program.name());
        return new ContainerBuilder()
                .withName(program.name())
                .withImage(settings.images().of(program.name()))
                .withCommand(Components.named(program.name()).command())
                .withArgs(arguments(program))
                .withEnv(program.environment().entrySet().stream()
                        .map(variable -> new EnvVar(variable.getKey(), literal(variable.getValue()), null))
                        .toList())
                .addNewVolumeMount()
                .withName(program.name())
                .withMountPath(PodPlacement.FILES)
                .withReadOnly(true)
                .endVolumeMount()
                .addAllToVolumeMounts(sharedMounts)
                // Only the startup probe runs every second, so that a running pod costs little.
                .withStartupProbe(probe(probe, probe.path(), 1, STARTUP_SECONDS))
                .withReadinessProbe(probe(probe, probe.path(), 5, 3))
                .withLivenessProbe(probe(probe, probe.livePath(), 10, 8))
                .withNewResources()
                .addToRequests(usualRequests(program.name()))
                .addToRequests(additions.requests())
                .addToLimits(additions.limits())
                .addToRequests(Specs.valid(() -> settings.options().requests(workload, program.name())))
                .endResources()
                .withSecurityContext(securityContext(program.name()))
                .withTerminationMessagePolicy("FallbackToLogsOnError")
                .build();
    }

    static SecurityContext securityContext(String program) {
        return new SecurityContextBuilder()
                .withAllowPrivilegeEscalation(false)
                .withReadOnlyRootFilesystem(true)
                .withNewCapabilities()
                .withDrop("ALL")
                .withAdd(Components.named(program).capabilities())
                .endCapabilities()
                .build();
    }

    /** Escapes variable references. Only etcd's own arguments use variables, and those hold no text from the user. */
    private static List<String> arguments(Component program) {
        Stream<String> own = program.arguments().stream();
        return Stream.concat(
                        program.name().equals(Component.ETCD) ? own : own.map(Containers::literal),
                        program.addedArguments().stream().map(Containers::literal))
                .toList();
    }

    /** The kubelet expands {@code $(NAME)}. */
    private static String literal(String text) {
        return text.replace("$", "$$");
    }

    private static Probe probe(Component.Probe probe, String path, int period, int failures) {
        return new ProbeBuilder()
                .withNewHttpGet()
                .withScheme(probe.authority().isPresent() ? "HTTPS" : "HTTP")
                .withNewPort(probe.port().inPod())
                .withPath(path)
                .endHttpGet()
                .withPeriodSeconds(period)
                .withTimeoutSeconds(5)
                .withFailureThreshold(failures)
                .build();
    }

    private static Map<String, Quantity> usualRequests(String program) {
        ComponentDefinition.Requests requests = Components.named(program).requests();
        return Map.of("cpu", new Quantity(requests.cpu()), "memory", new Quantity(requests.memory()));
    }
}
