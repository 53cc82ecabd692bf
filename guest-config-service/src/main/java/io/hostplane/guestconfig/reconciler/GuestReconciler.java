package io.hostplane.guestconfig.reconciler;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.openshift.api.model.Route;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Reasons;
import io.hostplane.api.Shards;
import io.hostplane.api.contract.CleanupOutcome;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.Flavour;
import io.hostplane.api.value.Pause;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.controller.SpecOrAnnotations;
import io.hostplane.common.controller.Wakeups;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.plan.Planner;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.remote.Json;
import io.hostplane.common.shard.HandOver;
import io.hostplane.common.shard.Sharded;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.StatusWriter;
import io.hostplane.common.status.Verdict;
import io.hostplane.guestconfig.GuestProperties;
import io.hostplane.guestconfig.cleanup.Cleanup;
import io.hostplane.guestconfig.manifest.UserManifests;
import io.hostplane.guestconfig.node.Membership;
import io.hostplane.guestconfig.plan.ControlPlaneInformers;
import io.hostplane.guestconfig.plan.ControlPlaneObjects;
import io.hostplane.guestconfig.plan.GuestFlavour;
import io.hostplane.guestconfig.plan.ResourceGroup;
import io.hostplane.guestconfig.remote.GuestConnections;
import io.hostplane.guestconfig.webhook.WebhookGuard;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.MaxReconciliationInterval;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.rate.RateLimited;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.filter.OnUpdateFilter;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Decides whether a guest is configured, cleaned up or left alone, and reports on it. */
@Component
@Sharded
@ControllerConfiguration(
        name = Shards.GUEST_CONTROLLER,
        generationAwareEventProcessing = false,
        triggerReconcilerOnAllEvents = true,
        informer = @Informer(onUpdateFilter = GuestReconciler.RelevantChange.class),
        // For the kinds that a guest comes to serve, which no watch reports.
        maxReconciliationInterval =
                @MaxReconciliationInterval(
                        interval = GuestReconciler.MAX_INTERVAL_MINUTES,
                        timeUnit = TimeUnit.MINUTES))
// However busy a guest is, it gets no more than its share.
@RateLimited(maxReconciliations = 8, within = 1)
final class GuestReconciler implements Reconciler<HostedControlPlane>, Planner<HostedControlPlane> {
    static final int MAX_INTERVAL_MINUTES = 10;
    private static final String CONFIGURED = ConditionTypes.GUEST_CONFIGURED;
    private static final String DESTROYED = ConditionTypes.CLOUD_RESOURCES_DESTROYED;
    private static final Duration WHILE_CLEANING = Duration.ofSeconds(2);

    /** An OpenShift control plane takes a condition that is ten minutes old for a clean-up that has died. */
    private static final Duration HEARTBEAT = Duration.ofSeconds(20);

    private static final Duration FIRST_RETRY = Duration.ofMillis(500);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(30);

    private final Map<Flavour, GuestFlavour> groups;
    private final Cleanup cleanup;
    private final StatusWriter statusWriter;
    private final ApiDiscovery discovery;
    private final Supplier<GuestConnections> connections;
    private final Duration resyncInterval;
    private final Clock clock;

    GuestReconciler(
            List<GuestFlavour> groups,
            Cleanup cleanup,
            StatusWriter statusWriter,
            ApiDiscovery discovery,
            GuestProperties properties,
            ServiceIdentity identity,
            Leadership leadership,
            Clock clock) {
        this.groups = groups.stream().collect(toMap(GuestFlavour::flavour, it -> it));
        this.cleanup = cleanup;
        this.statusWriter = statusWriter;
        this.discovery = discovery;
        this.connections = () -> new GuestConnections(properties, identity, leadership);
        this.resyncInterval = properties.resyncInterval();
        this.clock = clock;
    }

    @Override
    public List<EventSource<?, HostedControlPlane>> prepareEventSources(
            EventSourceContext<HostedControlPlane> context) {
        List<Class<? extends HasMetadata>> published =
                new ArrayList<>(List.of(ConfigMap.class, Secret.class, Service.class));
        List<EventSource<?, HostedControlPlane>> sources = new ArrayList<>(List.of(
                connections.get(),
                new Wakeups<>(),
                new ReferencedObjects<>(context, Secret.class),
                new ReferencedObjects<>(context, ConfigMap.class),
                new ReferencedObjects<>(context, Deployment.class)));
        sources.addAll(ControlPlaneInformers.eventSources(context));
        if (discovery.serves(Route.class)) {
            published.add(Route.class);
            sources.add(new ReferencedObjects<>(context, Route.class));
        }
        sources.add(new OwnedObjects<>(context, published));
        return sources;
    }

