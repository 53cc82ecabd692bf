package io.hostplane.hostedcluster.cluster.oidc;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.Pem;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.List;

/** Where a control plane keeps the public keys of its service-account tokens. */
public record KeySource(String namespace, String secret, String entry) {
    ResourceID id() {
        return new ResourceID(secret, namespace);
    }

    List<JsonWebKey> read(Secret source) {
        try {
            return Pem.readPublicKeys(Secrets.text(source, entry).orElse("")).stream()
                    .map(JsonWebKey::of)
                    .toList();
        } catch (IllegalArgumentException e) {
            throw Problem.invalid("The entry '%s' of %s %s. Restore the control plane's public keys there."
                    .formatted(entry, Metadata.describe(source), e.getMessage()));
        }
    }
}
