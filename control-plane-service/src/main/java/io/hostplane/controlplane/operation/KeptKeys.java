package io.hostplane.controlplane.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.controlplane.datastore.Datastore;
import io.hostplane.controlplane.datastore.ExternalEtcd;
import io.hostplane.controlplane.operation.handler.Restore;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.OperationState.EarlierData;
import io.hostplane.controlplane.secret.EncryptionConfig;
import io.hostplane.support.etcd.EtcdClient;
import java.time.Duration;
import java.util.Set;
import java.util.TreeSet;

/**
 * Before a new cluster starts on an unmanaged etcd, checks that it can read the Secrets which a deleted cluster may have left there.
 * Otherwise its API server would never become ready.
 */
record KeptKeys(HostedControlPlane controlPlane, OperationState state) {

    /** The webhook by which a deletion's clean-up blocks the creation of pods. */
    private static final String BLOCKER = "validatingwebhookconfigurations/hosted-cluster-resource-cleanup";

    private static final Duration RECHECK = Duration.ofSeconds(5);

    /** Throws a {@link Problem} until the cluster may start. */
    void require() {
        if (!needsCheck()) {
            return;
        }
        if (state.keptKeys() == EarlierData.NONE) {
            throw new Problem(Reasons.WAITING_FOR_AVAILABLE, "Looking for earlier data in the unmanaged etcd.");
        }
        if (state.keptKeys() == EarlierData.UNREADABLE) {
            throw Problem.invalid(
                    "The unmanaged etcd has Secrets under %s/ that are encrypted with a key which this cluster lacks. Name that key in spec.secretEncryption: it was the entry own.key of the earlier cluster's Secret %s. Or delete the data there, and restore a backup."
                            .formatted(
                                    ExternalEtcd.of(controlPlane).orElseThrow().prefix(),
                                    EncryptionConfig.FILE.secret()));
        }
    }

    /** Returns what is known of the earlier data by now. */
    EarlierData check(OperationContext context) {
        if (!needsCheck()) {
            return state.keptKeys();
        }
        EtcdAccess store = EtcdAccess.of(context);
        Set<String> keyNames = UnreadableSecrets.keyNames(context);
        EarlierData known = state.keptKeys();
        return new Problems()
                .attempt(() -> context.jobs()
                        .every(
                                RECHECK,
                                "kept keys " + new TreeSet<>(keyNames),
                                fence -> takeOver(store.connect(fence), store.prefix(), keyNames))
                        .orElse(known))
                .orElse(known == EarlierData.NONE ? EarlierData.NO_ANSWER : known);
    }

    private boolean needsCheck() {
        return !Datastore.of(controlPlane).isManaged()
                && state.keptKeys() != EarlierData.READABLE
                && state.releases().isEmpty()
                && !controlPlane.hasRun()
                && Restore.request(controlPlane, state).isEmpty();
    }

    private static EarlierData takeOver(EtcdClient etcd, String prefix, Set<String> keyNames) {
        UnreadableSecrets unreadable = new UnreadableSecrets(keyNames);
        etcd.scan(prefix + "secrets/", etcd.revision(), unreadable::put);
        if (unreadable.exist()) {
            return EarlierData.UNREADABLE;
        }
        etcd.delete((prefix + BLOCKER).getBytes(UTF_8));
        return EarlierData.READABLE;
    }
}