    @Override
    public UpdateControl<HostedControlPlane> reconcile(
            HostedControlPlane controlPlane, Context<HostedControlPlane> context) {
        if (context.isPrimaryResourceDeleted() || controlPlane.getSpec() == null) {
            GuestConnections.of(context).release(controlPlane);
            return UpdateControl.noUpdate();
        }
        if (!HandOver.isOurs(context)) {
            return UpdateControl.noUpdate();
        }
        ControlPlaneObjects objects = new ControlPlaneObjects(context);
        Optional<Duration> next = pass(context, objects, clock.instant());
        objects.retainWatches();
        UpdateControl<HostedControlPlane> control = UpdateControl.noUpdate();
        return next.map(control::rescheduleAfter).orElse(control);
    }

    @Override
    public void plan(Context<HostedControlPlane> context, Draft draft) {
        GuestFlavour own = requireNonNull(groups.get(
                Flavour.ofImage(context.getPrimaryResource().getSpec().releaseImage())));
        new GuestDryRun(context, draft).run(own, clock.instant());
    }

    static List<ResourceGroup> all(GuestFlavour own) {
        return Stream.concat(own.all().stream(), Stream.of(WebhookGuard.GROUP, UserManifests.GROUP))
                .toList();
    }

    /** Returns when the next is due, unless only an event need bring one. */
    private Optional<Duration> pass(Context<HostedControlPlane> context, ControlPlaneObjects objects, Instant now) {
        HostedControlPlane controlPlane = objects.controlPlane();
        Flavour flavour = Flavour.ofImage(controlPlane.getSpec().releaseImage());
        GuestFlavour own = requireNonNull(groups.get(flavour));
        if (flavour == Flavour.OPENSHIFT && !objects.options().configuredByHostplane()) {
            return letGo(context, List.of());
        }
        Optional<String> otherOwner = own.otherOwner(objects);
        if (otherOwner.isPresent()) {
            return letGo(context, List.of(blocked(otherOwner.get())));
        }
        if (Cleanup.isDue(controlPlane, flavour)) {
            return cleanUp(context, objects, flavour, now);
        }
        if (controlPlane.isMarkedForDeletion()) {
            GuestConnections.of(context).release(controlPlane);
            return Optional.empty();
        }
        Cleanup.forget(context);
        Pause pause = Pause.of(controlPlane.getSpec().pausedUntil());
        if (pause.holdsAt(now)) {
            return Stream.of(
                            standBack(context, objects, own, "Nothing is changed while spec.pausedUntil holds.", now),
                            pause.end().map(end -> Duration.between(now, end)))
                    .flatMap(Optional::stream)
                    .min(Comparator.naturalOrder());
        }
        if (controlPlane.status().kubeConfig() == null
                || condition(controlPlane, ConditionTypes.API_SERVER_AVAILABLE)
                        .filter(it -> it.status().equals("False"))
                        .isPresent()) {
            return letGo(
                    context,
                    List.of(Verdict.neutral(
                            CONFIGURED, false, Reasons.WAITING_FOR_AVAILABLE, "Waiting for the API server.")));
        }
        Optional<String> otherRelease = own.runningRelease(objects)
                .filter(release -> !release.equals(controlPlane.getSpec().releaseImage()));
        if (otherRelease.isPresent()) {
            return standBack(
                    context,
                    objects,
                    own,
                    "Nothing is changed until the control plane has moved from %s to %s."
                            .formatted(
                                    otherRelease.get(), controlPlane.getSpec().releaseImage()),
                    now);
        }
        return configure(context, objects, own, now);
    }

    /** Changes nothing, but that workers can join, and a clean-up which was called off stops barring the guest's pods. */
    private Optional<Duration> standBack(
            Context<HostedControlPlane> context,
            ControlPlaneObjects objects,
            GuestFlavour own,
            String why,
            Instant now) {
        GuestVisit visit = GuestVisit.attempt(() -> {
            List<ResourceGroup> running = own.forJoining(objects);
            if (running.isEmpty() && !Cleanup.isBlocking(context)) {
                GuestConnections.of(context).release(context.getPrimaryResource());
                return GuestVisit.NONE;
            }
            return GuestVisit.run(
                    context,
                    objects,
                    running,
                    group -> !Cleanup.isBlocker(group)
                            && running.stream().noneMatch(other -> other.name().equals(group)));
        });
        Optional<Problem> problem = visit.problem();
        report(
                context,
                List.of(blocked(why + problem.map(it -> " " + it.message()).orElse(""))),
                Set.of());
        return problem.isPresent()
                ? Optional.of(LONGEST_RETRY)
                : visit.revisit().map(time -> Duration.between(now, time));
    }

