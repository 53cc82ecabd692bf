package io.hostplane.guestconfig.openshift;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.hostplane.api.Metadata;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.Kind;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.plan.Plan;
import io.hostplane.pki.Sha256;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.springframework.util.ConcurrentLruCache;

/** The hash by which the OAuth server checks the first administrator's password. */
final class Kubeadmin {
    private static final String NAMESPACE = "kube-system";
    private static final String NAME = "kubeadmin";
    private static final String SOURCE = "kubeadmin-password";
    private static final String ANNOTATION = Metadata.GROUP + "/kubeadmin-secret-hash";
    private static final int COST = 10;
    private static final int SALT_DIGITS = 32;

    /**
     * The salt comes from the Secret's UID, which is random. So a password has one hash, in every replica and after
     * every restart, and nothing need be stored or read back from the guest.
     */
    private record Password(String secretUid, String text) {
        String hash() {
            byte[] salt = HexFormat.of().parseHex(Sha256.of(secretUid), 0, SALT_DIGITS);
            return OpenBSDBCrypt.generate("2a", text.getBytes(UTF_8), salt, COST);
        }

        @Override
        public String toString() {
            return secretUid;
        }
    }

    private final ConcurrentLruCache<Password, String> hashes = new ConcurrentLruCache<>(10_000, Password::hash);

    void plan(GuestInputs inputs, Plan plan) {
        Optional<Secret> source = inputs.controlPlaneObjects().find(Secret.class, SOURCE);
        Optional<String> hash = source.map(secret ->
                hashes.get(new Password(secret.getMetadata().getUid(), inputs.secretEntry(SOURCE, "password"))));
        hash.ifPresentOrElse(
                value -> plan.apply(JsonFields.secret(NAMESPACE, NAME, Map.of(NAME, value))),
                // Whoever wrote it: a hash without its source would keep a revoked password alive.
                () -> inputs.guest(Kind.SECRET.named(NAMESPACE, NAME))
                        .ifPresent(live -> plan.add(new Plan.DeleteUnlessManaged(live))));

        // The OAuth server restarts for a new hash. Recent payloads copy the annotation from the Secret to its pods.
        Optional<String> mark = hash.map(Sha256::of);
        source.ifPresent(secret -> annotate(plan, secret, "/metadata/annotations", mark));
        inputs.controlPlaneObjects()
                .find(Deployment.class, "oauth-openshift")
                .ifPresent(server -> annotate(plan, server, "/spec/template/metadata/annotations", mark));
    }

    private static void annotate(Plan plan, HasMetadata object, String annotations, Optional<String> mark) {
        if (!Json.tree(object).at(annotations).path(ANNOTATION).asText().equals(mark.orElse(""))) {
            ObjectNode changes = Json.object();
            changes.withObject(annotations).put(ANNOTATION, mark.orElse(null));
            plan.add(new Plan.PatchInManagementCluster(object, changes));
        }
    }
}
