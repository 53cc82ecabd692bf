package io.hostplane.guestconfig.node;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.value.Host;
import io.hostplane.common.remote.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServingCertificatesTest {
    private static final List<GuestNode> NODES = List.of(
            node(
                    "a",
                    true,
                    "a",
                    "192.0.2.1",
                    "fd00::a",
                    "192.0.2.2",
                    "192.0.2.3",
                    "api.example.test",
                    "kubernetes.default.svc",
                    "c"),
            node("b", true, "192.0.2.2"),
            node("c", false, "192.0.2.3"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
a | O=system:nodes,CN=system:node:a                  | A 192.0.2.1 fd00:0::a  | approved
a | O=system:nodes,CN=system:node:a                  | 192.0.2.3              | approved
b | O=system:nodes,CN=system:node:a                  | a                      | not a node's request for itself
a | O=system:nodes,O=system:masters,CN=system:node:a | a                      | not a node's request for itself
a | O=system:nodes,CN=system:node:a,CN=admin         | a                      | not a node's request for itself
a | O=system:nodes,OU=more,CN=system:node:a          | a                      | something other than
a | O=system:nodes,CN=system:node:a                  | a root@example.test    | something other than
d | O=system:nodes,CN=system:node:d                  | d                      | no such Node
a | O=system:nodes,CN=system:node:a                  | a 192.0.2.9            | 192.0.2.9 is not among
a | O=system:nodes,CN=system:node:a                  | *.example.test         | is not among
a | O=system:nodes,CN=system:node:a                  | 192.0.2.2              | also that of the Node b
a | O=system:nodes,CN=system:node:a                  | c                      | also that of the Node c
a | O=system:nodes,CN=system:node:a                  | API.example.test       | is the API server's
a | O=system:nodes,CN=system:node:a                  | kubernetes.default.svc | is the API server's
""")
    void onlyANodesOwnNamesAreApproved(String asker, String subject, String hosts, String outcome) {
        ObjectNode request = Json.object();
        ObjectNode spec = request.putObject("spec")
                .put("signerName", "kubernetes.io/kubelet-serving")
                .put("username", "system:node:" + asker)
                .put("request", Requests.of(subject, hosts.split(" ", -1)));
        spec.putArray("groups").add("system:nodes");
        spec.putArray("usages").add("digital signature").add("server auth");

        assertThat(ServingCertificates.objection(
                                NodeRequest.of(request).orElseThrow(),
                                NODES,
                                Host.parse("api.example.test").orElseThrow()::equals)
                        .orElse("approved"))
                .contains(outcome);
    }

    private static GuestNode node(String name, boolean ready, String... addresses) {
        return new GuestNode(
                name,
                Map.of(),
                "",
                Stream.of(addresses).map(text -> Host.parse(text).orElseThrow()).collect(toSet()),
                ready,
                false,
                "v1.34.3");
    }
}