    private Optional<Duration> configure(
            Context<HostedControlPlane> context, ControlPlaneObjects objects, GuestFlavour own, Instant now) {
        Map<String, Object> fields = new TreeMap<>(lastFields(context));
        GuestVisit visit = GuestVisit.attempt(() -> GuestVisit.run(context, objects, all(own), group -> false));
        if (visit.undecided()) {
            return Optional.empty();
        }
        Optional<Problem> problem = visit.problem();
        fields.putAll(visit.statusFields());
        statusWriter.writePart(
                context,
                List.of(Verdict.unless(problem, CONFIGURED, "The guest has all that Hostplane keeps in it.")),
                Set.of(),
                fields);
        return problem.isPresent()
                ? Optional.of(retryDelay(objects.controlPlane(), now))
                : Optional.of(visit.revisit()
                        .map(time -> Duration.between(now, time))
                        .filter(due -> due.compareTo(resyncInterval) < 0)
                        .orElse(resyncInterval));
    }

    /** As long again as it has been failing, within bounds. */
    private static Duration retryDelay(HostedControlPlane controlPlane, Instant now) {
        Duration failing = condition(controlPlane, CONFIGURED)
                .filter(it -> it.status().equals("False") && !it.reason().equals(Reasons.WAITING_FOR_AVAILABLE))
                .map(it -> Duration.between(it.lastTransitionTime(), now).dividedBy(2))
                .orElse(FIRST_RETRY);
        return Collections.min(List.of(LONGEST_RETRY, Collections.max(List.of(FIRST_RETRY, failing))));
    }

    private Optional<Duration> cleanUp(
            Context<HostedControlPlane> context, ControlPlaneObjects objects, Flavour flavour, Instant now) {
        Optional<Condition> last = condition(objects.controlPlane(), DESTROYED);
        if (last.filter(it -> CleanupOutcome.isFinal(it.status(), it.reason())).isPresent()) {
            GuestConnections.of(context).release(objects.controlPlane());
            return Optional.empty();
        }
        boolean beat = flavour == Flavour.OPENSHIFT
                && last.filter(it -> it.lastTransitionTime().plus(HEARTBEAT).isAfter(now))
                        .isEmpty();
        cleanup.advance(context, () -> GuestVisit.enter(context, objects), now)
                .ifPresent(verdict -> report(
                        context,
                        List.of(
                                Verdict.neutral(CONFIGURED, false, Reasons.DELETING, "The cluster is being deleted."),
                                verdict),
                        beat ? Set.of(DESTROYED) : Set.of()));
        return Optional.of(WHILE_CLEANING);
    }

    private Optional<Duration> letGo(Context<HostedControlPlane> context, List<Verdict> verdicts) {
        GuestConnections.of(context).release(context.getPrimaryResource());
        report(context, verdicts, Set.of());
        return Optional.empty();
    }

    private void report(Context<HostedControlPlane> context, List<Verdict> verdicts, Set<String> restamped) {
        statusWriter.writePart(context, verdicts, restamped, lastFields(context));
    }

    /** The last count stands while the guest is not asked. An OpenShift guest's is its payload's. */
    private static Map<String, Object> lastFields(Context<HostedControlPlane> context) {
        HostedControlPlane controlPlane = context.getPrimaryResource();
        Long nodes = controlPlane.status().nodeCount();
        return nodes != null && Flavour.ofImage(controlPlane.getSpec().releaseImage()) == Flavour.KUBERNETES
                ? Map.of(Membership.NODE_COUNT, nodes)
                : Map.of();
    }

    private static Verdict blocked(String message) {
        return new Verdict(CONFIGURED, "Unknown", Reasons.BLOCKED, message, Verdict.Tone.NEUTRAL);
    }

    private static Optional<Condition> condition(HostedControlPlane controlPlane, String type) {
        return Condition.find(controlPlane.status().conditions(), type);
    }

    /** Any change but one to this service's own conditions, whose words come from the guest. */
    static final class RelevantChange implements OnUpdateFilter<HostedControlPlane> {
        @Override
        public boolean accept(HostedControlPlane after, HostedControlPlane before) {
            return new SpecOrAnnotations().accept(after, before)
                    || !othersStatus(after).equals(othersStatus(before));
        }

        private static JsonNode othersStatus(HostedControlPlane controlPlane) {
            ObjectNode status = (ObjectNode) Json.tree(controlPlane.status());
            status.remove(Membership.NODE_COUNT);
            status.withArray("/conditions")
                    .removeIf(condition -> List.of(CONFIGURED, DESTROYED)
                            .contains(condition.path("type").asText()));
            return status;
        }
    }
}
