package io.hostplane.cli.worker;

import static java.util.stream.Collectors.joining;

import io.hostplane.api.contract.BootstrapToken;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Sha256;
import io.hostplane.text.Shell;
import java.net.URI;
import java.time.Instant;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code hostplane join-command}. */
@Command(
        name = "join-command",
        description =
                "Prints the kubeadm command by which a host joins a pool. It holds a token, and works for an hour or two.")
public final class JoinCommand implements Runnable {
    @Mixin
    private PoolOptions options = new PoolOptions();

    @Override
    public void run() {
        options.withPool(pool -> {
            pool.requireKubernetes("kubeadm");
            BootstrapToken token = pool.bootstrapToken(Instant.now());
            String version = pool.kubeletVersion();
            String pins = Pem.readCertificates(token.authority()).stream()
                    .map(certificate -> " --discovery-token-ca-cert-hash sha256:"
                            + Sha256.of(certificate.getPublicKey().getEncoded()))
                    .collect(joining());
            System.out.println("kubeadm join %s --token %s%s"
                    .formatted(
                            Shell.quoted(URI.create(token.server()).getAuthority()),
                            Shell.quoted(token.token()),
                            pins));
            System.err.println("Install kubeadm and kubelet %s on the host first. This works until %s."
                    .formatted(version, token.expiration()));
        });
    }
}
