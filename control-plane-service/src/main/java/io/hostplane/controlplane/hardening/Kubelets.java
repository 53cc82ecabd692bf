package io.hostplane.controlplane.hardening;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.runtime.GuestApi;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Finds the nodes whose logs and exec would fail if the API server verified their kubelets. This service dials no kubelet, so it
 * goes by a node's latest request for a serving certificate. Once that is removed, after an hour, it reads the kubelet's own
 * configuration through the API server.
 */
record Kubelets(RemoteApi guest, GuestApi proxy) {
    /** At most this many nodes are named, since each may cost a time-out. */
    static final int NAMED = 20;

    private static final Kind NODE = new Kind("v1", "Node");
    private static final Kind REQUEST = new Kind("certificates.k8s.io/v1", "CertificateSigningRequest");
    private static final String NODE_USER = "system:node:";

    /** Why a node's kubelet cannot be verified. */
    enum Obstacle {
        UNSIGNED("has a request for a serving certificate that is not signed"),
        OWN_CERTIFICATE("serves a certificate of its own"),
        SILENT("does not answer");

        private final String text;

        Obstacle(String text) {
            this.text = text;
        }
    }

    record Holdout(String node, Obstacle obstacle) {
        @Override
        public String toString() {
            return node + " " + obstacle.text;
        }
    }

    private record Request(String created, boolean signed) {}

    /** Returns at most {@link #NAMED} nodes. It blocks. */
    List<Holdout> holdouts() {
        // The nodes are listed first, so that no request of theirs is missed.
        Map<String, Optional<Request>> latest = new TreeMap<>();
        guest.scan(NODE, null, node -> latest.put(node.at("/metadata/name").asText(), Optional.empty()));
        guest.select(
                REQUEST, "fieldSelector=" + RemoteApi.encode("spec.signerName=kubernetes.io/kubelet-serving"), json -> {
                    String user = json.at("/spec/username").asText();
                    Request request = new Request(
                            json.at("/metadata/creationTimestamp").asText(),
                            json.path("status").hasNonNull("certificate"));
                    if (user.startsWith(NODE_USER)) {
                        latest.computeIfPresent(
                                user.substring(NODE_USER.length()),
                                (node, known) -> known.filter(it -> it.created().compareTo(request.created()) > 0)
                                        .or(() -> Optional.of(request)));
                    }
                });
        return latest.entrySet().stream()
                .flatMap(node ->
                        obstacle(node.getKey(), node.getValue())
                                .map(obstacle -> new Holdout(node.getKey(), obstacle))
                                .stream())
                .limit(NAMED)
                .toList();
    }

    private Optional<Obstacle> obstacle(String node, Optional<Request> latest) {
        if (latest.isPresent()) {
            return latest.get().signed() ? Optional.empty() : Optional.of(Obstacle.UNSIGNED);
        }
        try {
            return obstacleIn(proxy.get("/api/v1/nodes/%s/proxy/configz".formatted(RemoteApi.encode(node))));
        } catch (Problem e) {
            return Optional.of(Obstacle.SILENT);
        }
    }

    /** A kubelet that asks the cluster for its certificate, and has no other, answers only once it has got one. */
    static Optional<Obstacle> obstacleIn(JsonNode configz) {
        JsonNode config = configz.path("kubeletconfig");
        return config.path("serverTLSBootstrap").asBoolean()
                        && config.path("tlsCertFile").asText().isEmpty()
                ? Optional.empty()
                : Optional.of(Obstacle.OWN_CERTIFICATE);
    }
}
