package io.hostplane.bmac.reconciler;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.bmac.BmacProperties;
import io.hostplane.bmac.plan.HostPlan;
import io.hostplane.bmac.plan.HostPlanner;
import io.hostplane.bmac.plan.ObservedHost;
import io.hostplane.bmac.report.HostStatusRegistry;
import io.hostplane.bmac.resource.Agent;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.bmac.resource.Edit;
import io.hostplane.bmac.resource.ExternalResource;
import io.hostplane.bmac.resource.InfraEnv;
import io.hostplane.bmac.spoke.Spokes;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.ExactDelete;
import io.hostplane.common.apply.LoopDetector;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.controller.OptionalApi;
import io.hostplane.common.controller.Wakeups;
import io.hostplane.common.reconcile.OnConflict;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.reconcile.StepReconciler;
import io.hostplane.common.reconcile.StepResult;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.sdk.PrimaryCache;
import io.hostplane.common.shard.LetsGo;
import io.hostplane.common.shard.Sharded;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Advances a host by one phase. This is not a {@code FinalizingReconciler}, which would put the finalizer on every host. */
@Component
@Sharded
@OptionalApi(alsoNeeds = {Agent.class, InfraEnv.class})
@ControllerConfiguration(
        name = "bare-metal-host",
        generationAwareEventProcessing = false,
        triggerReconcilerOnAllEvents = true)
final class HostReconciler extends StepReconciler<BareMetalHost> implements LetsGo {
    private static final Logger LOG = LoggerFactory.getLogger(HostReconciler.class);

    private static final Duration AFTER_A_LOOP = Duration.ofMinutes(1);

    private final ApiDiscovery discovery;
    private final OriginalController original;
    private final Spokes spokes;
    private final HostStatusRegistry statuses;
    private final BmacProperties properties;
    private final LoopDetector loops = new LoopDetector(System::nanoTime);

    HostReconciler(
            ApiDiscovery discovery,
            OriginalController original,
            Spokes spokes,
            HostStatusRegistry statuses,
            BmacProperties properties,
            Clock clock) {
        super(clock);
        this.discovery = discovery;
        this.original = original;
        this.spokes = spokes;
        this.statuses = statuses;
        this.properties = properties;
    }

    @Override
    public List<EventSource<?, BareMetalHost>> prepareEventSources(EventSourceContext<BareMetalHost> context) {
        spokes.clear();
        statuses.loadAnnounced();
        List<EventSource<?, BareMetalHost>> sources =
                new ArrayList<>(new Caches(context, discovery, original, statuses, properties).eventSources());
        sources.addAll(List.of(
                new OwnedObjects<>(context, List.of(Secret.class)),
                new ReferencedObjects<>(context, Secret.class),
                new Wakeups<>()));
        return sources;
    }

    @Override
    protected List<Step> steps(Reconciliation<BareMetalHost> reconciliation) {
        return List.of(
                Step.of("give way to the original controller", () -> giveWay(reconciliation)),
                Step.run("plan the next step and carry it out", () -> carryOut(plan(reconciliation), reconciliation)));
    }

    @Override
    protected void onDeleted(Context<BareMetalHost> context) {
        statuses.remove(context.getPrimaryResource());
    }

    @Override
    protected OnConflict onConflict() {
        return OnConflict.REQUEUE_ALSO_IF_GONE;
    }

    @Override
    public boolean letGo(Context<?> context) {
        statuses.remove(context.getPrimaryResource());
        return !spokes.hasRunningTaskFor(Wakeups.of(context));
    }

    /** Stopping this controller takes a moment, and meanwhile it must not write beside assisted-service's own. */
    private StepResult giveWay(Reconciliation<BareMetalHost> reconciliation) {
        original.observe(reconciliation.resource());
        if (original.reason().isEmpty()) {
            return StepResult.DONE;
        }
        reconciliation.requeueAfter(properties.originalQuietPeriod());
        return StepResult.waitingFor("the original controller to stop");
    }

