package io.hostplane.guestconfig.apply;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.common.ManagedFields;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.LoopDetector;
import io.hostplane.common.apply.RecreatePolicy;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.common.status.Problem;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Plan;
import io.hostplane.guestconfig.remote.Session;
import io.hostplane.guestconfig.remote.WatchedObject;
import java.net.HttpURLConnection;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes objects to a guest by server-side apply. It makes no request for an object that its watch shows to be unchanged. */
final class GuestApplier implements GuestWriter {
    private static final Logger LOG = LoggerFactory.getLogger(GuestApplier.class);
    static final String MANAGER = "hostplane-guest-config-service";

    /** This field manager owns a new object's initial values, so that the main manager can leave them out without removing them. */
    private static final String FIRST_MANAGER = "hostplane-initial-values";

    private static final int MAX_TRIES = 3;

    private record InSync(String hash) {}

    private final Session session;
    private final RemoteApi api;

    GuestApplier(Session session) {
        this.session = session;
        this.api = session.api();
    }

    static boolean isOurs(JsonNode live) {
        return live.at("/metadata/labels").has(Session.LABEL);
    }

    static String hash(GuestObject wanted) {
        return Applier.hash(Json.MAPPER
                .createArrayNode()
                .add(wanted.manifest())
                .add(wanted.defaults())
                .add(wanted.status())
                .add(wanted.absent().toString()));
    }

    static ObjectNode marked(GuestObject wanted, String hash) {
        ObjectNode manifest = wanted.manifest().deepCopy();
        manifest.withObject("/metadata/labels").put(Session.LABEL, "true");
        manifest.withObject("/metadata/annotations").put(Metadata.APPLIED_HASH, hash);
        return manifest;
    }

    /** The manifest to apply over a live object, without the fields that a controller in the guest has taken over. */
    static ObjectNode marked(GuestObject wanted, String hash, ObjectNode live) {
        ObjectNode manifest = marked(wanted, hash);
        return wanted.shared() ? SharedFields.withoutTaken(manifest, live) : manifest;
    }

    static String appliedHash(JsonNode live) {
        return live.at("/metadata/annotations").path(Metadata.APPLIED_HASH).asText();
    }

    @Override
    public void apply(GuestObject wanted) {
        session.slowFailures()
                .unlessRecent(wanted, () -> apply(wanted, session.watchLabelled(wanted.name()), () -> {}));
    }

    @Override
    public void runOnce(Plan.RunOnce action) {
        session.slowFailures().unlessRecent(action, () -> new JobRunner(session).run(action));
    }

    @Override
    public void patch(JsonNode live, ObjectNode changes) {
        api.patch(live, changes);
    }

    @Override
    public void edit(Plan.Edit edit) {
        boolean changed = retryOnConflict(() -> {
            Optional<ObjectNode> live = api.get(edit.name());
            ObjectNode changes = live.isPresent() ? edit.changes().apply(live.get()) : Json.object();
            if (changes.isEmpty()) {
                return false;
            }
            api.patch(live.orElseThrow(), edit.subresource(), changes);
            return true;
        });
        if (changed) {
            LOG.info("Changed {}{}", edit.name(), edit.subresource());
        }
    }

    @Override
    public void delete(JsonNode live) {
        api.delete(live);
        LOG.info("Deleted {}", ObjectName.of(live));
    }

    /**
     * @param first runs before the object is read, and is skipped while the object is known to be up to date
     */
    void apply(GuestObject wanted, WatchedObject watched, Runnable first) {
        String hash = hash(wanted);
        watched.inspect(InSync.class, last -> last.hash().equals(hash), () -> {
            first.run();
            return new WatchedObject.Inspection<>(
                    Optional.of(retryOnConflict(() -> converge(wanted, hash))), new InSync(hash));
        });
    }

    /** Repeats a read and the write that follows from it, when another writer has come between. */
    private static <T> T retryOnConflict(Supplier<T> attempt) {
        for (int tries = 1; ; tries++) {
            try {
                return attempt.get();
            } catch (KubernetesClientException e) {
                if (e.getCode() != HttpURLConnection.HTTP_CONFLICT || tries == MAX_TRIES) {
                    throw e;
                }
            }
        }
    }

