package io.hostplane.guestconfig.remote;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.Reasons;
import io.hostplane.common.apply.LoopDetector;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.common.status.Problem;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The watches and caches of one connection to a guest. It caches only what the last reconciliation asked for, however
 * large the guest is. Only one reconciliation may use it at a time.
 */
public final class Session {
    /** Every object that Hostplane manages in a guest has this label. */
    public static final String LABEL = "hostplane.io/guest-object";

    /** An API server allows a connection 100 streams, and requests need some. */
    private static final int MAX_WATCHES = 90;

    private static final int MAX_LISTED_OBJECTS = 20_000;

    /** The pause keeps a guest that ends each watch at once from occupying a worker. */
    private static final Executor AFTER_A_PAUSE =
            CompletableFuture.delayedExecutor(500, TimeUnit.MILLISECONDS, Runnable::run);

    private record Scope(Kind kind, @Nullable String namespace, String selector) {}

    /** A watch, and its cache by {@code namespace/name}. The cache is invalid once the watch has ended. */
    private record Watch<T>(CompletableFuture<?> stream, Map<String, T> entries) {}

    private record Read(Optional<ObjectNode> object) {}

    private final RemoteApi api;
    private final Runnable wakeup;
    private final LoopDetector loops = new LoopDetector(System::nanoTime);
    private final SlowFailures slowFailures = new SlowFailures(System::nanoTime);
    private final Map<Object, Watch<?>> watches = new HashMap<>();
    private final Set<Object> asked = new HashSet<>();

    Session(RemoteApi api, Runnable wakeup) {
        this.api = api;
        this.wakeup = wakeup;
    }

    public RemoteApi api() {
        return api;
    }

    public LoopDetector loops() {
        return loops;
    }

    public SlowFailures slowFailures() {
        return slowFailures;
    }

    /** Watches an object that has {@link #LABEL}, or is about to get it. One watch serves all objects of its kind. */
    public WatchedObject watchLabelled(ObjectName name) {
        return watchObject(name, new Scope(name.type(), null, "labelSelector=" + RemoteApi.encode(LABEL)));
    }

    /** Watches any object, at the cost of a watch of its own. */
    public WatchedObject watchObject(ObjectName name) {
        return watchObject(
                name,
                new Scope(
                        name.type(),
                        name.namespace(),
                        "fieldSelector=" + RemoteApi.encode("metadata.name=" + name.name())));
    }

    /** Reads and watches an object. The result is empty too if its kind is not served. It must not be modified. */
    public Optional<ObjectNode> read(ObjectName name) {
        if (!api.serves(name.type())) {
            return Optional.empty();
        }
        return watchObject(name)
                .inspect(Read.class, unused -> true, () -> {
                    Optional<ObjectNode> object = api.get(name);
                    object.ifPresent(it -> it.withObject("/metadata").remove("managedFields"));
                    return new WatchedObject.Inspection<>(object, new Read(object));
                })
                .object();
    }

    /** The objects' summaries, sorted by name. A change to one triggers a reconciliation. */
    public <T> List<T> list(ListWatch<T> listWatch) {
        Map<String, T> digests = this.<T>watch(listWatch, entries -> {
            String version = api.list(listWatch.kind(), null, object -> count(listWatch, entries, "ADDED", object));
            return api.watch(
                    listWatch.kind(), null, "resourceVersion=" + RemoteApi.encode(version), false, (type, object) -> {
                        if (count(listWatch, entries, type, object)) {
                            wakeup.run();
                        }
                    });
        });
        return List.copyOf(new TreeMap<>(digests).values());
    }

    /** Ends the watches, and forgets the objects, that nobody has asked for since the last call. */
    public void closeUnusedWatches() {
        watches.entrySet().removeIf(watch -> {
            if (!asked.contains(watch.getKey())) {
                watch.getValue().stream().cancel(true);
                return true;
            }
            watch.getValue()
                    .entries()
                    .values()
                    .removeIf(entry -> entry instanceof WatchedObject && !asked.contains(entry));
            return false;
        });
        asked.clear();
    }

    private WatchedObject watchObject(ObjectName name, Scope scope) {
        // A watch from version 0 needs no list: the guest first reports the existing objects, and then the changes.
        Map<String, WatchedObject> watched = watch(
                scope,
                entries -> api.watch(
                        scope.kind(),
                        scope.namespace(),
                        "resourceVersion=0&" + scope.selector(),
                        true,
                        (type, object) -> {
                            WatchedObject entry =
                                    entries.get(ObjectName.of(object).key());
                            if (entry != null && entry.recordEvent(object)) {
                                wakeup.run();
                            }
                        }));
        WatchedObject entry = watched.computeIfAbsent(name.key(), unused -> new WatchedObject());
        asked.add(entry);
        return entry;
    }

    /** Records a watch event, and returns whether it changed a summary. */
    static <T> boolean count(ListWatch<T> listWatch, Map<String, T> digests, String type, ObjectNode object) {
        String key = ObjectName.of(object).key();
        Optional<T> digest = type.equals("DELETED") ? Optional.empty() : listWatch.digest(object);
        T before = digest.isPresent() ? digests.put(key, digest.get()) : digests.remove(key);
        if (digests.size() > MAX_LISTED_OBJECTS) {
            throw new Problem(
                    Reasons.UNSUPPORTED,
                    "The guest has more than %d objects of the kind %s to look after."
                            .formatted(MAX_LISTED_OBJECTS, listWatch.kind().kind()));
        }
        return !digest.equals(Optional.ofNullable(before));
    }

    @SuppressWarnings({"unchecked", "FutureReturnValueIgnored"
    }) // A key has one type of entry, and a wakeup throws nothing.
    <T> Map<String, T> watch(Object key, Function<Map<String, T>, CompletableFuture<?>> open) {
        Watch<T> watch = (Watch<T>) watches.get(key);
        if (watch == null || watch.stream().isDone()) {
            watches.remove(key);
            if (watches.size() >= MAX_WATCHES) {
                throw new Problem(
                        Reasons.UNSUPPORTED,
                        "That takes more than %d watches of the guest. Keep fewer kinds of object."
                                .formatted(MAX_WATCHES));
            }
            Map<String, T> entries = new ConcurrentHashMap<>();
            watch = new Watch<>(open.apply(entries), entries);
            watch.stream().whenComplete((unused, failure) -> {
                if (!(failure instanceof CancellationException)) {
                    AFTER_A_PAUSE.execute(wakeup);
                }
            });
            watches.put(key, watch);
        }
        asked.add(key);
        return watch.entries();
    }
}
