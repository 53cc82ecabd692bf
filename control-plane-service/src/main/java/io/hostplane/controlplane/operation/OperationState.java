package io.hostplane.controlplane.operation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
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
import io.hostplane.controlplane.backup.Origin;
import io.hostplane.controlplane.spec.EtcdChoice;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.pki.Sha256;
import io.hostplane.text.KubernetesJson;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state of a control plane's operations, as its ConfigMap has it. A pass changes its own copy, and stores that last.
 * Nothing is done on the strength of a change before the next pass. The fields are part of a stored format.
 */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY, isGetterVisibility = JsonAutoDetect.Visibility.NONE)
@JsonIgnoreProperties(ignoreUnknown = true)
final class OperationState {
    private static final KubernetesSerialization JSON = KubernetesJson.SHARED;
    private static final int FORMAT_VERSION = 1;
    private static final String ENTRY = "state.json";
    /** A backup that is taken twice harms nothing, so older requests for one are forgotten. */
    private static final int REMEMBERED_BACKUPS = 250;

    /** For each other operation, whose requests are never forgotten. All must fit in an annotation. */
    static final int MAX_REQUESTS = 1000;

    private static final int HASH_LENGTH = 12;

    /** Why the control plane is about to stop, which a backup precedes, and since when that is known. */
    record Closing(String cause, Instant since) {}

    /** How an operation ended: done, or refused. */
    record Outcome(String request, boolean done, String message, Instant at) {}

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
    record Releases(String completed, String servers, String serversRan, String etcd, String etcdRan, boolean moving) {
        static Releases of(String image) {
            return new Releases(image, image, image, image, image, false);
        }

        boolean isAt(String image) {
            return completed.equals(image) && !moving;
        }

        /** An upgrade has begun, and etcd follows this release. */
        Releases withEtcd(String image) {
            return new Releases(completed, servers, serversRan, image, etcdRan, true);
        }
    }

    final Map<Operation, Task> tasks = new TreeMap<>();
    final Map<Operation, Outcome> outcomes = new TreeMap<>();

    /** The last request of each that was taken up. */
    final Map<Operation, String> handled = new TreeMap<>();

    /** See {@link History#requests}. */
    final Map<String, List<String>> requests = new TreeMap<>();

    /** See {@link History#keys}. */
    Map<String, String> keys = Map.of();

    /** A digest of the keys that the store has, and of where that is. */
    String savedKeys = "";

    Endpoint address = Origin.NO_ADDRESS;

    @Nullable
    Closing closing;

    /** See {@link Manifest#identity}. */
    String identity = "";

    /** See {@link BackupName#series}. */
    String series = "";

    @Nullable
    Releases releases;

    /** See {@link EtcdChoice#version}. Empty until a pod has run one. */
    private String etcdVersion = "";

    boolean asleep;
    String encryptedWith = "";

    KeptKeys.Finding keptKeys = KeptKeys.Finding.NONE;

    /** Of etcd's storage. */
    int generation;

    /** The highest that etcd is known to have reached. */
    long revision;

    /** Whether a restore has begun to replace etcd's data, which no API server may see until it is whole. */
    boolean incomplete;

    /** The notes of a recovery from a member, until its data is loaded, so that another attempt finds that member. */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    Map<String, String> survivor = Map.of();

    /** The time of the newest backup of its series. */
    Instant backedUpTo = Instant.EPOCH;

    @JsonIgnore
    List<String> backups = List.of();

    static OperationState read(ConfigMap stored) {
        Map<String, String> entries = VersionedConfigMap.read(stored, FORMAT_VERSION);
        OperationState ledger;
        try {
            ledger = requireNonNull(JSON.unmarshal(entries.getOrDefault(ENTRY, ""), OperationState.class));
        } catch (RuntimeException e) {
            throw new Problem(
                    Reasons.BLOCKED,
                    "The entry %s of %s is damaged. Restore it, or delete the ConfigMap to give up the operations that are under way."
                            .formatted(ENTRY, Metadata.describe(stored)));
        }
        ledger.backups =
                entries.getOrDefault(Operation.BACKUPS_ENTRY, "").lines().toList();
        if (ledger.requests.isEmpty()) {
            // A ledger of the previous release has only the last of each.
            Map.copyOf(ledger.handled).forEach(ledger::take);
        }
        return ledger;
    }

