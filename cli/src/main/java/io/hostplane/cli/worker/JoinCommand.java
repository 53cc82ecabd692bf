package io.hostplane.cli.worker;

import io.hostplane.client.worker.KubeadmJoin;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "join-command",
        description = {
            "Prints the kubeadm command with which a host joins a node pool.",
            "The printed command contains a bootstrap token, and works for an hour or two."
        },
        footer = "  hostplane join-command workers")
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
