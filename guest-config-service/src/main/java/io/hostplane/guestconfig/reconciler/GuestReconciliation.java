package io.hostplane.guestconfig.reconciler;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.CleanupOutcome;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.reconcile.StepResult;
import io.hostplane.common.remote.Access;
import io.hostplane.common.remote.Unreachable;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.StatusWriter;
import io.hostplane.common.status.Verdict;
import io.hostplane.guestconfig.apply.ConnectedGuest;
import io.hostplane.guestconfig.apply.GroupFailures;
import io.hostplane.guestconfig.cleanup.Cleanup;
import io.hostplane.guestconfig.manifest.UserManifests;
import io.hostplane.guestconfig.node.Membership;
import io.hostplane.guestconfig.plan.ControlPlaneObjects;
import io.hostplane.guestconfig.plan.GuestFlavour;
import io.hostplane.guestconfig.plan.ResourceGroup;
import io.hostplane.guestconfig.remote.GuestConnections;
import io.hostplane.guestconfig.webhook.WebhookGuard;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The steps of one reconciliation of a guest. The step that ends it says what the status is to be. */
final class GuestReconciliation {
    private static final String CONFIGURED = ConditionTypes.GUEST_CONFIGURED;
    private static final String DESTROYED = ConditionTypes.CLOUD_RESOURCES_DESTROYED;
    private static final Duration WHILE_CLEANING = Duration.ofSeconds(2);
    private static final Duration HEARTBEAT = Duration.ofSeconds(20);
    private static final Duration FIRST_RETRY = Duration.ofMillis(500);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(30);

    /**
     * What came of applying groups.
     *
     * @param pending whether an answer is on its way, which will trigger the next reconciliation
     * @param requeueAt the earliest time at which a group wants to run again
     */
    private record Outcome(
            boolean pending, Optional<Problem> problem, Map<String, Object> statusFields, Optional<Instant> requeueAt) {
        static final Outcome NOT_CONNECTED = new Outcome(true, Optional.empty(), Map.of(), Optional.empty());

        static Outcome failed(Problem problem) {
            return new Outcome(false, Optional.of(problem), Map.of(), Optional.empty());
        }
    }

    private final Reconciliation<HostedControlPlane> reconciliation;
    private final Context<HostedControlPlane> context;
    private final HostedControlPlane controlPlane;
    private final ControlPlaneObjects objects;
    private final GuestFlavour flavour;
    private final Cleanup cleanup;
    private final StatusWriter statusWriter;
    private final Duration resyncInterval;

    /** Empty leaves the status as it is. An empty list removes this service's conditions. */
    private Optional<List<Verdict>> conditions = Optional.empty();

    private Set<String> restamped = Set.of();
    private Map<String, Object> reportedFields = Map.of();

    GuestReconciliation(
            Reconciliation<HostedControlPlane> reconciliation,
            GuestFlavour flavour,
            Cleanup cleanup,
            StatusWriter statusWriter,
            Duration resyncInterval) {
        this.reconciliation = reconciliation;
        this.context = reconciliation.context();
        this.controlPlane = reconciliation.resource();
        this.objects = new ControlPlaneObjects(context);
        this.flavour = flavour;
        this.cleanup = cleanup;
        this.statusWriter = statusWriter;
        this.resyncInterval = resyncInterval;
    }

    List<Step> steps() {
        return List.of(
                Step.of("check who configures the guest", this::checkOwner),
                Step.of("clean up if the cluster is being deleted", this::handleDeletion)
                        .notInDryRun(),
                Step.run("forget a cancelled clean-up", () -> Cleanup.forget(context))
                        .notInDryRun(),
                Step.run(
                        "obey the pause",
                        () -> reconciliation.obeyPause(controlPlane.getSpec().pausedUntil())),
                Step.run(
                                "let workers join during the pause",
                                () -> onlyLetWorkersJoin("Nothing is changed while spec.pausedUntil holds."))
                        .evenIfPaused()
                        .onlyIf(reconciliation::isPaused)
                        .notInDryRun(),
                Step.of("wait for the API server", this::awaitApiServer).notInDryRun(),
                Step.of("wait for the control plane's release", this::awaitRelease)
                        .notInDryRun(),
                Step.run("apply the resource groups", this::configure),
                Step.status(this::writeStatus),
                // This is listed as a status step so that it runs whichever step was the last.
                Step.status(objects::retainWatches));
    }

