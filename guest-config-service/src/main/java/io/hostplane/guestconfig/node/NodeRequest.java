package io.hostplane.guestconfig.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.contract.BootstrapToken;
import io.hostplane.common.remote.Kind;
import io.hostplane.guestconfig.remote.ListWatch;
import io.hostplane.pki.CertificateRequest;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.util.StringUtils;

/**
 * A CertificateSigningRequest of one of two sorts: an undecided request for a kubelet's serving certificate, or an
 * approved request by which a node joined with a pool's token.
 *
 * @param pool the pool whose token was used, or empty for a serving certificate
 * @param asked the parsed request, or empty if it cannot be read
 * @param objection the reason for not approving it that its annotation gives
 */
record NodeRequest(
        String name,
        String uid,
        String created,
        String user,
        boolean byNode,
        Set<String> usages,
        Optional<String> pool,
        Optional<CertificateRequest> asked,
        String objection) {
    static final Kind KIND = new Kind("certificates.k8s.io/v1", "CertificateSigningRequest");
    static final String NODE_USER = "system:node:";
    static final String NODES = "system:nodes";

    /** A kubelet's request is smaller than 2 KiB. */
    private static final int MAX_LENGTH = 16 << 10;

    /** Every such request of a guest. */
    record All() implements ListWatch<NodeRequest> {
        @Override
        public Kind kind() {
            return KIND;
        }

        @Override
        public Optional<NodeRequest> digest(ObjectNode request) {
            return of(request);
        }
    }

    static Optional<NodeRequest> of(JsonNode request) {
        JsonNode spec = request.path("spec");
        Set<String> groups = texts(spec.path("groups"));
        List<String> decisions = request.at("/status/conditions").findValuesAsText("type");
        Optional<String> pool = groups.stream()
                .flatMap(group -> BootstrapToken.poolOfGroup(group).stream())
                .sorted()
                .findFirst();
        boolean serving =
                spec.path("signerName").asText().equals("kubernetes.io/kubelet-serving") && decisions.isEmpty();
        boolean joining = spec.path("signerName").asText().equals("kubernetes.io/kube-apiserver-client-kubelet")
                && decisions.contains("Approved")
                && pool.isPresent();
        if (!serving && !joining) {
            return Optional.empty();
        }
        JsonNode metadata = request.path("metadata");
        return Optional.of(new NodeRequest(
                metadata.path("name").asText(),
                metadata.path("uid").asText(),
                metadata.path("creationTimestamp").asText(),
                spec.path("username").asText(),
                groups.contains(NODES),
                texts(spec.path("usages")),
                joining ? pool : Optional.empty(),
                read(spec.path("request").asText()),
                StringUtils.truncate(
                        metadata.path("annotations")
                                .path(ServingCertificates.OBJECTION)
                                .asText(),
                        1000)));
    }

    /** The node that its subject names. */
    Optional<String> node() {
        return asked.map(CertificateRequest::commonNames)
                .filter(names -> names.size() == 1 && names.get(0).startsWith(NODE_USER))
                .map(names -> names.get(0).substring(NODE_USER.length()));
    }

    private static Optional<CertificateRequest> read(String base64) {
        try {
            return base64.length() > MAX_LENGTH
                    ? Optional.empty()
                    : Optional.of(CertificateRequest.read(
                            new String(Base64.getDecoder().decode(base64), UTF_8)));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static Set<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).collect(toSet());
    }
}
