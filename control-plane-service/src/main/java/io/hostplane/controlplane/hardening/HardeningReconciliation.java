package io.hostplane.controlplane.hardening;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.remote.Access;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.configuration.Additions;
import io.hostplane.controlplane.operation.handler.RolledOut;
import io.hostplane.controlplane.runtime.GuestMonitor;
import io.hostplane.controlplane.secret.SafeguardStore;
import io.hostplane.controlplane.spec.Safeguards;
import io.hostplane.controlplane.spec.Settings;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Gives one cluster the {@link Safeguards} that it lacks, once it has a slot in the queue. This only stores them: the next
 * reconciliation rolls them out, and the rotation of the encryption key rewrites the Secrets.
 */
final class HardeningReconciliation {
    private static final String TYPE = ConditionTypes.KUBELETS_VERIFIED;
    private static final String NOT_YET = "The API server does not verify kubelets yet. ";
    private static final String WAITS =
            "The cluster waits for its turn, which restarts its API server. It gets one while it runs and no operation is under way.";

    /** Another cluster's slot can also expire, which triggers no event. */
    private static final Duration RECHECK = Duration.ofMinutes(5);

    private final Context<HostedControlPlane> context;
    private final ResourceID id;
    private final SafeguardStore store;
    private final Settings settings;
    private final Access access;
    private final Instant now;

    HardeningReconciliation(
            Context<HostedControlPlane> context, SafeguardStore store, RolledOut rolledOut, Instant now) {
        this.context = context;
        this.id = ResourceID.fromResource(context.getPrimaryResource());
        this.store = store;
        this.settings = rolledOut.settings();
        this.access = rolledOut.secrets().access(rolledOut.apiServer());
        this.now = now;
    }

    /**
     * @param settled whether every component runs what this reconciliation has rolled out
     * @param idle whether the API server is to run, and no operation is under way
     */
    HardeningReport run(boolean settled, boolean idle) {
        GuestMonitor monitor = GuestMonitor.of(context);
        HardeningQueueSource queue = HardeningQueueSource.of(context);
        boolean lacksVerification =
                !settings.safeguards().verifiesKubelets() && ownFlag().isEmpty();
        if (!lacksVerification || !settled) {
            // An API server that restarts reaches no kubelet.
            monitor.forget(id, KubeletSurvey.class);
        }
        Optional<KubeletSurvey.Result> result =
                monitor.following(id, KubeletSurvey.class).flatMap(survey -> survey.result(access));
        Optional<String> obstacle = result.flatMap(KubeletSurvey.Result::obstacle);
        boolean mayVerify = lacksVerification && obstacle.isEmpty();

        Optional<Instant> nextReconcile = Optional.empty();
        if (!settled || !idle) {
            queue.stopWaiting(id);
        } else if (settings.encrypts() && !mayVerify) {
            queue.leave(id);
        } else if (!queue.enter(id, now)) {
            nextReconcile = Optional.of(now.plus(RECHECK));
        } else if (mayVerify && result.isEmpty()) {
            monitor.follow(id, KubeletSurvey.class, onChange -> new KubeletSurvey(access, onChange));
        } else {
            store.add(mayVerify ? Safeguards.ALL : Safeguards.NONE.withEncryption());
            nextReconcile = Optional.of(now);
        }
        Verdict kubelets = lacksVerification ? unverified(result) : verified(settled);
        return new HardeningReport(
                settings.encrypts() ? List.of(kubelets) : List.of(kubelets, unencrypted()),
                store.stored(),
                nextReconcile);
    }

    private Verdict unverified(Optional<KubeletSurvey.Result> result) {
        Optional<Verdict> heldBack = result.isPresent()
                ? result.get()
                        .obstacle()
                        .map(text -> Verdict.bad(TYPE, false, new Problem(Reasons.HELD_BACK_BY_NODES, NOT_YET + text)))
                : last().filter(it -> it.reason().equals(Reasons.HELD_BACK_BY_NODES))
                        .map(it -> Verdict.repeating(it, Verdict.Tone.NEUTRAL));
        return heldBack.orElse(Verdict.neutral(TYPE, false, Reasons.POSTPONED, NOT_YET + WAITS));
    }

    private Verdict verified(boolean settled) {
        String field = Additions.field(Component.API_SERVER) + ".arguments";
        if (ownFlag()
                .filter(flag ->
                        flag instanceof Additions.Text text && text.value().isEmpty())
                .isPresent()) {
            return Verdict.neutral(
                    TYPE,
                    false,
                    Reasons.SWITCHED_OFF,
                    "The API server does not verify kubelets, since %s has an empty --%s."
                            .formatted(field, Component.KUBELET_AUTHORITY));
        }
        if (!settled && last().filter(it -> !it.holds()).isPresent()) {
            return Verdict.neutral(TYPE, false, Reasons.IN_PROGRESS, "The API server restarts to verify kubelets.");
        }
        return Verdict.good(
                TYPE,
                true,
                "The API server verifies kubelets against %s."
                        .formatted(ownFlag().isPresent() ? "the CAs that " + field + " names" : "the cluster's CA"));
    }

    private static Verdict unencrypted() {
        return Verdict.neutral(
                Operation.ROTATE_ENCRYPTION_KEY.condition(),
                false,
                Reasons.POSTPONED,
                "Secrets are not encrypted yet. " + WAITS);
    }

    private Optional<Additions.Argument> ownFlag() {
        return settings.configuration().additionsTo(Component.API_SERVER).arguments().stream()
                .filter(argument -> argument.flag().equals(Component.KUBELET_AUTHORITY))
                .reduce((first, later) -> later);
    }

    private Optional<Condition> last() {
        return Condition.find(context.getPrimaryResource().status().conditions(), TYPE);
    }
}