    private StepResult checkOwner() {
        if (!flavour.isEnabled(objects)) {
            report();
            return disconnectUntil("the cluster to ask for Hostplane's guest configuration");
        }
        Optional<String> otherOwner = flavour.otherOwner(objects);
        if (otherOwner.isPresent()) {
            report(blocked(otherOwner.get()));
            return disconnectUntil("the other controller to stop");
        }
        return StepResult.DONE;
    }

    private StepResult handleDeletion() {
        if (!flavour.isCleanupDue(controlPlane)) {
            return controlPlane.isMarkedForDeletion() ? disconnectUntil("the deletion") : StepResult.DONE;
        }
        Condition last = condition(DESTROYED).orElse(null);
        if (last != null && CleanupOutcome.isFinal(last.status(), last.reason())) {
            return disconnectUntil("the deletion");
        }
        if (flavour.needsCleanupHeartbeat()
                && (last == null || !last.lastTransitionTime().plus(HEARTBEAT).isAfter(reconciliation.now()))) {
            restamped = Set.of(DESTROYED);
        }
        cleanup.advance(context, this::connect, reconciliation.now())
                .ifPresent(progress -> report(
                        Verdict.neutral(CONFIGURED, false, Reasons.DELETING, "The cluster is being deleted."),
                        progress));
        reconciliation.requeueAfter(WHILE_CLEANING);
        return StepResult.waitingFor("the cloud resources to go");
    }

    private StepResult awaitApiServer() {
        if (controlPlane.status().kubeConfig() != null
                && falseCondition(ConditionTypes.API_SERVER_AVAILABLE).isEmpty()) {
            return StepResult.DONE;
        }
        report(Verdict.neutral(CONFIGURED, false, Reasons.WAITING_FOR_AVAILABLE, "Waiting for the API server."));
        return disconnectUntil("the API server");
    }

    private StepResult awaitRelease() {
        String wanted = controlPlane.getSpec().releaseImage();
        Optional<String> running = flavour.runningRelease(objects);
        if (running.isEmpty() || running.get().equals(wanted)) {
            return StepResult.DONE;
        }
        onlyLetWorkersJoin(
                "Nothing is changed until the control plane has moved from %s to %s.".formatted(running.get(), wanted));
        return StepResult.waitingFor("the control plane's upgrade");
    }

    /** Applies only the groups that joining workers need, and removes the webhook that a cancelled clean-up has left. */
    private void onlyLetWorkersJoin(String why) {
        Outcome outcome = attempt(() -> {
            List<ResourceGroup> groups = flavour.groupsForJoining(objects);
            if (groups.isEmpty() && !Cleanup.isBlocking(context)) {
                disconnect();
                return Outcome.NOT_CONNECTED;
            }
            return applyGroups(
                    groups,
                    name -> !Cleanup.isBlocker(name)
                            && groups.stream().noneMatch(group -> group.name().equals(name)));
        });

        if (outcome.problem().isPresent()) {
            report(blocked(why + " " + outcome.problem().get().message()));
            reconciliation.requeueAfter(LONGEST_RETRY);
        } else {
            report(blocked(why));
            outcome.requeueAt().ifPresent(this::requeueEvenIfPast);
        }
    }

