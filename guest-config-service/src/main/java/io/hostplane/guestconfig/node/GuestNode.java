package io.hostplane.guestconfig.node;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.value.Host;
import io.hostplane.common.remote.Kind;
import io.hostplane.guestconfig.remote.ListWatch;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.util.StringUtils;

/**
 * The cached part of a Node. Its kubelet can write all of this, except the restricted labels.
 *
 * @param given the annotation that says which labels and taints came from its pool
 * @param addresses its names and IP addresses
 */
record GuestNode(
        String name,
        Map<String, String> labels,
        String given,
        Set<Host> addresses,
        boolean ready,
        boolean withoutNetwork,
        String kubeletVersion) {
    static final Kind KIND = new Kind("v1", "Node");

    /** The limit for the labels, and for the addresses, of one Node. */
    private static final int MAX_ENTRIES = 300;

    /** Every Node of a guest. */
    record All() implements ListWatch<GuestNode> {
        @Override
        public Kind kind() {
            return KIND;
        }

        @Override
        public Optional<GuestNode> digest(ObjectNode node) {
            return Optional.of(of(node));
        }
    }

    static GuestNode of(JsonNode node) {
        return new GuestNode(
                node.at("/metadata/name").asText(),
                node.at("/metadata/labels")
                        .propertyStream()
                        .sorted(Comparator.comparing(label -> !label.getKey().startsWith(Membership.RESTRICTED)))
                        .limit(MAX_ENTRIES)
                        .collect(toMap(
                                Map.Entry::getKey, label -> label.getValue().asText())),
                StringUtils.truncate(
                        node.at("/metadata/annotations").path(Membership.GIVEN).asText(), 32 << 10),
                node.at("/status/addresses")
                        .valueStream()
                        .limit(MAX_ENTRIES)
                        .flatMap(address -> Host.parse(address.path("address").asText()).stream())
                        .collect(toSet()),
                node.at("/status/conditions")
                        .valueStream()
                        .anyMatch(condition -> condition.path("type").asText().equals("Ready")
                                && condition.path("status").asText().equals("True")),
                node.at("/status/conditions")
                        .valueStream()
                        .anyMatch(condition -> condition.path("type").asText().equals("Ready")
                                && condition.path("message").asText().contains("NetworkPluginNotReady")),
                StringUtils.truncate(node.at("/status/nodeInfo/kubeletVersion").asText(), 60));
    }
}
