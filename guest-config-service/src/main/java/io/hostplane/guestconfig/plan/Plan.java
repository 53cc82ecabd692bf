package io.hostplane.guestconfig.plan;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.common.remote.Access;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The actions that one group wants, in order. An object that it applied before and now leaves out is deleted, unless
 * that would delete data.
 */
public final class Plan {
    /** One thing to do. An action that fails does not stop the next. */
    public sealed interface Action {}

    /** Applies an object in the guest. An existing object of the same name is adopted. */
    public record Apply(GuestObject object) implements Action {}

    /** Starts a Job, or a Pod that ends, once for each version of its manifest. */
    public record RunOnce(GuestObject job) implements Action {
        /** The ConfigMap that records the start. */
        public ObjectName receipt() {
            ObjectName name = job.name();
            return Kind.CONFIG_MAP.named(
                    requireNonNull(name.namespace()),
                    "hostplane-%s-%s".formatted(name.kind().toLowerCase(Locale.ROOT), name.name()));
        }
    }

    /** Leaves an object of the guest as it is, where leaving it out of the plan would delete it. */
    public record Retain(ObjectName name) implements Action {}

    /** Deletes an object of the guest, whoever made it, as it was read. */
    public record Delete(JsonNode live) implements Action {}

    /** Like {@link Delete}, unless another group manages the object, as the user's manifests may. */
    public record DeleteUnlessManaged(JsonNode live) implements Action {}

    /** Deletes an object of the guest if it is there. Once that has succeeded, it is never looked for again. */
    public record DeleteOnce(ObjectName name) implements Action {}

    /** A JSON merge patch for an object of the guest that is not ours, as it was read. */
    public record Patch(JsonNode live, ObjectNode changes) implements Action {}

    /**
     * Reads an object of the guest that is not ours, and sends the merge patch that the function makes of it, unless that is empty.
     *
     * @param subresource empty, or such as {@code /approval}
     */
    public record Edit(ObjectName name, String subresource, Function<ObjectNode, ObjectNode> changes)
            implements Action {}

    /** Sets a field of the control plane's status. */
    public record Report(String field, Object value) implements Action {}

    /** Asks for a reconciliation at this time. */
    public record Requeue(Instant time) implements Action {}

    /** Applies a ConfigMap, Secret, Service or Route in the control plane's namespace. */
    public record Publish(HasMetadata object) implements Action {}

    /** A JSON merge patch for an object in the control plane's namespace that another controller owns. */
    public record PatchInManagementCluster(HasMetadata live, ObjectNode changes) implements Action {}

    /** Applies an object in the cluster that runs the guest's machines. It is never pruned. */
    public record ApplyInInfraCluster(Access cluster, GuestObject object) implements Action {}

    private final List<Action> actions = new ArrayList<>();

    public void add(Action action) {
        actions.add(action);
    }

    /** Adds an action that must not wait behind many others. */
    public void addFirst(Action action) {
        actions.add(0, action);
    }

    public void apply(GuestObject object) {
        add(new Apply(object));
    }

    public void apply(ObjectNode manifest) {
        apply(GuestObject.of(manifest));
    }

    public void apply(Bundle bundle) {
        bundle.objects().forEach(this::apply);
    }

    public List<Action> actions() {
        return List.copyOf(actions);
    }

    public List<ObjectName> managed() {
        return actions.stream().flatMap(Plan::managedBy).toList();
    }

    private static Stream<ObjectName> managedBy(Action action) {
        if (action instanceof Apply apply) {
            return Stream.of(apply.object().name());
        }
        if (action instanceof RunOnce run) {
            return Stream.of(run.job().name(), run.receipt());
        }
        return action instanceof Retain retain ? Stream.of(retain.name()) : Stream.empty();
    }
}