    ObjectNode converge(GuestObject wanted, String hash) {
        ObjectName name = wanted.name();
        Optional<ObjectNode> found = api.get(name);
        ObjectNode manifest = found.map(it -> marked(wanted, hash, it)).orElseGet(() -> marked(wanted, hash));
        if (found.filter(it -> it.path("metadata").has("deletionTimestamp")).isPresent()) {
            throw new Problem(Reasons.DELETING, "It is being deleted, and is made again once it is gone.");
        }
        boolean applied = found.filter(it -> isApplied(it, manifest, wanted)).isPresent();
        if (applied
                && corrections(found.get(), wanted).isEmpty()
                && Json.contains(found.get().path("status"), wanted.status())) {
            return found.get();
        }
        if (session.loops().isLooping(name.identity(), hash)) {
            throw new Problem(
                    Reasons.UPDATE_LOOP,
                    "It was set right %d times in a minute, and is left alone for now. Stop whatever keeps changing it."
                            .formatted(LoopDetector.LIMIT));
        }
        ObjectNode live = applied
                ? found.get()
                : found.map(it -> update(it, manifest, wanted)).orElseGet(() -> create(manifest, wanted));
        ObjectNode corrections = corrections(live, wanted);
        if (!corrections.isEmpty()) {
            live = api.patch(live, corrections);
        }
        if (!wanted.status().isEmpty()) {
            live = api.apply(GuestObject.blank(name).set("status", wanted.status()), "/status", MANAGER);
        }
        if (!found.equals(Optional.of(live))) {
            LOG.info("Applied {}", name);
            session.loops().wrote(name.identity(), hash);
        }
        return live;
    }

    static boolean isApplied(ObjectNode live, ObjectNode manifest, GuestObject wanted) {
        return appliedHash(live).equals(appliedHash(manifest))
                && (ManagedFields.stillApplied(
                                Json.MAPPER.convertValue(live, GenericKubernetesResource.class), MANAGER, manifest)
                        || (wanted.shared() && SharedFields.isOnlyDefaulted(manifest, live)));
    }

    private ObjectNode create(ObjectNode manifest, GuestObject wanted) {
        ObjectNode start = Json.merged(wanted.defaults(), wanted.initial());
        if (start.isEmpty()) {
            return api.apply(manifest, "", MANAGER);
        }
        // The object is created with all its fields, since a controller may act on it at once and a field may be
        // immutable.
        ObjectNode whole = Json.merged(start, manifest);
        whole.withObject("/metadata").put("resourceVersion", Applier.ONLY_IF_ABSENT);
        api.apply(whole, "", FIRST_MANAGER);
        api.apply(manifest, "", MANAGER);
        return api.apply(
                Json.merged(Json.missing(manifest, start), GuestObject.blank(wanted.name())), "", FIRST_MANAGER);
    }

    private ObjectNode update(ObjectNode live, ObjectNode manifest, GuestObject wanted) {
        ObjectNode sent = manifest.deepCopy();
        if (wanted.manifest().path("spec").equals(Json.object())) {
            withdrawSpec(live);
        } else if (wanted.shared()) {
            // A controller may take a field over between our read and this write.
            sent.withObject("/metadata").set("resourceVersion", live.at("/metadata/resourceVersion"));
        }
        try {
            return api.apply(sent, "", MANAGER);
        } catch (KubernetesClientException e) {
            if (!RecreatePolicy.wouldHelp(e) || !RecreatePolicy.losesNothing(Json.typed(live), Json.typed(manifest))) {
                throw e;
            }
            api.delete(live);
            return create(marked(wanted, appliedHash(manifest)), wanted);
        }
    }

    /**
     * Removes our fields from the spec by a patch. An apply that removes a custom resource's last spec field makes the
     * spec null, and is refused.
     */
    private void withdrawSpec(ObjectNode live) {
        ObjectNode changes = Json.object();
        ManagedFields.applied(Json.MAPPER.convertValue(live, GenericKubernetesResource.class), MANAGER, null)
                .path("f:spec")
                .propertyStream()
                .filter(field -> field.getKey().startsWith("f:"))
                .forEach(field ->
                        changes.withObject("/spec").putNull(field.getKey().substring(2)));
        if (!changes.isEmpty()) {
            api.patch(live, changes);
        }
    }

    /** A merge patch that sets the missing defaults, and removes what must be absent. */
    private static ObjectNode corrections(ObjectNode live, GuestObject wanted) {
        ObjectNode patch = Json.missing(live, wanted.defaults());
        wanted.absent().stream()
                .map(JsonPointer::compile)
                .filter(pointer -> !live.at(pointer).isMissingNode())
                .forEach(pointer ->
                        patch.withObject(pointer.head()).putNull(pointer.last().getMatchingProperty()));
        return patch;
    }
}
