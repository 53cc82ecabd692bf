package io.hostplane.controlplane.secret;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Safeguards;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Renewal;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Keeps a cluster's {@link Safeguards} beside its root CA, so that every backup has them. A status annotation repeats them, so
 * that a root CA which comes back from an older backup undoes no revocation.
 */
public record SafeguardStore(Applier applier, HostedControlPlane controlPlane) {
    static final String ENTRY = "safeguards.json";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String VERSION = "formatVersion";
    private static final int FORMAT_VERSION = 1;

    /** Empty before the cluster's first rollout by this release. Throws a {@link Problem} if they cannot be read. */
    public Optional<Safeguards> stored() {
        return Stream.of(
                        secret(Authority.ROOT.secret()).flatMap(root -> Secrets.text(root, ENTRY)),
                        Metadata.annotation(controlPlane, StatusAnnotations.SAFEGUARDS))
                .flatMap(Optional::stream)
                .map(this::parse)
                .reduce(Safeguards::merge);
    }

    /** The safeguards that the next rollout must have. */
    public Safeguards forRollout(boolean hasData, RolloutTarget target, Instant now) {
        Safeguards known = stored().orElseGet(() -> first(hasData, target, now));
        return secret(EncryptionConfig.FILE.secret()).isPresent() ? known.withEncryption() : known;
    }

    /** Merges these into the stored safeguards, and writes nothing if that changes none. */
    public void add(Safeguards safeguards) {
        new Rotations(applier, namespace())
                .change(
                        Authority.ROOT.secret(),
                        Map.of(ENTRY, text(stored().orElse(safeguards).merge(safeguards))));
    }

    /** Whether a kubeconfig in {@code system:masters} may have been published under the present root CA. */
    public boolean trustsPublishedMasters() {
        Instant until = Instant.ofEpochMilli(stored().orElse(Safeguards.ALL).mastersUntil());
        return secret(Authority.ROOT.secret())
                .flatMap(root -> Secrets.text(root, Authority.ROOT.certificate().entry()))
                .filter(bundle -> Pem.readCertificates(bundle).stream()
                        .anyMatch(authority -> Renewal.issuedAt(authority).isBefore(until)))
                .isPresent();
    }

    public static String text(Safeguards safeguards) {
        ObjectNode fields = JSON.valueToTree(safeguards);
        return fields.put(VERSION, FORMAT_VERSION).toString();
    }

    /**
     * The safeguards of a cluster that has none stored. A restored root CA may have nodes already, whose kubelets must be
     * checked before they are verified.
     */
    private Safeguards first(boolean hasData, RolloutTarget target, Instant now) {
        boolean restored = target.running() != RolloutTarget.Running.ALL
                && secret(Authority.ROOT.secret()).isPresent();
        return hasData || restored || secret(Leaf.ADMIN.secret()).isPresent()
                ? new Safeguards(!hasData, false, 0, now.toEpochMilli())
                : Safeguards.ALL;
    }

    private Safeguards parse(String text) {
        try {
            if (JSON.readTree(text) instanceof ObjectNode fields
                    && fields.path(VERSION).asInt() == FORMAT_VERSION) {
                return JSON.treeToValue(fields.<ObjectNode>without(VERSION), Safeguards.class);
            }
        } catch (JsonProcessingException e) {
            // The problem below reports this.
        }
        throw new Problem(
                Reasons.BLOCKED,
                "The entry %s of Secret %s/%s, or the HostedControlPlane's annotation %s, is damaged or of a later release. Copy the one to the other, or run the release that wrote them."
                        .formatted(ENTRY, namespace(), Authority.ROOT.secret(), StatusAnnotations.SAFEGUARDS));
    }

    private Optional<Secret> secret(String name) {
        return name.equals(Authority.ROOT.secret())
                ? applier.find(Secret.class, namespace(), name)
                : applier.cached(Secret.class, namespace(), name);
    }

    private String namespace() {
        return controlPlane.getMetadata().getNamespace();
    }
}
