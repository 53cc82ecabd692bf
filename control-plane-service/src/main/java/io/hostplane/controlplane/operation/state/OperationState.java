package io.hostplane.controlplane.operation.state;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.value.EtcdVersion;
import io.hostplane.common.apply.VersionedConfigMap;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.backup.History;
import io.hostplane.controlplane.spec.EtcdChoice;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.pki.Sha256;
import io.hostplane.text.KubernetesJson;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The state of a control plane's operations, as its ConfigMap holds it. A reconcile stores the new state last, and only the next
 * reconcile rolls out what that state asks for.
 *
 * @param tasks the operations that are under way
 * @param outcomes how each operation last ended
 * @param handled the last request that each operation has accepted
 * @param requests see {@link History#requests}
 * @param keys see {@link History#keys}
 * @param savedKeys a digest of the keys that the backup store has, and of that store's location
 * @param identity see {@link BackupManifest#identity}
 * @param series see {@link BackupName#series}
 * @param releases empty until the API server has served
 * @param etcdVersion see {@link EtcdChoice#version}
 * @param asleep whether the cluster is hibernated
 * @param encryptedWith see {@link RolloutTarget#encryptedWith}
 * @param generation the generation of etcd's storage
 * @param revision the highest revision that etcd is known to have reached
 * @param incomplete whether a restore has begun to replace etcd's data, which no API server may see until it is whole
 * @param survivor the notes of a recovery from a member until its data is loaded, so that another attempt finds that member
 * @param backedUpTo the time of the newest backup of the cluster's series
 * @param backups the names of the backups, as the store last listed them
 */
public record OperationState(
        Map<Operation, Task> tasks,
        Map<Operation, Outcome> outcomes,
        Map<Operation, String> handled,
        Map<String, List<String>> requests,
        Map<String, String> keys,
        String savedKeys,
        Endpoint address,
        Optional<Closing> closing,
        String identity,
        String series,
        Optional<Releases> releases,
        Optional<EtcdVersion> etcdVersion,
        boolean asleep,
        String encryptedWith,
        EarlierData keptKeys,
        int generation,
        long revision,
        boolean incomplete,
        Map<String, String> survivor,
        Instant backedUpTo,
        List<String> backups) {
    /** The most requests that are remembered for one operation. Those of all operations must fit in an annotation. */
    public static final int MAX_REQUESTS = 1000;

    private static final KubernetesSerialization JSON = KubernetesJson.SHARED;
    private static final int FORMAT_VERSION = 1;
    private static final String ENTRY = "state.json";
    private static final int HASH_LENGTH = 12;

    /** Why the control plane is about to stop, and since when that is known. A backup is taken first. */
    public record Closing(String cause, Instant since) {}

    /** How an operation ended: done, or refused. */
    public record Outcome(String request, boolean done, String message, Instant at) {}

    /** Whether a new cluster can read the Secrets that an earlier cluster has left in its unmanaged etcd. */
    public enum EarlierData {
        /** The check has not ended yet. */
        NONE,
        /** The check needs etcd's JSON gateway, which a cluster does not need to run. So the cluster starts unchecked. */
        NO_ANSWER,
        READABLE,
        UNREADABLE
    }

    /**
     * The release images of a cluster that has run.
     *
     * @param completed the last that every component ran
     * @param servers given to the API server and the controllers
     * @param serversRan the last that every API server ran. There is no way back from its minor version.
     * @param etcd given to etcd
     * @param etcdRan the last that every member ran
     * @param moving whether an upgrade has changed anything since the last was completed
     */
    public record Releases(
            String completed, String servers, String serversRan, String etcd, String etcdRan, boolean moving) {
        public static Releases of(String image) {
            return new Releases(image, image, image, image, image, false);
        }

        public boolean isAt(String image) {
            return completed.equals(image) && !moving;
        }

        /** An upgrade has begun, and etcd follows this release. */
        public Releases withEtcd(String image) {
            return new Releases(completed, servers, serversRan, image, etcdRan, true);
        }
    }

    /** Throws a {@link Problem} if the ConfigMap is damaged, or was written by a later release. */
    public static OperationState read(ConfigMap stored) {
        Map<String, String> entries = VersionedConfigMap.read(stored, FORMAT_VERSION);
        OperationStateBuilder state;
        try {
            state = requireNonNull(JSON.unmarshal(entries.getOrDefault(ENTRY, ""), OperationStateBuilder.class));
        } catch (RuntimeException e) {
            throw new Problem(
                    Reasons.BLOCKED,
                    "The entry %s of %s is damaged. Restore it, or delete the ConfigMap to give up the operations that are under way."
                            .formatted(ENTRY, Metadata.describe(stored)));
        }

        state.backups =
                entries.getOrDefault(Operation.BACKUPS_ENTRY, "").lines().toList();
        state.acceptHandledIfNoneIsRemembered();
        return state.build();
    }

    public ConfigMap toConfigMap(String namespace) {
        return VersionedConfigMap.of(
                namespace,
                Operation.LEDGER,
                FORMAT_VERSION,
                Map.of(
                        ENTRY,
                        JSON.asJson(OperationStateBuilder.of(this)),
                        Operation.BACKUPS_ENTRY,
                        String.join("\n", backups)));
    }

    /** Returns a copy with these changes. */
    public OperationState with(Consumer<OperationStateBuilder> changes) {
        OperationStateBuilder next = OperationStateBuilder.of(this);
        changes.accept(next);
        return next.build();
    }

    /** Whether a request is new, and there is room to remember it. */
    public boolean admits(Operation operation, String request) {
        return isNew(operation, request)
                && requests.getOrDefault(operation.name(), List.of()).size() < MAX_REQUESTS;
    }

    /** Returns the refusal of an annotation's value that is new, but that there is no room to remember. */
    public Optional<Outcome> overLimit(Operation operation, HasMetadata controlPlane, Instant now) {
        return operation
                .requestIn(controlPlane)
                .filter(request -> isNew(operation, request) && !admits(operation, request))
                .map(request -> new Outcome(
                        request,
                        false,
                        "The cluster has had %d such requests, and can remember no more. Make sure that no manifest holds an old one, and have an administrator remove requests.%s from the entry %s of ConfigMap %s/%s."
                                .formatted(
                                        MAX_REQUESTS,
                                        operation.name(),
                                        ENTRY,
                                        controlPlane.getMetadata().getNamespace(),
                                        Operation.LEDGER),
                        now));
    }

    /** Whether a request has yet to be accepted. An annotation's value is new only once, whatever values came after it. */
    public boolean isNew(Operation operation, String request) {
        return !request.equals(handled.get(operation)) && !holds(requests, operation, request);
    }

    public static boolean holds(Map<String, List<String>> requests, Operation operation, String request) {
        return requests.getOrDefault(operation.name(), List.of()).contains(hash(request));
    }

    public History history() {
        return new History(History.FORMAT_VERSION, identity, series, requests, keys, address, incomplete);
    }

    public Optional<Task> task(Operation operation) {
        return Optional.ofNullable(tasks.get(operation));
    }

    public Optional<Outcome> outcome(Operation operation) {
        return Optional.ofNullable(outcomes.get(operation));
    }

    /** Returns the restore or quorum recovery that is under way and has not loaded its data yet. */
    public Optional<Operation> rebuilding() {
        return Stream.of(Operation.RESTORE, Operation.RECOVER_QUORUM)
                .filter(operation -> task(operation)
                        .filter(task -> task.step() != Step.RESUME)
                        .isPresent())
                .findFirst();
    }

    /** Returns what should run now. A cluster that has never run follows the release that is asked for. */
    public RolloutTarget rolloutTarget(String asked, boolean hasTwoCas) {
        Releases images = releases().orElse(Releases.of(asked));
        Optional<Step> rebuild = rebuilding().flatMap(this::task).map(Task::step);
        RolloutTarget.Running running = asleep || incomplete ? RolloutTarget.Running.NONE : RolloutTarget.Running.ALL;
        if (!asleep
                && rebuild.filter(Set.of(Step.SEED, Step.START_ETCD, Step.LOAD)::contains)
                        .isPresent()) {
            running = RolloutTarget.Running.ETCD_ALONE;
        }
        return new RolloutTarget(
                images.servers(),
                new EtcdChoice(images.etcd(), etcdVersion()),
                running,
                generation,
                rebuild.equals(Optional.of(Step.SEED)) ? OptionalLong.of(revision) : OptionalLong.empty(),
                hasTwoCas ? trust() : RolloutTarget.Trust.ONE_CA,
                encryptedWith,
                writingKey());
    }

    private RolloutTarget.Trust trust() {
        return switch (task(Operation.ROTATE_CA).map(Task::step).orElse(Step.MAKE_KEYS)) {
            case SWITCH_CLIENTS, AWAIT_NODES -> RolloutTarget.Trust.NEW_CLIENTS;
            case SWITCH_SERVERS, DROP_KEYS -> RolloutTarget.Trust.NEW_SERVERS;
            default -> RolloutTarget.Trust.BOTH_TRUSTED;
        };
    }

    private String writingKey() {
        return task(Operation.ROTATE_ENCRYPTION_KEY)
                .filter(task -> task.step() != Step.PUBLISH_KEYS)
                .map(task -> keyOf(task.request()))
                .orElse("");
    }

    /** Returns the name of the key, with which the request of an encryption-key rotation begins. */
    public static String keyOf(String request) {
        return request.split(" ", 2)[0];
    }

    static String hash(String request) {
        return Sha256.of(request).substring(0, HASH_LENGTH);
    }
}
