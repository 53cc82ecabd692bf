package io.hostplane.controlplane.operation.state;

import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.hostplane.api.Operation;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.value.EtcdVersion;
import io.hostplane.controlplane.backup.Origin;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A changeable copy of an {@link OperationState}, which explains the fields. Their names and their order are the stored JSON's. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY, isGetterVisibility = JsonAutoDetect.Visibility.NONE)
@JsonIgnoreProperties(ignoreUnknown = true)
public final class OperationStateBuilder {
    /** A backup that is taken twice harms nothing, so older requests for one are forgotten. */
    private static final int REMEMBERED_BACKUPS = 250;

    public Map<Operation, Task> tasks = new TreeMap<>();
    public Map<Operation, OperationState.Outcome> outcomes = new TreeMap<>();
    public Map<Operation, String> handled = new TreeMap<>();
    private Map<String, List<String>> requests = new TreeMap<>();
    public Map<String, String> keys = Map.of();
    public String savedKeys = "";
    public Endpoint address = Origin.NO_ADDRESS;
    public OperationState.@Nullable Closing closing;
    public String identity = "";
    public String series = "";
    public OperationState.@Nullable Releases releases;
    private String etcdVersion = "";
    public boolean asleep;
    public String encryptedWith = "";
    public OperationState.EarlierData keptKeys = OperationState.EarlierData.NONE;
    public int generation;
    public long revision;
    public boolean incomplete;

    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    public Map<String, String> survivor = Map.of();

    public Instant backedUpTo = Instant.EPOCH;

    @JsonIgnore
    public List<String> backups = List.of();

    static OperationStateBuilder of(OperationState state) {
        OperationStateBuilder copy = new OperationStateBuilder();
        copy.tasks = new LinkedHashMap<>(state.tasks());
        copy.outcomes = new LinkedHashMap<>(state.outcomes());
        copy.handled = new LinkedHashMap<>(state.handled());
        copy.requests = new LinkedHashMap<>(state.requests());
        copy.keys = state.keys();
        copy.savedKeys = state.savedKeys();
        copy.address = state.address();
        copy.identity = state.identity();
        copy.series = state.series();
        copy.asleep = state.asleep();
        copy.encryptedWith = state.encryptedWith();
        copy.keptKeys = state.keptKeys();
        copy.generation = state.generation();
        copy.revision = state.revision();
        copy.incomplete = state.incomplete();
        copy.survivor = state.survivor();
        copy.backedUpTo = state.backedUpTo();
        copy.backups = state.backups();

        copy.closing = state.closing().orElse(null);
        copy.releases = state.releases().orElse(null);
        state.etcdVersion().ifPresent(copy::raiseEtcdVersion);
        return copy;
    }

    public OperationState build() {
        return new OperationState(
                frozen(tasks),
                frozen(outcomes),
                frozen(handled),
                frozen(requests),
                frozen(keys),
                savedKeys,
                address,
                Optional.ofNullable(closing),
                identity,
                series,
                Optional.ofNullable(releases),
                EtcdVersion.parse(etcdVersion),
                asleep,
                encryptedWith,
                keptKeys,
                generation,
                revision,
                incomplete,
                frozen(survivor),
                backedUpTo,
                List.copyOf(backups));
    }

    /** Records that a request has been accepted, so that it starts no second operation. */
    public void accept(Operation operation, String request) {
        handled.put(operation, request);
        if (operation.annotation().isPresent()) {
            remember(
                    operation.name(),
                    requests.getOrDefault(operation.name(), List.of()),
                    List.of(OperationState.hash(request)));
        }
    }

    /** An earlier release stored only the last request of each operation. */
    void acceptHandledIfNoneIsRemembered() {
        if (requests.isEmpty()) {
            Map.copyOf(handled).forEach(this::accept);
        }
    }

    /** Takes over the requests of the cluster that this one continues. */
    public void inherit(Map<String, List<String>> earlier) {
        earlier.forEach(
                (operation, hashes) -> remember(operation, hashes, requests.getOrDefault(operation, List.of())));
    }

    /** Lets a request begin again whose operation was lost before its end. */
    public void forget(Operation operation, String request) {
        requests.computeIfPresent(
                operation.name(),
                (name, hashes) -> hashes.stream()
                        .filter(it -> !it.equals(OperationState.hash(request)))
                        .toList());
    }

    /** etcd's data may be in the format of this version from now on, so only a newer version takes its place. */
    public void raiseEtcdVersion(EtcdVersion version) {
        etcdVersion = Collections.max(
                        List.of(version, EtcdVersion.parse(etcdVersion).orElse(version)))
                .toString();
    }

    /** The oldest request for a backup is kept too, since a manifest in git is likely to hold that one. */
    private void remember(String operation, List<String> earlier, List<String> later) {
        List<String> all =
                Stream.concat(earlier.stream(), later.stream()).distinct().collect(toCollection(ArrayList::new));
        if (operation.equals(Operation.BACKUP.name()) && all.size() > REMEMBERED_BACKUPS) {
            all.subList(1, all.size() - REMEMBERED_BACKUPS + 1).clear();
        }
        requests.put(operation, List.copyOf(all));
    }

    /** Keeps the order of the entries, since JSON in another order would count as a change. */
    private static <K, V> Map<K, V> frozen(Map<K, V> map) {
        return Collections.unmodifiableMap(new LinkedHashMap<>(map));
    }
}
