package io.hostplane.controlplane.operation.handler;

import io.hostplane.controlplane.backup.BackupManifest;
import io.hostplane.controlplane.backup.BackupName;
import io.hostplane.controlplane.backup.Origin;
import io.hostplane.controlplane.runtime.EtcdStorage;
import io.hostplane.controlplane.secret.SavedKeys;
import io.hostplane.controlplane.spec.Safeguards;
import io.hostplane.controlplane.spec.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Something that a step wants done, as data. Doing it twice is harmless, since a crash may come before the step's end is stored.
 *
 * <p>An effect that blocks runs as a background job for as long as each reconcile asks for it. Its result is empty or false until the job
 * has ended. Its {@code began} is that of its task, and tells its job from those of earlier requests.
 *
 * @param <T> the result
 */
@SuppressWarnings("UnusedTypeParameter") // It types the function that receives the result.
public sealed interface Effect<T> {
    /** Carries effects out, and throws a {@link Problem} if one fails. */
    interface Interpreter {
        <T> T perform(Effect<T> effect, Observation observed);
    }

    /** Gives each CA a successor. */
    record AddCas() implements Effect<Boolean> {}

    /** Tells the pools to replace their machines, and lists the Nodes that still trust the old CA alone. */
    record MoveNodesToNewCa(Instant began, Duration interval) implements Effect<Optional<List<OutdatedNode>>> {}

    /** Tells the pools of the new CA, if that has not happened yet, and leaves each CA's successor alone in its Secret. */
    record DropOldCas() implements Effect<Boolean> {}

    record AddSigningKey() implements Effect<Boolean> {}

    record SwitchSigningKey() implements Effect<Boolean> {}

    record RetireSigningKeys(Instant until) implements Effect<Boolean> {}

    record StoreSafeguards(Safeguards safeguards) implements Effect<Boolean> {}

    /** Has the API server store every Secret again, with the key that now writes. */
    record RewriteSecrets(Instant began) implements Effect<Boolean> {}

    /** Finds out whether the programs of a release can be had, with each etcd on the way to it. */
    record TryRelease(List<Settings> onTheWay, Settings target) implements Effect<Boolean> {}

    /** Takes a backup. With a retention, it then deletes the older backups beyond that number. */
    record TakeBackup(Instant began, Optional<Integer> retention) implements Effect<Optional<TakenBackup>> {}

    record RemoveMember(Instant began, String peerUrl) implements Effect<Boolean> {}

    record WipeMember(String member, String volume) implements Effect<Boolean> {}

    record AddMember(Instant began, String peerUrl) implements Effect<Boolean> {}

    /** Asks etcd whether it has a quorum, and each candidate for its revision. A change of {@code serving} discards the last answer. */
    record ProbeMembers(Instant began, boolean serving, List<EtcdStorage.Member> candidates)
            implements Effect<Optional<Quorum>> {}

    /** Brings lost key Secrets back from the backup store, and names those that it does not have. */
    record RecoverKeys() implements Effect<Optional<List<String>>> {}

    /** Finds the backup and reads all of it. */
    record VerifyBackup(Instant began, String request, String backup) implements Effect<Optional<Verification>> {}

    /** Reads all of the snapshot that the spec names. */
    record VerifySnapshot(Instant began) implements Effect<Optional<Verification>> {}

    record RestoreKeys(SavedKeys keys) implements Effect<Boolean> {}

    /** Backs up the data that a restore is about to replace, and gives the backup's URL. */
    record BackUpReplacedData(BackupName name) implements Effect<Optional<String>> {}

    /** Replaces the cluster's keys in etcd, and gives the revision that etcd has then. */
    record LoadData(Instant began, Source source) implements Effect<Optional<Long>> {}

    /** A Node that trusts the old CA alone. Its pool is empty text if it has none. */
    record OutdatedNode(String name, String pool) {}

    /** A verified backup, the URL of its directory, and the objects that were too large for it. */
    record TakenBackup(BackupName name, String directory, long revision, List<String> omitted) {}

    record MemberRevision(String name, long revision) {}

    /** A member that does not answer has the revision 0. */
    record Quorum(boolean exists, List<MemberRevision> members) {}

    /** Whether data can be restored. */
    sealed interface Verification {}

    record Unusable(String reason) implements Verification {}

    record UsableSnapshot(long revision) implements Verification {}

    /** The keys and the origin are the newest that the backup's cluster has had, since older CAs may have been retired. */
    record UsableBackup(BackupName name, BackupManifest manifest, SavedKeys keys, Origin newest)
            implements Verification {}

    /** Where etcd's new data comes from. */
    sealed interface Source {}

    record FromBackup(String name) implements Source {}

    record FromSnapshot() implements Source {}

    record FromMember(String name, int generation) implements Source {}
}
