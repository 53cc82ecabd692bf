package io.hostplane.controlplane.secret;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.common.apply.Secrets;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * Every Secret of a control plane, as stored.
 *
 * @param renewAt when the first certificate falls due
 */
public record ControlPlaneSecrets(Map<String, Secret> byName, Instant renewAt) {
    public String content(SecretFile file) {
        return Optional.ofNullable(byName.get(file.secret()))
                .flatMap(secret -> Secrets.text(secret, file.entry()))
                .orElseThrow(() -> new IllegalStateException("No such entry: " + file));
    }

    @Override
    public String toString() {
        return byName.keySet().toString();
    }
}
