package io.hostplane.bmac.spoke;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.Reasons;
import io.hostplane.bmac.resource.MetadataKeys;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.common.status.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** One round of a drain: cordons the node and evicts its pods. The result is whether there was none left to evict. */
public record Drain(String node) implements SpokeTask<Boolean> {
    /** The reason of the {@link Problem} for pods that may not leave yet. */
    public static final String HELD = "DisruptionBudget";

    static final Kind NODE = new Kind("v1", "Node");

    /** No kubelet will confirm a pod's end on a node that does not report. */
    private static final Duration PATIENCE_WITH_SILENT_NODE = Duration.ofMinutes(5);

    private static final int PODS_NAMED = 5;

    @Override
    public Boolean run(RemoteApi spoke) {
        ObjectNode live = spoke.get(NODE.named(node))
                .orElseThrow(() -> new Problem(
                        Reasons.NOT_FOUND,
                        "It has no Node %s. If it is gone for good, set the host's annotation %s to 0s."
                                .formatted(node, MetadataKeys.DRAIN_TIMEOUT)));
        if (!live.at("/spec/unschedulable").asBoolean()) {
            spoke.patch(live, Json.object().set("spec", Json.object().put("unschedulable", true)));
        }
        boolean silent = live.at("/status/conditions")
                .valueStream()
                .anyMatch(condition -> condition.path("type").asText().equals("Ready")
                        && condition.path("status").asText().equals("Unknown"));
        AtomicBoolean empty = new AtomicBoolean(true);
        List<String> held = new ArrayList<>();
        spoke.select(Kind.POD, "fieldSelector=" + RemoteApi.encode("spec.nodeName=" + node), pod -> {
            if (mustLeave(pod, silent, Instant.now())) {
                empty.set(false);
                if (!pod.path("metadata").has("deletionTimestamp") && !spoke.evict(pod) && held.size() < PODS_NAMED) {
                    held.add(ObjectName.of(pod).key());
                }
            }
        });
        if (!held.isEmpty()) {
            throw new Problem(
                    HELD,
                    "A PodDisruptionBudget keeps %s on the node. Make room on other nodes, or set the host's annotation %s."
                            .formatted(String.join(", ", held), MetadataKeys.DRAIN_TIMEOUT));
        }
        return empty.get();
    }

    /** DaemonSet pods and static pods are not evicted, since they would come back at once. */
    static boolean mustLeave(JsonNode pod, boolean nodeIsSilent, Instant now) {
        JsonNode metadata = pod.path("metadata");
        boolean ofDaemonSet = metadata.path("ownerReferences")
                .valueStream()
                .anyMatch(owner -> owner.path("controller").asBoolean()
                        && owner.path("kind").asText().equals("DaemonSet"));
        boolean givenUp = nodeIsSilent
                && metadata.has("deletionTimestamp")
                && Instant.parse(metadata.path("deletionTimestamp").asText())
                        .plus(PATIENCE_WITH_SILENT_NODE)
                        .isBefore(now);
        return !ofDaemonSet && !givenUp && !metadata.path("annotations").has("kubernetes.io/config.mirror");
    }
}
