package io.hostplane.controlplane.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.controlplane.datastore.ExternalEtcd;
import io.hostplane.controlplane.secret.EncryptionConfig;
import io.hostplane.support.etcd.EtcdClient;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Before a new cluster starts on an unmanaged etcd, looks at the keys that a deleted one may have left under its prefix. */
record KeptKeys(HostedControlPlane controlPlane, OperationState ledger) {

    /** The webhook by which a deletion's clean-up blocks the creation of pods. */
    private static final String BLOCKER = "validatingwebhookconfigurations/hosted-cluster-resource-cleanup";

    private static final Duration RECHECK = Duration.ofSeconds(5);

    /** Part of the ledger's stored format. */
    enum Finding {
        NONE,
        /** A cluster needs no gateway of etcd's to run, so it starts. Unreadable Secrets would keep its API server from becoming ready. */
        NO_ANSWER,
        READABLE,
        UNREADABLE
    }

    /** Throws a {@link Problem} until the cluster may start. */
    void require() {
        if (!matter()) {
            return;
        }
        if (ledger.keptKeys == Finding.NONE) {
            throw new Problem(Reasons.WAITING_FOR_AVAILABLE, "Looking for earlier data in the unmanaged etcd.");
        }
        if (ledger.keptKeys == Finding.UNREADABLE) {
            throw Problem.invalid(
                    "The unmanaged etcd has Secrets under %s/ that are encrypted with a key which this cluster lacks. Name that key in spec.secretEncryption: it was the entry own.key of the earlier cluster's Secret %s. Or delete the data there, and restore a backup."
                            .formatted(
                                    ExternalEtcd.of(controlPlane).orElseThrow().prefix(),
                                    EncryptionConfig.FILE.secret()));
        }
    }

    void look(OperationContext turn) {
        if (!matter()) {
            return;
        }
        Store store = Store.of(turn);
        Set<String> keyNames = UnreadableSecrets.keyNames(turn);
        Optional<Finding> found = new Problems()
                .attempt(() -> turn.jobs()
                        .every(
                                RECHECK,
                                "kept keys " + new TreeSet<>(keyNames),
                                fence -> takeOver(store.connect(fence), store.prefix(), keyNames)))
                .orElse(Optional.of(Finding.NO_ANSWER).filter(unused -> ledger.keptKeys == Finding.NONE));
        found.ifPresent(finding -> ledger.keptKeys = finding);
    }

    private boolean matter() {
        return controlPlane.getSpec().etcd().unmanaged() != null
                && ledger.keptKeys != Finding.READABLE
                && ledger.releases().isEmpty()
                && !controlPlane.hasRun()
                && Restore.request(controlPlane, ledger).isEmpty();
    }

    private static Finding takeOver(EtcdClient etcd, String prefix, Set<String> keyNames) {
        UnreadableSecrets unreadable = new UnreadableSecrets(keyNames);
        etcd.scan(prefix + "secrets/", etcd.revision(), unreadable::put);
        if (unreadable.exist()) {
            return Finding.UNREADABLE;
        }
        etcd.delete((prefix + BLOCKER).getBytes(UTF_8));
        return Finding.READABLE;
    }
}
