package io.hostplane.hostedcluster.cluster.oidc;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.value.Flavour;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.Pem;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.List;

/** Where a control plane keeps the public keys of its service-account tokens. */
record KeySource(String namespace, String secret, String entry) {
    static KeySource of(HostedCluster cluster) {
        String namespace = Names.controlPlaneNamespace(cluster);
        return Flavour.of(cluster) == Flavour.KUBERNETES
                ? new KeySource(namespace, "kas-service-account-keys", "verifying.pub")
                : new KeySource(namespace, "sa-signing-key", "service-account.pub");
    }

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
