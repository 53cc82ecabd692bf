package io.hostplane.controlplane.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.BootstrapToken;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.controlplane.operation.handler.Effect;
import io.hostplane.controlplane.secret.Rotations;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Renewal;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells which Nodes have followed a new CA: those that have joined with a token made after it, and got a certificate of it.
 * A kubelet that merely renews its certificate still trusts the old CA alone. CertificateSigningRequests are removed after an hour, so what
 * they show is noted on the Node, in a label that no kubelet can set.
 */
record NodeCaProgress(RemoteApi guest, X509Certificate root) {
    private static final String LABEL = "node-restriction.kubernetes.io/hostplane-ca";
    private static final Kind NODE = new Kind("v1", "Node");
    private static final Kind REQUEST = new Kind("certificates.k8s.io/v1", "CertificateSigningRequest");
    private static final Pattern TOKEN_USER = Pattern.compile("system:bootstrap:([a-z0-9]{6})");
    private static final Pattern NODE_SUBJECT = Pattern.compile("(?:.*,)?CN=system:node:([-.a-z0-9]+)(?:,.*)?");

    List<Effect.OutdatedNode> remaining() {
        String id = Rotations.id(root);
        Set<String> joined = new HashSet<>();
        guest.select(
                REQUEST,
                "fieldSelector=" + RemoteApi.encode("spec.signerName=kubernetes.io/kube-apiserver-client-kubelet"),
                request -> {
                    Optional<String> node = nodeOf(request);
                    if (node.isPresent() && isByNewToken(request)) {
                        joined.add(node.get());
                    }
                });
        List<Effect.OutdatedNode> remaining = new ArrayList<>();
        guest.select(NODE, "labelSelector=" + RemoteApi.encode(LABEL + "!=" + id), node -> {
            String name = node.at("/metadata/name").asText();
            if (!joined.contains(name) || !mark(node, id)) {
                remaining.add(new Effect.OutdatedNode(
                        name,
                        node.at("/metadata/labels").path(BootNames.NODE_POOL).asText()));
            }
        });
        return remaining;
    }

    private boolean mark(JsonNode node, String id) {
        ObjectNode changes = JsonNodeFactory.instance.objectNode();
        changes.withObject("/metadata/labels").put(LABEL, id);
        return ChangedMeanwhile.unless(() -> guest.patch(node, changes));
    }

    private Optional<String> nodeOf(JsonNode request) {
        try {
            X509Certificate issued = Pem.readCertificates(new String(
                            Base64.getDecoder()
                                    .decode(request.at("/status/certificate").asText()),
                            UTF_8))
                    .get(0);
            Matcher subject =
                    NODE_SUBJECT.matcher(issued.getSubjectX500Principal().getName());
            return subject.matches() && Renewal.isSignedBy(issued, root)
                    ? Optional.of(subject.group(1))
                    : Optional.empty();
        } catch (IllegalArgumentException e) {
            // The request has no certificate yet.
            return Optional.empty();
        }
    }

    /** kubeadm's users often delete a token after its use, so one that is gone gets the benefit of the doubt. */
    private boolean isByNewToken(JsonNode request) {
        Matcher user = TOKEN_USER.matcher(request.at("/spec/username").asText());
        return user.matches()
                && guest.get(Kind.SECRET.named("kube-system", "bootstrap-token-" + user.group(1)))
                        // A token that names one CA was renewed before guest-config-service had seen the new one.
                        .map(token -> !token.at("/metadata/annotations")
                                        .path(BootstrapToken.AUTHORITIES)
                                        .asText()
                                        .equals("1")
                                && !Instant.parse(token.at("/metadata/creationTimestamp")
                                                .asText())
                                        .isBefore(Renewal.issuedAt(root)))
                        .orElse(true);
    }
}
