package io.hostplane.hostedcluster.addon.scheduling.sizing;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.scheduling.SizeClass;
import io.hostplane.api.value.GoDuration;
import io.hostplane.common.status.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A size's effects, as the annotations that a user could have set on the HostedCluster. */
public final class SizeEffects {
    private static final String WORD = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
    private static final int MAX_NAME_LENGTH = 63;

    private final String field;
    private final Map<String, String> annotations = new TreeMap<>();

    private SizeEffects(SizeClass size) {
        this.field = "The size '%s' has effects.".formatted(size.name());
    }

    /** Throws a {@link Problem} if an effect is invalid as an annotation. */
    public static Map<String, String> of(SizeClass size) {
        SizeEffects effects = new SizeEffects(size);
        Optional.ofNullable(size.effects()).ifPresent(effects::read);
        return effects.annotations;
    }

    private void read(SizeClass.Effects effects) {
        put(ControlPlaneOptions.MEMORY_LIMIT, effects.kasGoMemLimit());
        put(ControlPlaneOptions.MAX_REQUESTS, effects.maximumRequestsInflight());
        put(ControlPlaneOptions.MAX_MUTATING_REQUESTS, effects.maximumMutatingRequestsInflight());
        put(ControlPlaneOptions.Priority.CONTROL_PLANE.annotation(), effects.controlPlanePriorityClassName());
        put(ControlPlaneOptions.Priority.ETCD.annotation(), effects.etcdPriorityClassName());
        put(ControlPlaneOptions.Priority.API_CRITICAL.annotation(), effects.apiCriticalPriorityClassName());
        Optional.ofNullable(effects.machineHealthCheckTimeout()).ifPresent(timeout -> {
            Sizes.duration(field + "machineHealthCheckTimeout, which", timeout);
            put(Metadata.GROUP + "/machine-health-check-timeout", GoDuration.reprint(timeout));
        });
        List<SizeClass.Request> requests = requireNonNullElse(effects.resourceRequests(), List.of());
        requests.forEach(this::read);

        ControlPlaneOptions options = new ControlPlaneOptions(annotations);
        try {
            options.memoryLimit();
            options.requestLimit(ControlPlaneOptions.MAX_REQUESTS);
            options.requestLimit(ControlPlaneOptions.MAX_MUTATING_REQUESTS);
            Stream.of(ControlPlaneOptions.Priority.values()).forEach(options::priorityClass);
            requests.forEach(request -> options.requests(request.deploymentName(), request.containerName()));
        } catch (IllegalArgumentException e) {
            throw Sizes.invalid(field + " No cluster would take them. " + e.getMessage());
        }
    }

    private void read(SizeClass.Request request) {
        String container = request.deploymentName() + "." + request.containerName();
        if (container.length() > MAX_NAME_LENGTH || !container.matches(WORD + "\\." + WORD)) {
            throw Sizes.invalid(
                    "%sresourceRequests for '%s'. Name a workload and its container, in %d characters in all."
                            .formatted(field, container, MAX_NAME_LENGTH));
        }
        put(
                ControlPlaneOptions.REQUEST_OVERRIDE + container,
                Stream.concat(
                                Stream.ofNullable(request.memory()).map(memory -> "memory=" + memory),
                                Stream.ofNullable(request.cpu()).map(cpu -> "cpu=" + cpu))
                        .collect(joining(",")));
    }

    private void put(String annotation, @Nullable Object value) {
        if (value != null && !value.toString().isBlank()) {
            annotations.put(annotation, value.toString().strip());
        }
    }
}
