package io.hostplane.guestconfig.node;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NodeLimitsTest {
    @Test
    void whatIsKeptOfANode() {
        ObjectNode node = JsonNodeFactory.instance.objectNode();
        for (int i = 0; i < 301; i++) {
            node.withObject("/metadata/labels").put("label-" + i, "");
            node.withArray("/status/addresses").addObject().put("address", "host-" + i);
        }

        assertThat(GuestNode.of(node).labels()).hasSize(300);
        assertThat(GuestNode.of(node).addresses()).hasSize(300);
    }

    @Test
    void aCertificateRequest() {
        byte[] pem = Base64.getDecoder().decode(Requests.of("CN=system:node:a"));
        IntFunction<NodeRequest> padded = bytes -> {
            byte[] text = Arrays.copyOf(pem, bytes);
            Arrays.fill(text, pem.length, bytes, (byte) '\n');
            ObjectNode request = JsonNodeFactory.instance.objectNode();
            request.putObject("spec")
                    .put("signerName", "kubernetes.io/kubelet-serving")
                    .put("request", Base64.getEncoder().encodeToString(text));
            return NodeRequest.of(request).orElseThrow();
        };

        assertThat(padded.apply(12 << 10).node()).contains("a");
        assertThat(padded.apply((12 << 10) + 1).node()).isEmpty();
    }

    @Test
    void theVersionsOfAPool() {
        List<GuestNode> nodes = IntStream.rangeClosed(0, 100)
                .mapToObj(
                        patch -> new GuestNode("node-" + patch, Map.of(), "", Set.of(), true, false, "v1.34." + patch))
                .toList();

        assertThat(Membership.count(nodes.subList(0, 100))).hasSize(100);
        assertThat(Membership.count(nodes)).hasSize(100);
    }
}
