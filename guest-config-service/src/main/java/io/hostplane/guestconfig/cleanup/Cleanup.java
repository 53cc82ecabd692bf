package io.hostplane.guestconfig.cleanup;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.CleanupOutcome;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.remote.Unreachable;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.hostplane.guestconfig.GuestProperties;
import io.hostplane.guestconfig.apply.ConnectedGuest;
import io.hostplane.guestconfig.apply.GroupFailures;
import io.hostplane.guestconfig.plan.Bundle;
import io.hostplane.guestconfig.plan.ResourceGroup;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Deletes a guest's cloud resources, a part in each reconciliation, and reports the progress as a condition. */
@Component
public final class Cleanup {
    private static final String TYPE = ConditionTypes.CLOUD_RESOURCES_DESTROYED;
    private static final ResourceGroup BLOCKER =
            new ResourceGroup("creation-blocker", (inputs, plan) -> plan.apply(Bundle.load(Cleanup.class, "blocker")));

    private final List<CleanupTask> tasks;
    private final GuestProperties properties;

    Cleanup(List<CleanupTask> tasks, GuestProperties properties) {
        this.tasks = tasks;
        this.properties = properties;
    }

    /** Deletes the stored progress, so that a cancelled clean-up does not count against the time limit of the next. */
    public static void forget(Context<HostedControlPlane> context) {
        Applier applier = new Applier(context);
        CleanupProgress.stored(
                        applier, context.getPrimaryResource().getMetadata().getNamespace())
                .ifPresent(applier::delete);
    }

    /** Whether the guest may still have the webhook that blocks the creation of cloud resources. */
    public static boolean isBlocking(Context<HostedControlPlane> context) {
        return ConnectedGuest.hasObjectsOf(context, BLOCKER.name());
    }

    /**
     * Whether this is the group of the blocking webhook. A reconciliation that neither runs nor spares that group
     * removes the webhook.
     */
    public static boolean isBlocker(String group) {
        return group.equals(BLOCKER.name());
    }

    /**
     * Continues the clean-up and returns its condition. The result is empty during the first attempt to connect.
     *
     * @param guest throws {@link Unreachable} or a {@link Problem} if the guest cannot be reached
     */
    public Optional<Verdict> advance(
            Context<HostedControlPlane> context, Supplier<Optional<ConnectedGuest>> guest, Instant now) {
        Applier applier = new Applier(context);
        String namespace = context.getPrimaryResource().getMetadata().getNamespace();
        CleanupProgress progress = CleanupProgress.read(applier, namespace, now);
        Verdict verdict;
        try {
            Optional<ConnectedGuest> connected = guest.get();
            if (connected.isEmpty()) {
                return Optional.empty();
            }
            GroupFailures failures =
                    connected.get().applyGroups(List.of(BLOCKER), group -> !group.equals(BLOCKER.name()));
            // Without the blocker, a controller in the guest would replace what is deleted.
            Optional<String> remaining =
                    failures.combined().isEmpty() ? Optional.of(runTasks(connected.get(), failures)) : Optional.empty();
            progress = progress.answered(remaining.filter(text -> !text.isEmpty()));
            verdict = judge(remaining.orElse(""), failures);
        } catch (Unreachable | Problem e) {
            progress = progress.silent(now);
            verdict = whileSilent(e instanceof Unreachable silence ? silence.problem() : (Problem) e, progress, now);
        }
        progress.store(applier, namespace);
        if (!CleanupOutcome.isFinal(verdict.status(), verdict.reason())
                && !now.isBefore(progress.since().plus(properties.cleanupTimeLimit()))) {
            verdict = givenUp(
                    Reasons.CLEANUP_TIMED_OUT,
                    "it was not finished within " + inWords(properties.cleanupTimeLimit()),
                    progress);
        }
        return Optional.of(verdict);
    }

    /** Runs the tasks, and returns a description of the resources that remain. */
    private String runTasks(ConnectedGuest guest, GroupFailures failures) {
        List<String> remaining = new ArrayList<>();
        for (CleanupTask task : tasks) {
            RemainingResources resources = new RemainingResources();
            boolean done = failures.run(task.name(), "", () -> {
                task.advance(guest, resources);
                resources.throwIfRefused();
            });
            if (!done || !resources.isEmpty()) {
                remaining.add(task.name() + (resources.isEmpty() ? "" : " (" + resources + ")"));
            }
        }
        return String.join(", ", remaining);
    }

    private static Verdict judge(String remaining, GroupFailures failures) {
        String left = remaining.isEmpty() ? "" : "Remaining: " + remaining + ".";
        return failures.combined()
                .map(problem -> Verdict.bad(
                        TYPE, false, new Problem(Reasons.ERROR_OCCURRED, (problem.message() + " " + left).strip())))
                .orElseGet(() -> remaining.isEmpty()
                        ? Verdict.neutral(TYPE, true, TYPE, "The guest holds no more cloud resources.")
                        : Verdict.neutral(TYPE, false, Reasons.REMAINING_CLOUD_RESOURCES, left));
    }

    private Verdict whileSilent(Problem cause, CleanupProgress progress, Instant now) {
        Instant end = progress.silentSince().orElseThrow().plus(properties.cleanupSilenceLimit());
        return now.isBefore(end)
                ? Verdict.bad(
                        TYPE,
                        false,
                        new Problem(
                                Reasons.GUEST_UNREACHABLE,
                                "%s The clean-up waits for it until %s."
                                        .formatted(cause.message(), end.truncatedTo(ChronoUnit.SECONDS))))
                : givenUp(
                        Reasons.CLEANUP_SKIPPED,
                        "the guest gave no answer for " + inWords(properties.cleanupSilenceLimit()),
                        progress);
    }

    private static Verdict givenUp(String reason, String cause, CleanupProgress progress) {
        return Verdict.bad(
                TYPE,
                false,
                new Problem(
                        reason,
                        "The clean-up was given up, since %s. These may have leaked, so look for them in the cloud: %s."
                                .formatted(cause, progress.remaining())));
    }

    private static String inWords(Duration time) {
        return time.toSeconds() % 60 == 0 ? time.toMinutes() + " min" : time.toSeconds() + " s";
    }
}
