package io.hostplane.hostedcluster.nodepool.machine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.clusterapi.CapiVersion;
import io.hostplane.hostedcluster.clusterapi.ClusterApi;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.hostedcluster.resource.Identities;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Describes a pool's MachineHealthChecks. */
final class HealthChecks {
    private static final String OVERRIDE = Metadata.GROUP + "/machine-health-check-";
    private static final String START_UP = "20m0s";
    private static final String UNREADY = "8m0s";

    private HealthChecks() {}

    static String spotName(String pool) {
        return pool + "-spot";
    }

    /** Throws a {@link Problem} for an annotation that cannot be read. */
    static ExternalResource forAutoRepair(PoolInput input, ClusterApi api) {
        // Bare metal takes longer to reboot.
        String unready = input.spec().platform().type() == PlatformType.AGENT ? "16m0s" : UNREADY;
        return describe(
                input,
                api,
                input.name(),
                setting(input, "max-unhealthy", "2", Amounts::share),
                setting(input, "timeout", unready, Amounts::duration),
                setting(input, "node-startup-timeout", START_UP, Amounts::duration));
    }

    /** A cloud may take all spot machines back at once. */
    static ExternalResource forSpot(PoolInput input, ClusterApi api) {
        return describe(input, api, spotName(input.name()), TextNode.valueOf("100%"), UNREADY, START_UP);
    }

    private static ExternalResource describe(
            PoolInput input, ClusterApi api, String name, JsonNode maxUnhealthy, String unready, String startUp) {
        ExternalResource check = ExternalResource.of(api.version().healthCheck());
        ObjectNode spec = check.start(input.metadata(name)
                        .addToLabels(api.labels(input.cluster()))
                        .build())
                .put("clusterName", Identities.infraId(input.cluster()));
        spec.withObject("/selector/matchLabels").put(MachineGroup.selector(input), MachineGroup.selector(input));
        if (api.version() == CapiVersion.V1BETA1) {
            spec.put("nodeStartupTimeout", startUp).set("maxUnhealthy", maxUnhealthy);
            addUnready(spec.withArray("/unhealthyConditions")).forEach(it -> it.put("timeout", unready));
        } else {
            spec.withObject("/checks").put("nodeStartupTimeoutSeconds", Amounts.seconds(startUp));
            spec.withObject("/remediation/triggerIf").set("unhealthyLessThanOrEqualTo", maxUnhealthy);
            addUnready(spec.withArray("/checks/unhealthyNodeConditions"))
                    .forEach(it -> it.put("timeoutSeconds", Amounts.seconds(unready)));
        }
        return check;
    }

    private static List<ObjectNode> addUnready(ArrayNode conditions) {
        return Stream.of("False", "Unknown")
                .map(status -> conditions.addObject().put("type", "Ready").put("status", status))
                .toList();
    }

    private static <T> T setting(PoolInput input, String name, String otherwise, BiFunction<String, String, T> parser) {
        return parser.apply(
                "The annotation " + OVERRIDE + name,
                Stream.<HasMetadata>of(input.pool(), input.cluster())
                        .flatMap(owner -> Metadata.annotation(owner, OVERRIDE + name).stream())
                        .filter(value -> !value.isBlank())
                        .findFirst()
                        .orElse(otherwise));
    }
}
