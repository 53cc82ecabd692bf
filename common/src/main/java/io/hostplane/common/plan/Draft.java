package io.hostplane.common.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.plan.Change;
import io.hostplane.api.plan.PlanResult;
import io.hostplane.common.status.Events;
import io.hostplane.common.status.Problem;
import io.hostplane.text.KubernetesJson;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A dry run: the stored objects of the management cluster, overlaid with those that reconciles were told to assume or
 * would have written. It is not thread-safe.
 */
public final class Draft {
    /** A resource version that no stored object has. */
    public static final String UNSTORED_VERSION = "1";

    private static final KubernetesSerialization JSON = KubernetesJson.SHARED;

    /**
     * Each of these reasons covers many mistakes, so a stored status that has one does not excuse it in a new
     * manifest.
     */
    private static final Set<String> OF_THE_MANIFEST = Set.of(
            Reasons.INVALID_CONFIGURATION,
            Reasons.UNSUPPORTED,
            Reasons.SECRET_NOT_FOUND,
            Reasons.REFUSED,
            Reasons.RECONCILIATION_ERROR);

    private record Key(Class<?> kind, String name) {}

    private record Sides(JsonNode before, JsonNode after, boolean inGuest) {}

    /** A value is empty if the dry run has deleted the object. */
    private final Map<Key, Optional<HasMetadata>> objects = new LinkedHashMap<>();

    private final Map<String, Sides> written = new LinkedHashMap<>();
    private final Set<String> restarts = new LinkedHashSet<>();
    private final List<PlanResult.Machines> machines = new ArrayList<>();
    private final Set<String> problems = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Map<Key, String> sources = new HashMap<>();
    private boolean pending;

    /** The context's dry run, or empty in a real reconcile. */
    public static Optional<Draft> of(Context<?> context) {
        return context instanceof DryRunContext<?> drafted ? Optional.of(drafted.draft()) : Optional.empty();
    }

    /**
     * In a real reconcile, the stored objects. In a dry run, those objects as they would be, and the dry run's new
     * objects that pass the test.
     */
    public static <T extends HasMetadata> List<T> over(
            Context<?> context, Class<T> kind, Collection<T> stored, Predicate<T> test) {
        return of(context).map(draft -> draft.over(kind, stored, test)).orElseGet(() -> List.copyOf(stored));
    }

    public <T extends HasMetadata> List<T> over(Class<T> kind, Collection<T> stored, Predicate<T> test) {
        return Stream.concat(
                        stored.stream().filter(object -> !objects.containsKey(keyOf(object))),
                        objects.values().stream()
                                .flatMap(Optional::stream)
                                .filter(kind::isInstance)
                                .map(kind::cast)
                                .filter(test))
                .toList();
    }

    public <T extends HasMetadata> Optional<T> find(Class<T> kind, String key, Supplier<Optional<T>> stored) {
        Key id = new Key(kind, key);
        return objects.containsKey(id) ? requireNonNull(objects.get(id)).map(kind::cast) : stored.get();
    }

    /** Treats the object as if it were stored. It is not reported as a change. */
    public void assume(HasMetadata object) {
        objects.put(keyOf(object), Optional.of(object));
    }

    public void wrote(Optional<? extends HasMetadata> before, HasMetadata after) {
        assume(after);
        // An object that has a resource version but is in no cache is being adopted.
        JsonNode earlier = before.map(Draft::tree).orElse(exists(after) ? tree(after) : MissingNode.getInstance());
        record(earlier, tree(after), false);
        if (before.isPresent()
                && (after instanceof Deployment || after instanceof StatefulSet)
                && !earlier.at("/spec/template").equals(tree(after).at("/spec/template"))) {
            restart(after.getMetadata().getName());
        }
    }

    public void deleted(HasMetadata object) {
        objects.put(keyOf(object), Optional.empty());
        record(tree(object), MissingNode.getInstance(), false);
    }

    /** Records a change in the guest. Pass a missing node for the side on which the object does not exist. */
    public void inGuest(JsonNode before, JsonNode after) {
        record(before, after, true);
    }

    /** Records that an object is a copy of the named object in the cluster's namespace. */
    public void copied(HasMetadata copy, String source) {
        sources.put(keyOf(copy), source);
    }

    public Optional<String> sourceOf(HasMetadata copy) {
        return Optional.ofNullable(sources.get(keyOf(copy)));
    }

    /** The object as it was before the draft; a missing node if it is new. */
    public JsonNode before(HasMetadata object) {
        return Optional.ofNullable(written.get(id(tree(object), false)))
                .map(Sides::before)
                .orElseGet(() -> tree(object));
    }

    /** What the reconciles have created or changed. */
    public List<HasMetadata> results() {
        return objects.values().stream()
                .flatMap(Optional::stream)
                .filter(object -> written.containsKey(id(tree(object), false)))
                .toList();
    }

    public void restart(String component) {
        restarts.add(component);
    }

    public void machines(String pool, int count, PlanResult.Fate fate) {
        if (count > 0) {
            machines.add(new PlanResult.Machines(pool, count, fate));
        }
    }

    public void note(String note) {
        notes.add(note);
    }

    /**
     * Records a reconcile's problems. A wait does not count against the change, nor does a reason that the resource's
     * status has already.
     */
    public void report(CustomResource<?, ?> resource, Collection<Problem> found) {
        List<String> known = tree(resource).path("status").findValuesAsText("reason");
        boolean drafted = objects.containsKey(keyOf(resource));
        for (Problem problem : found) {
            String message = Events.publishable(problem.message());
            if (problem.reason().equals(Reasons.WAITING_FOR_AVAILABLE)) {
                notes.add("The plan ends where a service would wait. " + message);
            } else if (known.contains(problem.reason()) && !(drafted && OF_THE_MANIFEST.contains(problem.reason()))) {
                notes.add("As before: " + message);
            } else {
                problems.add(message);
            }
        }
    }

    /** Marks the dry run as incomplete, because something is still being looked up. */
    public void pending() {
        pending = true;
    }

    public PlanResult forecast(@Nullable String handOver) {
        return new PlanResult(
                written.values().stream()
                        .filter(sides -> !sides.before.isMissingNode() || !sides.after.isMissingNode())
                        .map(sides -> Change.between(sides.before, sides.after, sides.inGuest))
                        .toList(),
                List.copyOf(restarts),
                List.copyOf(machines),
                List.copyOf(problems),
                List.copyOf(notes),
                pending,
                handOver);
    }

    /** False for what a dry run has created. */
    public static boolean exists(HasMetadata object) {
        return !Set.of("", UNSTORED_VERSION)
                .contains(requireNonNullElse(object.getMetadata().getResourceVersion(), ""));
    }

    private void record(JsonNode before, JsonNode after, boolean inGuest) {
        written.merge(
                id(after.isMissingNode() ? before : after, inGuest),
                new Sides(before, after, inGuest),
                (first, last) -> new Sides(first.before, last.after, inGuest));
    }

    private static String id(JsonNode object, boolean inGuest) {
        return inGuest + " " + object.path("kind").asText() + " " + Metadata.keyOfJson(object);
    }

    private static Key keyOf(HasMetadata object) {
        return new Key(object.getClass(), Metadata.key(object));
    }

    private static JsonNode tree(HasMetadata object) {
        return JSON.convertValue(object, JsonNode.class);
    }
}