    /** Notes that a request was taken up. */
    void take(Operation operation, String request) {
        handled.put(operation, request);
        if (operation.annotation().isPresent()) {
            remember(operation.name(), requests.getOrDefault(operation.name(), List.of()), List.of(hash(request)));
        }
    }

    /** Whether a request is new, and can be remembered. */
    boolean admits(Operation operation, String request) {
        return isNew(operation, request)
                && requests.getOrDefault(operation.name(), List.of()).size() < MAX_REQUESTS;
    }

    /** The annotation's value, if it is new and cannot be remembered. */
    Optional<Outcome> overLimit(Operation operation, HasMetadata controlPlane, Instant now) {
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

    /** Whether a request has yet to be taken up. An annotation's value is new only once, whatever values came after it. */
    boolean isNew(Operation operation, String request) {
        return !request.equals(handled.get(operation)) && !holds(requests, operation, request);
    }

    static boolean holds(Map<String, List<String>> requests, Operation operation, String request) {
        return requests.getOrDefault(operation.name(), List.of()).contains(hash(request));
    }

    /** Takes over the requests of the cluster that this one continues. */
    void inherit(Map<String, List<String>> earlier) {
        earlier.forEach(
                (operation, hashes) -> remember(operation, hashes, requests.getOrDefault(operation, List.of())));
    }

    /** Lets a request that was taken up, and lost before its end, begin again. */
    void forget(Operation operation, String request) {
        requests.computeIfPresent(
                operation.name(),
                (name, hashes) ->
                        hashes.stream().filter(it -> !it.equals(hash(request))).toList());
    }

    History history() {

        return new History(History.FORMAT_VERSION, identity, series, requests, keys, address, incomplete);
    }

    /** Of backups, the oldest is kept too, since a manifest in git is likely to hold that. */
    private void remember(String operation, List<String> earlier, List<String> later) {
        List<String> all =
                Stream.concat(earlier.stream(), later.stream()).distinct().collect(toCollection(ArrayList::new));
        if (operation.equals(Operation.BACKUP.name()) && all.size() > REMEMBERED_BACKUPS) {
            all.subList(1, all.size() - REMEMBERED_BACKUPS + 1).clear();
        }
        requests.put(operation, all);
    }

    private static String hash(String request) {
        return Sha256.of(request).substring(0, HASH_LENGTH);
    }

    ConfigMap toConfigMap(String namespace) {

        return VersionedConfigMap.of(
                namespace,
                Operation.LEDGER,
                FORMAT_VERSION,
                Map.of(ENTRY, JSON.asJson(this), Operation.BACKUPS_ENTRY, String.join("\n", backups)));
    }

    Optional<Task> task(Operation operation) {
        return Optional.ofNullable(tasks.get(operation));
    }

    Optional<Releases> releases() {
        return Optional.ofNullable(releases);
    }

    Optional<EtcdVersion> etcdVersion() {
        return EtcdVersion.parse(etcdVersion);
    }

    /** etcd's data may be in the format of this version from now on, so only a newer one takes its place. */
    void raiseEtcdVersion(EtcdVersion version) {
        etcdVersion =
                Collections.max(List.of(version, etcdVersion().orElse(version))).toString();
    }

    /** The restore or the recovery that has yet to hand etcd back. */
    Optional<Operation> rebuilding() {
        return Stream.of(Operation.RESTORE, Operation.RECOVER_QUORUM)
                .filter(operation -> task(operation)
                        .filter(task -> task.step() != Step.RESUME)
                        .isPresent())
                .findFirst();
    }

    /** What should run now. A cluster that has never run follows the release that is asked for. */
    RolloutTarget stage(String asked, boolean hasTwoCas) {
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
                hasTwoCas ? CaRotation.trustAt(task(Operation.ROTATE_CA)) : RolloutTarget.Trust.ONE_CA,
                encryptedWith,
                EncryptionKeyRotation.writingKeyAt(task(Operation.ROTATE_ENCRYPTION_KEY)));
    }
}
