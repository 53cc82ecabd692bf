package io.hostplane.common.apply;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ManagedFieldsEntry;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.value.MergePatches;
import io.hostplane.common.ManagedFields;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.Sha256;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLogger;

/**
 * Writes the objects of one resource during one reconcile, and gives them that resource's owner label and annotations.
 * It never changes or deletes an object of another owner. Objects that it returns are the cache's own, and must not be
 * modified. In a {@link Draft} its writes are dry runs.
 */
public final class Applier {
    private static final Logger LOG = LoggerFactory.getLogger(Applier.class);
    private static final ObjectMapper SORTED =
            JsonMapper.builder().enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED).build();
    private static final int HASH_LENGTH = 32;

    /**
     * No stored object has this resource version, so an apply that carries it either creates the object or fails with
     * a conflict.
     */
    public static final String ONLY_IF_ABSENT = Draft.UNSTORED_VERSION;

    /** Deleting one of these deletes data, so it takes an explicit {@link #delete}. */
    private static final Set<String> NEVER_PRUNED =
            Set.of("Namespace", "PersistentVolumeClaim", "CustomResourceDefinition");

    private final KubernetesClient client;
    private final KubernetesSerialization json;
    private final OwnedObjects<?> objects;
    private final String controller;
    private final String fieldManager;
    private final String owner;
    private final Set<String> wanted = new HashSet<>();
    private final Map<String, BooleanSupplier> sharedNamespaces = new HashMap<>();
    private final Optional<Draft> draft;
    private final LoopDetector loops;
    private final Logger log;

    public Applier(Context<?> context) {
        this.client = context.getClient();
        this.json = client.getKubernetesSerialization();
        this.objects = OwnedObjects.of(context);
        this.controller = context.getControllerConfiguration().getName();
        this.fieldManager = context.getControllerConfiguration().fieldManager();
        this.owner = Metadata.key(context.getPrimaryResource());
        this.draft = Draft.of(context);
        this.loops = draft.isPresent() ? new LoopDetector(System::nanoTime) : objects.loops();
        this.log = draft.isPresent() ? NOPLogger.NOP_LOGGER : LOG;
    }

    /** The dry run that this applier writes to, or empty in a real reconcile. */
    public Optional<Draft> draft() {
        return draft;
    }

    /** An object with this controller's label, from the cache. It may be another resource's: see {@link #owns}. */
    public <T extends HasMetadata> Optional<T> cached(Class<T> kind, @Nullable String namespace, String name) {
        return cacheOfKind(kind).get(namespace == null ? name : namespace + "/" + name);
    }

    /** The cached object, else the live one. Empty only if the API server has just said that there is none. */
    public <T extends HasMetadata> Optional<T> find(Class<T> kind, @Nullable String namespace, String name) {
        return cached(kind, namespace, name)
                .or(() -> Optional.ofNullable(
                        namespace == null
                                ? client.resources(kind).withName(name).get()
                                : client.resources(kind)
                                        .inNamespace(namespace)
                                        .withName(name)
                                        .get()));
    }

    /** This resource's cached objects of one kind, in one namespace. */
    public <T extends HasMetadata> List<T> owned(Class<T> kind, String namespace) {
        return cacheOfKind(kind).ownedBy(owner).stream()
                .filter(object -> namespace.equals(object.getMetadata().getNamespace()))
                .sorted(Comparator.comparing(Metadata::key))
                .toList();
    }

    /** All of this resource's cached objects. */
    public List<HasMetadata> owned() {
        return objects.kinds().stream()
                .<HasMetadata>flatMap(kind -> cacheOfKind(kind).ownedBy(owner).stream())
                .toList();
    }

    /**
     * The owner label and annotations. Put them on a template, so that what Kubernetes creates from it is cached and
     * triggers a reconcile.
     */
    public ObjectMeta marks() {
        return new ObjectMetaBuilder()
                .addToLabels(Metadata.CONTROLLER_LABEL, controller)
                .addToAnnotations(Metadata.OWNER, owner)
                .build();
    }

    public boolean owns(HasMetadata object) {
        return OwnedCache.owner(object).filter(owner::equals).isPresent()
                && Metadata.label(object, Metadata.CONTROLLER_LABEL)
                        .orElse(controller)
                        .equals(controller);
    }

    /**
     * Brings the object to its desired state by server-side apply, and makes no request if it is in that state. An
     * existing object without an owner is adopted. A {@code resourceVersion} in the desired object is sent as a
     * precondition.
     */
    public <T extends HasMetadata> T createOrUpdate(T desired) {
        return keep(desired, Optional.empty());
    }

    /**
     * Like {@link #createOrUpdate}, for an object that was read before. If that object is gone, the call fails with a
     * conflict and creates nothing.
     */
    public <T extends HasMetadata> T update(T known, T desired) {
        return keep(desired, Optional.of(known));
    }

    private <T extends HasMetadata> T keep(T desired, Optional<T> only) {
        wanted.add(Metadata.describe(desired));
        ObjectCache<T> cache = cacheOf(desired);
        ObjectNode manifest = marked(desired);
        String hash = hash(manifest);
        manifest.withObject("/metadata/annotations").put(Metadata.APPLIED_HASH, hash);

        Optional<T> cached = cache.get(Metadata.key(desired));
        cached.ifPresent(this::requireNotAnothers);
        if (cached.isPresent()
                && Metadata.annotation(cached.get(), Metadata.APPLIED_HASH).equals(Optional.of(hash))
                && predecessorIn(cached.get()).isEmpty()
                && (cache.isAccepted(cached.get()) || stillOurs(cached.get(), manifest))) {
            cache.accept(cached.get());
            return cached.get();
        }
        if (loops.isLooping(Metadata.describe(desired), hash)) {
            throw loop(desired, cached);
        }
        ObjectNode sent = only.isPresent() ? manifest.deepCopy() : manifest;
        only.ifPresent(known ->
                sent.withObject("/metadata").put("uid", known.getMetadata().getUid()));
        T applied =
                only.or(() -> cached).map(known -> update(known, desired, sent)).orElseGet(() -> create(desired, sent));
        T result = predecessorIn(applied)
                .map(predecessor -> predecessor.dismiss(client, applied))
                .orElse(applied);
        log.info("Applied {}", Metadata.describe(result));
        loops.wrote(Metadata.describe(desired), hash);
        cache.wrote(result);
        cache.accept(result);
        return result;
    }

    /**
     * For key material: creates the object if there is none, and otherwise returns the one that exists, whatever it
     * holds and however stale the cache. Its content is never overwritten, and it is never pruned.
     */
    public <T extends HasMetadata> T createOrAdopt(T desired) {
        ObjectCache<T> cache = cacheOf(desired);
        Optional<T> cached = cache.get(Metadata.key(desired));
        if (cached.isPresent() && owns(cached.get())) {
            return cached.get();
        }
        T result;
        try {
            ObjectNode manifest = marked(desired);
            result = creating(
                    desired,
                    manifest,
                    () -> client.resource(json.convertValue(manifest, kindOf(desired)))
                            .create());
            log.info("Created {}", Metadata.describe(result));
        } catch (KubernetesClientException e) {
            T live = liveAfterConflict(desired, e);
            ObjectNode marks = mark(SORTED.createObjectNode());
            marks.withObject("/metadata")
                    .put("resourceVersion", live.getMetadata().getResourceVersion());
            result = owns(live)
                            && Metadata.label(live, Metadata.CONTROLLER_LABEL).isPresent()
                    ? live
                    : client.resource(live).patch(PatchContext.of(PatchType.JSON_MERGE), marks.toString());
        }
        cache.wrote(result);
        return result;
    }

    /** Creates an object that several resources need, unless it exists. It has no owner, and is never changed or pruned. */
    public void createShared(HasMetadata desired) {
        if (find(
                        kindOf(desired),
                        desired.getMetadata().getNamespace(),
                        desired.getMetadata().getName())
                .isEmpty()) {
            HasMetadata labelled = json.clone(desired);
            labelled.getMetadata().getLabels().put(Metadata.CONTROLLER_LABEL, controller);
            cacheOf(desired)
                    .wrote(creating(
                            desired,
                            json.convertValue(labelled, ObjectNode.class),
                            () -> client.resource(labelled).create()));
            log.info("Created {}", Metadata.describe(desired));
        }
    }

    /** Changes single fields of one of this resource's objects, by a {@link MergePatch}, and shows that in the cache at once. */
    public <T extends HasMetadata> T patch(T object, Object changes) {
        requireNotAnothers(object);
        T result = draft.isPresent()
                ? json.convertValue(
                        MergePatches.apply(
                                json.convertValue(object, ObjectNode.class),
                                json.convertValue(changes, JsonNode.class)),
                        kindOf(object))
                : MergePatch.send(client, object, changes);
        if (owns(result)) {
            cacheOf(object).wrote(result);
        }
        return result;
    }

    /**
     * For the rest of the reconcile, refuses to adopt an ownerless object in this namespace, unless a
     * {@link Predecessor} wrote it.
     */
    public void adoptNothingIn(String namespace) {
        adoptNothingIn(namespace, () -> true);
    }

    /**
     * Like {@link #adoptNothingIn(String)}, but only if the namespace is shared. The supplier is asked only once such
     * an object is in the way.
     */
    public void adoptNothingIn(String namespace, BooleanSupplier isShared) {
        sharedNamespaces.put(namespace, isShared);
    }

    /** Spares an object from this reconcile's {@link #prune}, without applying it. */
    public void retain(HasMetadata object) {
        wanted.add(Metadata.describe(object));
    }

    /**
     * Deletes what earlier reconciles applied and this one did not. Call it only after the reconcile has applied all
     * that it wants.
     */
    public void prune() {
        prune(object -> true);
    }

    /** Like {@link #prune()}, among the objects that pass the test. */
    public void prune(Predicate<HasMetadata> test) {
        owned().stream()
                .filter(test)
                .filter(object ->
                        Metadata.annotation(object, Metadata.APPLIED_HASH).isPresent())
                .filter(object ->
                        !wanted.contains(Metadata.describe(object)) && !NEVER_PRUNED.contains(object.getKind()))
                .forEach(this::delete);
    }

    /** Deletes exactly this object, not a later one of its name, unless it is already being deleted. */
    public <T extends HasMetadata> void delete(T object) {
        requireNotAnothers(object);
        cacheOf(object).deleteOnce(object, () -> {
            ExactDelete.send(client, object);
            log.info("Deleted {}", Metadata.describe(object));
        });
    }

    private <T extends HasMetadata> T create(T desired, ObjectNode manifest) {
        try {
            return creating(desired, manifest, () -> apply(desired, manifest, ONLY_IF_ABSENT));
        } catch (KubernetesClientException e) {
            return update(liveAfterConflict(desired, e), desired, manifest);
        }
    }

    private <T extends HasMetadata> T update(T known, T desired, ObjectNode manifest) {
        try {
            return apply(desired, manifest, desired.getMetadata().getResourceVersion());
        } catch (KubernetesClientException e) {
            if (!RecreatePolicy.wouldHelp(e)) {
                throw e;
            }
            // The cache may be stale, so the server's copy decides whether the object may be deleted.
            T live = requireNonNullElse(client.resource(desired).get(), known);
            if (!owns(live) || !RecreatePolicy.losesNothing(live, desired)) {
                throw new Problem(
                        Reasons.IMMUTABLE_FIELD,
                        "%s. Replacing it could lose data: save what you need, then delete %s."
                                .formatted(Problem.explain(e), Metadata.describe(live)));
            }
            delete(live);
            return draft.isPresent()
                    ? json.convertValue(manifest, kindOf(desired))
                    : apply(desired, manifest, ONLY_IF_ABSENT);
        }
    }

    /**
     * A dry run on the server cannot create an object that depends on another unstored object of the draft, such as
     * its namespace.
     */
    private <T extends HasMetadata> T creating(T desired, ObjectNode manifest, Supplier<T> request) {
        try {
            return request.get();
        } catch (KubernetesClientException e) {
            if (draft.isEmpty() || e.getCode() != HttpURLConnection.HTTP_NOT_FOUND) {
                throw e;
            }
            return json.convertValue(manifest, kindOf(desired));
        }
    }

    private <T extends HasMetadata> T apply(T desired, ObjectNode manifest, @Nullable String version) {
        ObjectNode body = manifest.objectNode().setAll(manifest);
        if (version != null) {
            body.set("metadata", manifest.withObject("/metadata").deepCopy().put("resourceVersion", version));
        }

        PatchContext force = new PatchContext.Builder()
                .withPatchType(PatchType.SERVER_SIDE_APPLY)
                .withFieldManager(fieldManager)
                .withForce(true)
                .withFieldValidation("Strict")
                .build();
        // fabric8 copies the whole object that it is given only to read its name, so it gets the name alone.
        T name = PartialObjectMetadata.named(kindOf(desired), desired);
        return draft.isEmpty() && objects.cache(kindOf(desired)).metadataOnly()
                ? PartialObjectMetadata.of(
                        kindOf(desired), objects.metadataClient().resource(name).patch(force, body.toString()))
                : client.resource(name).patch(force, body.toString());
    }

    private <T extends HasMetadata> T liveAfterConflict(T desired, KubernetesClientException refusal) {
        T live = refusal.getCode() == HttpURLConnection.HTTP_CONFLICT
                ? client.resource(desired).get()
                : null;
        if (live == null) {
            throw refusal;
        }
        requireNotAnothers(live);
        if (!owns(live)
                && predecessorIn(live).isEmpty()
                && sharedNamespaces
                        .getOrDefault(live.getMetadata().getNamespace(), () -> false)
                        .getAsBoolean()) {
            throw new Problem(
                    Reasons.OWNED_BY_ANOTHER,
                    "%s was not made by Hostplane, which needs that name for %s. Give it another name, or delete it."
                            .formatted(Metadata.describe(live), owner));
        }
        return live;
    }

    private Optional<Predecessor> predecessorIn(HasMetadata object) {
        return objects.predecessor().filter(predecessor -> predecessor.hasFieldsIn(object));
    }

    private boolean stillOurs(HasMetadata live, ObjectNode manifest) {
        return ManagedFields.stillApplied(live, fieldManager, manifest);
    }

    private void requireNotAnothers(HasMetadata object) {
        Optional<String> mark = OwnedCache.owner(object);
        if (mark.isPresent() && !owns(object)) {
            throw new Problem(
                    Reasons.OWNED_BY_ANOTHER,
                    "%s belongs to %s, as its annotation %s says. Choose another name."
                            .formatted(Metadata.describe(object), mark.get(), Metadata.OWNER));
        }
    }

    private ObjectNode marked(HasMetadata desired) {
        if (desired instanceof Secret secret && !secret.getStringData().isEmpty()) {
            throw new IllegalArgumentException("Use data, not stringData: the server keeps no record of who set that");
        }
        ObjectNode manifest = json.convertValue(desired, ObjectNode.class).without("status");
        manifest.withObject("/metadata")
                .retain("name", "namespace", "labels", "annotations", "ownerReferences", "finalizers");
        return mark(manifest);
    }

    private ObjectNode mark(ObjectNode manifest) {
        manifest.withObject("/metadata/labels").put(Metadata.CONTROLLER_LABEL, controller);
        manifest.withObject("/metadata/annotations").put(Metadata.OWNER, owner).remove(Metadata.APPLIED_HASH);
        return manifest;
    }

    /** A hash that does not depend on the order of the fields. */
    public static String hash(JsonNode manifest) {
        try {
            return Sha256.of(SORTED.writeValueAsString(manifest)).substring(0, HASH_LENGTH);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Problem loop(HasMetadata desired, Optional<? extends HasMetadata> live) {
        String others = live.stream()
                .flatMap(object -> object.getMetadata().getManagedFields().stream())
                .map(ManagedFieldsEntry::getManager)
                .filter(manager -> !fieldManager.equals(manager))
                .distinct()
                .collect(joining(", "));
        return new Problem(
                Reasons.UPDATE_LOOP,
                "%s was given the same content %d times in a minute, and is left alone for now. Stop whatever keeps changing it%s."
                        .formatted(
                                Metadata.describe(desired),
                                LoopDetector.LIMIT,
                                others.isEmpty() ? "" : " (its other writers: " + others + ")"));
    }

    private <T extends HasMetadata> ObjectCache<T> cacheOf(T object) {
        return cacheOfKind(kindOf(object));
    }

    private <T extends HasMetadata> ObjectCache<T> cacheOfKind(Class<T> kind) {
        ObjectCache<T> cache = objects.cache(kind);
        return draft.<ObjectCache<T>>map(it -> new DryRunObjectCache<>(kind, cache, it, controller))
                .orElse(cache);
    }

    @SuppressWarnings("unchecked")
    private static <T extends HasMetadata> Class<T> kindOf(T object) {
        return (Class<T>) object.getClass();
    }
}