    private void configure() {
        // The user's manifests come last, so that they win over a group that wants the same object.
        List<ResourceGroup> groups = Stream.concat(
                        flavour.groups().stream(), Stream.of(WebhookGuard.GROUP, UserManifests.GROUP))
                .toList();
        if (reconciliation.isDryRun()) {
            new GuestDryRun(context, reconciliation.draft().orElseThrow()).run(objects, flavour, groups);
            return;
        }
        Outcome outcome = attempt(() -> applyGroups(groups, name -> false));
        if (outcome.pending()) {
            return;
        }
        reportedFields = outcome.statusFields();
        report(Verdict.unless(outcome.problem(), CONFIGURED, "The guest has all that Hostplane keeps in it."));
        if (outcome.problem().isPresent()) {
            reconciliation.requeueAfter(retryDelay());
        } else {
            reconciliation.requeueAfter(resyncInterval);
            outcome.requeueAt().ifPresent(this::requeueEvenIfPast);
        }
    }

    /** A guest's failures are in the conditions. A step's own failure is thrown, so that it is logged and retried. */
    private void writeStatus() {
        reconciliation.problems().throwIfUnexpected();
        if (reconciliation.result() instanceof StepResult.Failed failed) {
            throw failed.problem();
        }
        if (conditions.isEmpty()) {
            return;
        }
        Map<String, Object> fields = new TreeMap<>(reportedFields);
        Long nodes = controlPlane.status().nodeCount();
        if (nodes != null && flavour.countsNodes()) {
            // The last count stays while the guest cannot be asked.
            fields.putIfAbsent(Membership.NODE_COUNT, nodes);
        }
        statusWriter.writePart(context, conditions.get(), restamped, fields);
    }

    private static Outcome attempt(Supplier<Outcome> work) {
        try {
            return work.get();
        } catch (Unreachable e) {
            return Outcome.failed(e.problem());
        } catch (Problem e) {
            return Outcome.failed(e);
        }
    }

    private Outcome applyGroups(List<ResourceGroup> groups, Predicate<String> idle) {
        ConnectedGuest guest = connect().orElse(null);
        if (guest == null) {
            return Outcome.NOT_CONNECTED;
        }
        GroupFailures failures = guest.applyGroups(groups, idle);

        return new Outcome(failures.isPending(), failures.combined(), guest.statusFields(), guest.requeueAt());
    }

    /** Returns empty during the first attempt to connect. Throws a {@link Problem} or {@link Unreachable}. */
    private Optional<ConnectedGuest> connect() {
        Access access;
        try {
            access = GuestConnections.access(controlPlane, name -> objects.find(Secret.class, name));
        } catch (Problem e) {
            disconnect();
            throw e;
        }
        return GuestConnections.of(context)
                .session(context, "guest", access)
                .map(session -> new ConnectedGuest(context, objects, access, session));
    }

    private StepResult disconnectUntil(String awaited) {
        disconnect();
        return StepResult.waitingFor(awaited);
    }

    private void disconnect() {
        if (!reconciliation.isDryRun()) {
            GuestConnections.of(context).release(controlPlane);
        }
    }

    /** Half the time for which the guest has been failing, within bounds. It is read from the status, and so survives a restart. */
    private Duration retryDelay() {
        Duration half = falseCondition(CONFIGURED)
                .filter(it -> !it.reason().equals(Reasons.WAITING_FOR_AVAILABLE))
                .map(it -> Duration.between(it.lastTransitionTime(), reconciliation.now())
                        .dividedBy(2))
                .orElse(FIRST_RETRY);
        return Collections.min(List.of(LONGEST_RETRY, Collections.max(List.of(FIRST_RETRY, half))));
    }

    private void requeueEvenIfPast(Instant time) {
        reconciliation.requeueAfter(Duration.between(reconciliation.now(), time));
    }

    private void report(Verdict... verdicts) {
        conditions = Optional.of(List.of(verdicts));
    }

    private static Verdict blocked(String message) {
        return new Verdict(CONFIGURED, "Unknown", Reasons.BLOCKED, message, Verdict.Tone.NEUTRAL);
    }

    private Optional<Condition> condition(String type) {
        return Condition.find(controlPlane.status().conditions(), type);
    }

    private Optional<Condition> falseCondition(String type) {
        return condition(type).filter(it -> it.status().equals("False"));
    }
}
