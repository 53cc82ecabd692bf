package io.hostplane.client.worker;

import static java.util.stream.Collectors.joining;

import io.hostplane.api.contract.BootstrapToken;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Sha256;
import io.hostplane.text.Shell;
import java.net.URI;
import java.time.Instant;

/** The kubeadm command with which a host joins a pool, the version that the host must install, and when the command's token expires. */
public record KubeadmJoin(String command, String kubeletVersion, String expiration) {
    public static KubeadmJoin of(PoolBootData pool) {
        pool.requireKubernetes("kubeadm");
        BootstrapToken token = pool.bootstrapToken(Instant.now());
        String version = pool.kubeletVersion();
        String pins = Pem.readCertificates(token.authority()).stream()
                .map(certificate -> " --discovery-token-ca-cert-hash sha256:"
                        + Sha256.of(certificate.getPublicKey().getEncoded()))
                .collect(joining());
        return new KubeadmJoin(
                "kubeadm join %s --token %s%s"
                        .formatted(
                                Shell.quoted(URI.create(token.server()).getAuthority()),
                                Shell.quoted(token.token()),
                                pins),
                version,
                token.expiration());
    }

    /** Leaves the token out, so that it reaches no log. */
    @Override
    public String toString() {
        return "A kubeadm join command that works until " + expiration;
    }
}
