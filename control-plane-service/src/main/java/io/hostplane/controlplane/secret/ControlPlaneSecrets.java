package io.hostplane.controlplane.secret;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.remote.Access;
import io.hostplane.controlplane.configuration.SecretFile;
import io.hostplane.pki.Sha256;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;

/**
 * Every Secret of a control plane, as stored.
 *
 * @param renewAt when the first certificate falls due, or an old key is to go
 * @param expiresAt when the first certificate expires
 * @param rotateAt when the first CA nears its end
 * @param activeKey the name of the encryption key that is to write: the spec's, or the cluster's own
 */
public record ControlPlaneSecrets(
        Map<String, Secret> byName, Instant renewAt, Instant expiresAt, Instant rotateAt, Optional<String> activeKey) {
    public String content(SecretFile file) {
        return Optional.ofNullable(byName.get(file.secret()))
                .flatMap(secret -> Secrets.text(secret, file.entry()))
                .orElseThrow(() -> new IllegalStateException("No such entry: " + file));
    }

    /** The credentials with which this service reaches the API server at that address. */
    public Access access(Endpoint apiServer) {
        return new Access(
                apiServer.url(),
                Optional.of(content(Authority.ROOT.certificate())),
                Optional.of(content(Leaf.SERVICE_NETWORK_ADMIN.certificate())),
                Optional.of(content(Leaf.SERVICE_NETWORK_ADMIN.key())),
                Optional.empty());
    }

    /** Changes exactly when the content of one of the files does. */
    public String digest(Collection<SecretFile> files) {
        return Sha256.of(files.stream().map(this::content).collect(joining("\0")));
    }

    @Override
    public String toString() {
        return byName.keySet().toString();
    }
}
