package io.hostplane.common.status;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.common.ManagedFields;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.sdk.PrimaryCache;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ResourceOperations;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** Writes a service's own status fields, only when they have changed, and an Event for each transition. */
public final class StatusWriter {

    private static final String CONDITIONS = "conditions";

    private final Clock clock;
    private final ServiceIdentity identity;
    private final Events events;

    public StatusWriter(Clock clock, ServiceIdentity identity) {
        this.clock = clock;
        this.identity = identity;
        this.events = new Events(clock, identity);
    }

    /**
     * Applies the status of the reconcile's resource. Fields and conditions that this service wrote before and now leaves out
     * are removed; those of other services stay.
     *
     * @param status builds the status around the finished conditions
     */
    public <S, P extends CustomResource<?, S>> void write(
            Context<P> context, List<Verdict> verdicts, Function<List<Condition>, S> status) {
        report(context, verdicts, Set.of(), status, wanted -> {
            P update = context.getClient().getKubernetesSerialization().clone(context.getPrimaryResource());
            update.setSpec(null);
            update.setStatus(wanted);
            update.setMetadata(identityOf(update));
            context.resourceOperations().serverSideApplyPrimaryStatus(update, ResourceOperations.Options.cacheOnly());
        });
    }

    /**
     * Like {@link #write}, for a service that owns a few fields of a status whose type requires others.
     *
     * @param restamped the condition types that get the present time even if unchanged, as a heartbeat
     */
    public <P extends CustomResource<?, ?>> void writePart(
            Context<P> context, List<Verdict> verdicts, Set<String> restamped, Map<String, ?> fields) {
        P resource = context.getPrimaryResource();
        Function<List<Condition>, Map<String, Object>> status = conditions -> {
            Map<String, Object> part = new TreeMap<>(fields);
            part.put(CONDITIONS, conditions);
            return part;
        };
        report(context, verdicts, restamped, status, wanted -> {
            P updated = applyPart(context.getClient(), resource, identity.name(), wanted);
            PrimaryCache.update(context, updated);
        });
    }

    static <T extends HasMetadata> T applyPart(KubernetesClient client, T resource, String manager, Object status) {
        String patch = client.getKubernetesSerialization()
                .asJson(Map.of(
                        "apiVersion", resource.getApiVersion(),
                        "kind", resource.getKind(),
                        "metadata", identityOf(resource),
                        "status", status));
        return client.resource(resource)
                .subresource("status")
                .patch(
                        new PatchContext.Builder()
                                .withPatchType(PatchType.SERVER_SIDE_APPLY)
                                .withFieldManager(manager)
                                .withForce(true)
                                .build(),
                        patch);
    }

    /** The UID keeps a status from reaching a later resource of the same name. */
    private static ObjectMeta identityOf(HasMetadata resource) {
        return new ObjectMetaBuilder()
                .withNamespace(resource.getMetadata().getNamespace())
                .withName(resource.getMetadata().getName())
                .withUid(resource.getMetadata().getUid())
                .build();
    }

    private <S> void report(
            Context<? extends CustomResource<?, ?>> context,
            List<Verdict> verdicts,
            Set<String> restamped,
            Function<List<Condition>, S> status,
            Consumer<S> apply) {
        CustomResource<?, ?> resource = context.getPrimaryResource();
        KubernetesSerialization json = context.getClient().getKubernetesSerialization();
        JsonNode current = resource.getStatus() == null
                ? MissingNode.getInstance()
                : json.convertValue(resource.getStatus(), JsonNode.class);
        List<Condition> before = current.has(CONDITIONS)
                ? List.of(json.convertValue(current.get(CONDITIONS), Condition[].class))
                : List.of();
        Instant now = clock.instant().truncatedTo(ChronoUnit.SECONDS);
        List<Condition> after = verdicts.stream()
                .map(verdict -> condition(
                        verdict,
                        restamped.contains(verdict.type()) ? List.of() : before,
                        resource.getMetadata().getGeneration(),
                        now))
                .toList();
        S wanted = status.apply(after);

        JsonNode owned =
                ManagedFields.applied(resource, identity.name(), "status").path("f:status");
        if (before.containsAll(after)
                && owned.path("f:" + CONDITIONS).size() <= after.size()
                && otherFieldsMatch(json.convertValue(wanted, JsonNode.class), current, owned)) {
            return;
        }
        // The Events are sent first, because once the status is written no later reconcile could tell that they are
        // due.
        verdicts.stream()
                .filter(verdict -> verdict.subjects().isEmpty()
                        ? isNews(verdict, before)
                        : !before.contains(Condition.find(after, verdict.type()).orElseThrow()))
                .forEach(verdict -> announce(context.getClient(), resource, verdict));
        apply.accept(wanted);
    }

    /**
     * A reconcile that is repeated on the same version of the resource makes no second Event, and neither does the
     * same list of subjects.
     */
    private void announce(KubernetesClient client, HasMetadata resource, Verdict verdict) {
        ObjectMeta metadata = resource.getMetadata();
        events.recordOnce(
                String.join(
                        "/",
                        metadata.getUid(),
                        verdict.subjects().isEmpty()
                                ? metadata.getResourceVersion()
                                : verdict.subjects().toString(),
                        verdict.type(),
                        verdict.status(),
                        verdict.reason()),
                client,
                resource,
                verdict.tone() == Verdict.Tone.BAD,
                verdict.reason(),
                verdict.type() + " is " + verdict.status() + ": " + verdict.message());
    }

    private static Condition condition(Verdict verdict, List<Condition> before, long generation, Instant now) {
        Instant since = Condition.find(before, verdict.type())
                .filter(old -> old.status().equals(verdict.status()))
                .map(Condition::lastTransitionTime)
                .orElse(now);
        return new Condition(
                verdict.type(),
                verdict.status(),
                verdict.reason(),
                Events.publishable(verdict.message()),
                generation,
                since);
    }

    private static boolean otherFieldsMatch(JsonNode wanted, JsonNode current, JsonNode owned) {
        boolean allPresent = wanted.propertyStream()
                .allMatch(field ->
                        field.getKey().equals(CONDITIONS) || field.getValue().equals(current.get(field.getKey())));
        return allPresent
                && owned.propertyStream()
                        .allMatch(field -> wanted.has(field.getKey().substring("f:".length())));
    }

    private static boolean isNews(Verdict verdict, List<Condition> before) {
        Optional<Condition> old = Condition.find(before, verdict.type());
        return switch (verdict.tone()) {
            case NEUTRAL -> false;
            case GOOD ->
                old.filter(it -> !it.status().equals(verdict.status())
                                && !it.status().equals("Unknown"))
                        .isPresent();
            case BAD ->
                old.filter(it -> it.status().equals(verdict.status())
                                && it.reason().equals(verdict.reason()))
                        .isEmpty();
        };
    }
}
