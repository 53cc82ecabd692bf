package io.hostplane.guestconfig.apply;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.controller.Wakeups;
import io.hostplane.common.remote.Access;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.common.remote.Unreachable;
import io.hostplane.common.status.Problem;
import io.hostplane.guestconfig.plan.ControlPlaneObjects;
import io.hostplane.guestconfig.plan.Inputs;
import io.hostplane.guestconfig.plan.PendingException;
import io.hostplane.guestconfig.plan.Plan;
import io.hostplane.guestconfig.plan.ResourceGroup;
import io.hostplane.guestconfig.remote.GuestConnections;
import io.hostplane.guestconfig.remote.ListWatch;
import io.hostplane.guestconfig.remote.Session;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A guest during one reconciliation. Every group makes a plan, the plans are executed, and objects that no plan names
 * any more are deleted.
 */
public final class ConnectedGuest implements Inputs {

    /** This label names the group that has published an object in the control plane's namespace. */
    private static final String GROUP_LABEL = "hostplane.io/guest-group";

    /** A slow guest holds a worker at most this long for each group. The next reconciliation continues the work. */
    private static final Duration TIME_PER_GROUP = Duration.ofSeconds(15);

    /** Deleting an object of these kinds would delete data. */
    private static final Set<String> NEVER_PRUNED =
            Set.of("Namespace", "PersistentVolume", "PersistentVolumeClaim", "CustomResourceDefinition");

    private final Context<HostedControlPlane> context;
    private final ControlPlaneObjects objects;
    private final Access access;
    private final Session session;
    private final Applier applier;
    private final GroupFailures failures = new GroupFailures();
    private final Map<String, Object> statusFields = new TreeMap<>();
    private final List<Instant> requeues = new ArrayList<>();
    private final GuestWriter writer;
    private GuestInventory inventory;

    public ConnectedGuest(
            Context<HostedControlPlane> context, ControlPlaneObjects objects, Access access, Session session) {
        this.context = context;
        this.objects = objects;
        this.access = access;
        this.session = session;
        this.applier = new Applier(context);
        this.writer =
                isDryRun() ? new DryRunWriter(session.api(), applier.draft().orElseThrow()) : new GuestApplier(session);
        this.inventory = GuestInventory.read(applier, objects.namespace());
    }

    /** Whether the inventory lists an object of this group. The guest itself is not asked. */
    public static boolean hasObjectsOf(Context<HostedControlPlane> context, String group) {
        return !GuestInventory.read(
                        new Applier(context),
                        context.getPrimaryResource().getMetadata().getNamespace())
                .of(group)
                .isEmpty();
    }

    /**
     * Plans the groups, executes their plans, and prunes.
     *
     * @param idle the names of groups that do not run, and whose objects stay
     */
    public GroupFailures applyGroups(List<ResourceGroup> groups, Predicate<String> idle) {
        Map<String, Plan> plans = new LinkedHashMap<>();
        Set<String> unfinished = new HashSet<>();
        for (ResourceGroup group : groups) {
            Plan plan = new Plan();
            plans.put(group.name(), plan);
            if (!failures.run(group.name(), "", () -> group.planner().accept(this, plan))) {
                unfinished.add(group.name());
            }
        }
        Predicate<String> spared = idle.or(unfinished::contains);

        // Objects enter the inventory before they are created, so that a crash cannot leave one that is never pruned.
        plans.forEach((group, plan) -> inventory = inventory.with(group, plan.managed()));
        inventory.store(applier, objects.namespace());

        Map<String, String> owners = owners(plans, spared);
        Map<String, Set<ObjectName>> wanted = new HashMap<>();
        plans.forEach((group, plan) -> wanted.put(group, Set.copyOf(plan.managed())));
        plans.forEach((group, plan) -> execute(group, plan, owners));
        inventory
                .kept()
                .forEach((group, names) -> names.stream()
                        .filter(name -> !spared.test(group)
                                && !wanted.getOrDefault(group, Set.of()).contains(name))
                        .forEach(name -> failures.run(group, name.toString(), () -> prune(group, name, owners))));
        inventory.store(applier, objects.namespace());
        applier.prune(object ->
                Metadata.label(object, GROUP_LABEL).filter(spared.negate()).isPresent());
        session.closeUnusedWatches();
        return failures;
    }

    /** The fields of the control plane's status that the groups have reported. */
    public Map<String, Object> statusFields() {
        return Map.copyOf(statusFields);
    }

    /** The earliest time at which a group wants to run again. */
    public Optional<Instant> requeueAt() {
        return requeues.stream().min(Comparator.naturalOrder());
    }

    /** The group that manages each object. If two want the same object, the later group wins. */
    private Map<String, String> owners(Map<String, Plan> plans, Predicate<String> spared) {
        Map<String, String> owners = new HashMap<>();
        inventory.kept().forEach((group, names) -> {
            if (spared.test(group)) {
                names.forEach(name -> owners.put(name.identity(), group));
            }
        });
        plans.forEach((group, plan) -> (spared.test(group) ? inventory.of(group) : plan.managed())
                .forEach(name -> owners.put(name.identity(), group)));
        return owners;
    }

