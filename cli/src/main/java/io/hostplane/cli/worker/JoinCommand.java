package io.hostplane.cli.worker;

import io.hostplane.client.worker.KubeadmJoin;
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
            KubeadmJoin join = KubeadmJoin.of(pool);
            System.out.println(join.command());
            System.err.println("Install kubeadm and kubelet %s on the host first. This works until %s."
                    .formatted(join.kubeletVersion(), join.expiration()));
        });
    }
}