    private HostPlan plan(Reconciliation<BareMetalHost> reconciliation) {
        Context<BareMetalHost> context = reconciliation.context();
        ObservedHost observed = Caches.of(context).observe(reconciliation.resource(), reconciliation.now());
        LiveHostEffects effects = new LiveHostEffects(context, spokes);
        HostPlan plan = HostPlanner.plan(observed, effects);
        effects.release();
        return plan;
    }

    private void carryOut(HostPlan plan, Reconciliation<BareMetalHost> reconciliation) {
        try {
            boolean wrote = write(plan, reconciliation.context());
            report(plan, List.of());
            if (wrote) {
                // Our own write causes no event, and may have made the next step due.
                reconciliation.requeueAfter(Duration.ZERO);
            } else {
                plan.requeueDelay().ifPresent(reconciliation::requeueAfter);
            }
        } catch (Problem loop) {
            report(plan, List.of(loop));
            reconciliation.requeueAfter(AFTER_A_LOOP);
        } catch (KubernetesClientException e) {
            if (!onConflict().covers(e)) {
                report(
                        plan,
                        List.of(new Problem(
                                Reasons.RECONCILIATION_ERROR, "This step cannot be written: " + Problem.explain(e))));
            }
            throw e;
        }
    }

    /** The order matters: an Agent is deleted before its host is released, and approved only after its host has the image. */
    private boolean write(HostPlan plan, Context<BareMetalHost> context) {
        KubernetesClient client = context.getClient();
        if (plan.deletesAgent()) {
            ExactDelete.send(client, plan.agent().orElseThrow().object());
        }
        Optional<BareMetalHost> host;
        try {
            host = send(client, plan.host());
        } catch (Problem | KubernetesClientException e) {
            // After a conflict, the hints that the plan was made from may be the old ones.
            if (!(e instanceof KubernetesClientException refusal && onConflict().covers(refusal))) {
                plan.diskGuard().ifPresent(guard -> sendAgent(context, guard));
            }
            throw e;
        }
        host.ifPresent(written -> PrimaryCache.update(context, written));
        Optional<Agent> agent = plan.agent().flatMap(edit -> sendAgent(context, edit));
        return host.isPresent() || agent.isPresent();
    }

    private Optional<Agent> sendAgent(Context<BareMetalHost> context, Edit<Agent> edit) {
        Optional<Agent> agent = send(context.getClient(), edit);
        agent.ifPresent(written -> Caches.of(context).wrote(edit.object(), written));
        return agent;
    }

    /** The patch carries the version that it was decided on, so it overwrites nobody's edit. */
    private <T extends ExternalResource> Optional<T> send(KubernetesClient client, Edit<T> edit) {
        if (edit.isEmpty()) {
            return Optional.empty();
        }
        T object = edit.object();
        ObjectNode changes = edit.changes();
        String uid = object.getMetadata().getUid();
        String hash = Applier.hash(changes);
        if (loops.isLooping(uid, hash)) {
            throw new Problem(
                    Reasons.UPDATE_LOOP,
                    "%s was given the same change %d times in a minute, and is left alone for now. Stop whatever keeps undoing %s."
                            .formatted(Metadata.describe(object), LoopDetector.LIMIT, edit.fields()));
        }
        T written = MergePatch.sendIfUnchanged(client, object, changes);
        loops.wrote(uid, hash);
        LOG.debug("Changed {} of {}", edit.fields(), Metadata.describe(object));
        return Optional.of(written);
    }

    private void report(HostPlan plan, List<Problem> failures) {
        BareMetalHost host = plan.host().object();
        plan.progress()
                .ifPresentOrElse(
                        progress -> statuses.post(
                                host, plan.agent().map(edit -> edit.object().name()), progress.with(failures)),
                        () -> statuses.remove(host));
    }
}