    private void execute(String group, Plan plan, Map<String, String> owners) {
        long deadline = System.nanoTime() + TIME_PER_GROUP.toNanos();
        for (Plan.Action action : plan.actions()) {
            if (System.nanoTime() - deadline > 0) {
                failures.run(group, "", () -> {
                    throw new Problem(
                            Reasons.ROLLING_OUT,
                            "Not finished within %d s. The next pass goes on.".formatted(TIME_PER_GROUP.toSeconds()));
                });
                plan.actions().stream()
                        .filter(Plan.Publish.class::isInstance)
                        .forEach(publish -> applier.retain(((Plan.Publish) publish).object()));
                return;
            }
            if (action instanceof Plan.DeleteUnlessManaged delete) {
                if (!owners.containsKey(ObjectName.of(delete.live()).identity())) {
                    execute(group, new Plan.Delete(delete.live()));
                }
            } else if (!(action instanceof Plan.Apply apply)
                    || group.equals(owners.get(apply.object().name().identity()))) {
                execute(group, action);
            }
        }
    }

    private void execute(String group, Plan.Action action) {
        if (action instanceof Plan.Apply apply) {
            attempt(group, apply.object().name(), () -> writer.apply(apply.object()));
        } else if (action instanceof Plan.RunOnce run) {
            attempt(group, run.job().name(), () -> writer.runOnce(run));
        } else if (action instanceof Plan.Delete delete) {
            attempt(group, ObjectName.of(delete.live()), () -> writer.delete(delete.live()));
        } else if (action instanceof Plan.Patch patch) {
            attempt(group, ObjectName.of(patch.live()), () -> writer.patch(patch.live(), patch.changes()));
        } else if (action instanceof Plan.Edit edit) {
            attempt(group, edit.name(), () -> writer.edit(edit));
        } else if (action instanceof Plan.Publish publish) {
            failures.run(group, "", () -> publish(group, publish.object()));
        } else if (isDryRun()) {
            // A dry run does not list the remaining kinds of action.
            return;
        } else if (action instanceof Plan.DeleteOnce once
                && !inventory.deletedOnce().contains(once.name())) {
            if (attempt(group, once.name(), () -> session.api().get(once.name()).ifPresent(writer::delete))) {
                inventory = inventory.havingDeleted(once.name());
            }
        } else if (action instanceof Plan.Report report) {
            statusFields.put(report.field(), report.value());
        } else if (action instanceof Plan.Requeue requeue) {
            requeues.add(requeue.time());
        } else if (action instanceof Plan.PatchInManagementCluster patch) {
            failures.run(
                    group,
                    Metadata.describe(patch.live()),
                    () -> MergePatch.send(context.getClient(), patch.live(), patch.changes()));
        } else if (action instanceof Plan.ApplyInInfraCluster apply) {
            ObjectName name = apply.object().name();
            attempt(
                    group,
                    name,
                    () -> inInfraCluster(
                            apply.cluster(),
                            infra -> new GuestApplier(infra).apply(apply.object(), infra.watchObject(name), () -> {})));
        }
    }

    private boolean attempt(String group, ObjectName object, Runnable write) {
        return failures.run(group, isDryRun() ? "" : object.toString(), write);
    }

    private boolean isDryRun() {
        return applier.draft().isPresent();
    }

    private void publish(String group, HasMetadata object) {
        object.setMetadata(object.getMetadata()
                .edit()
                .withNamespace(objects.namespace())
                .addToLabels(GROUP_LABEL, group)
                .build());
        applier.createOrUpdate(object);
    }

    private void prune(String group, ObjectName name, Map<String, String> owners) {
        if (!owners.containsKey(name.identity()) && !NEVER_PRUNED.contains(name.kind())) {
            session.api().get(name).filter(GuestApplier::isOurs).ifPresent(writer::delete);
        }
        inventory = inventory.without(group, name);
    }

    /**
     * Does work in the cluster that runs the guest's machines. If that is unreachable, it throws a {@link Problem}, so
     * that only one group fails.
     */
    public void inInfraCluster(Access cluster, Consumer<Session> work) {
        try {
            work.accept(GuestConnections.of(context)
                    .session(context, "elsewhere", cluster)
                    .orElseThrow(PendingException::new));
        } catch (Unreachable e) {
            throw e.problem();
        }
    }

    /** The guest's API, for work that a plan cannot express. */
    public RemoteApi api() {
        return session.api();
    }

    /** Deletes what a group has published in the control plane's namespace. */
    public void withdraw(String group) {
        applier.prune(object -> Metadata.label(object, GROUP_LABEL).equals(Optional.of(group)));
    }

    @Override
    public ControlPlaneObjects controlPlaneObjects() {
        return objects;
    }

    @Override
    public String authority() {
        return access.authority()
                .orElseThrow(
                        () -> Problem.invalid("The guest's kubeconfig has no certificate-authority-data. Add it."));
    }

    @Override
    public Optional<ObjectNode> guest(ObjectName name) {
        return session.read(name);
    }

    @Override
    public <T> List<T> guest(ListWatch<T> listWatch) {
        return session.list(listWatch);
    }

    @Override
    public <T extends HasMetadata> Optional<T> published(Class<T> kind, String name) {
        return applier.cached(kind, objects.namespace(), name).filter(applier::owns);
    }

    @Override
    public boolean serves(Kind kind) {
        return session.api().serves(kind);
    }

    @Override
    public boolean isNamespaced(Kind kind) {
        return session.api().isNamespaced(kind);
    }

    @Override
    public boolean isUnmanaged(ObjectName name) {
        return !inventory.has(name)
                && session.api()
                        .get(name)
                        .filter(live -> !GuestApplier.isOurs(live))
                        .isPresent();
    }

    @Override
    public Runnable wakeup() {
        return Wakeups.of(context);
    }
}
