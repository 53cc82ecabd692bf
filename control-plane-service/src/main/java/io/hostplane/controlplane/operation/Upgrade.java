package io.hostplane.controlplane.operation;

import io.hostplane.api.Operation;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.runtime.ControlPlaneDeployer;
import io.hostplane.controlplane.spec.EtcdChoice;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.support.spec.Specs;
import java.util.List;
import java.util.Optional;

/** Moves the components to another release: etcd, the API server, and then the controllers. */
record Upgrade(boolean backsUp) implements OperationHandler {
    private static final String NO_ETCD_PATH =
            "spec.release.image would move etcd by two minor versions. First upgrade to another patch of the Kubernetes version that the cluster runs. If that is refused too, name an image of etcd's next minor version in the annotation hostplane.io/components.";

    /** An API server is only tested to read what its own and the previous minor version have stored. */
    static boolean reads(KubernetesVersion reader, KubernetesVersion writer) {
        int step = reader.minor() - writer.minor();
        return reader.major() == writer.major() && (step == 0 || step == 1);
    }

    @Override
    public Operation operation() {
        return Operation.UPGRADE;
    }

    @Override
    public Step firstStep() {
        return Step.CHECK_RELEASE;
    }

    @Override
    public Optional<String> due(OperationContext turn) {
        return turn.unhandled(
                operation(),
                turn.ledger()
                        .releases()
                        .map(unused -> turn.controlPlane().getSpec().releaseImage()));
    }

    @Override
    public boolean yieldsTo(Task running, String request) {
        return true;
    }

    @Override
    public StepResult advance(OperationContext turn, Task task) {
        OperationState ledger = turn.ledger();
        OperationState.Releases now = ledger.releases().orElseThrow();
        String target = task.request();
        switch (task.step()) {
            case CHECK_RELEASE -> {
                return check(turn, now, target);
            }
            case AWAIT_BACKUP -> {
                // An earlier attempt has taken one, and may have left etcd unable to give another.
                if (backsUp && !now.moving() && ledger.backedUpTo.isBefore(task.began())) {
                    return StepResult.WAIT;
                }
                ledger.releases = now.withEtcd(now.etcd());
                return StepResult.go(Step.MOVE_ETCD);
            }
            case MOVE_ETCD -> {
                if (turn.rolledOut().isEmpty()) {
                    return StepResult.WAIT;
                }
                Settings running = turn.rolledOut().orElseThrow().settings();
                EtcdChoice next = etcdPath(turn.site(), running, target).get(0);
                if (!moveEtcd(ledger, running.target().etcd(), next, turn.isSettled(Component.ETCD))) {
                    return new StepResult.Wait(ledger.etcdVersion()
                            .map("Its members move to %s."::formatted)
                            .orElse(""));
                }
                ledger.releases = new OperationState.Releases(
                        now.completed(), target, now.serversRan(), now.etcd(), now.etcd(), true);
                return StepResult.go(Step.MOVE_API_SERVER);
            }
            case MOVE_API_SERVER -> {
                if (!turn.isSettled(Component.API_SERVER)) {
                    return StepResult.WAIT;
                }
                ledger.releases =
                        new OperationState.Releases(now.completed(), target, target, now.etcd(), now.etcd(), true);
                return StepResult.go(Step.MOVE_CONTROLLERS);
            }
            case MOVE_CONTROLLERS -> {
                if (!turn.isSettled()) {
                    return StepResult.WAIT;
                }
                ledger.releases = new OperationState.Releases(target, target, target, now.etcd(), now.etcd(), false);
                return done(target);
            }
            default -> throw task.hasNoSuchStep();
        }
    }

    /** Why the cluster cannot move to the version. */
    static Optional<String> objection(OperationState.Releases now, KubernetesVersion wanted) {
        KubernetesVersion completed = Specs.version(now.completed());
        KubernetesVersion ran = Specs.version(now.serversRan());
        if (reads(wanted, completed) && reads(wanted, ran)) {
            return Optional.empty();
        }
        String next = "%d.%d".formatted(completed.major(), completed.minor() + 1);
        return Optional.of("spec.release.image asks for %s, but the cluster runs %s. Choose a version of %s."
                .formatted(
                        wanted,
                        ran,
                        ran.minor() == completed.minor()
                                ? "%d.%d or %s".formatted(ran.major(), ran.minor(), next)
                                : next));
    }

    private static StepResult check(OperationContext turn, OperationState.Releases now, String target) {
        if (now.isAt(target)) {
            return done(target);
        }
        return objection(now, Specs.version(target)).map(StepResult::refuse).orElseGet(() -> tryOut(turn, target));
    }

    private static StepResult tryOut(OperationContext turn, String target) {
        Settings running = turn.settingsAt().apply(turn.ledger().stage(target, false));
        return turn.site()
                .etcdPath(running, target)
                .map(path -> path.stream()
                        .map(etcd ->
                                turn.settingsAt().apply(RolloutTarget.of(target).withReleases(target, etcd)))
                        .toList())
                .map(steps -> StepResult.goIf(turn.site().tryOut(steps), Step.AWAIT_BACKUP))
                .orElseGet(() -> StepResult.refuse(NO_ETCD_PATH));
    }

    /** Throws a {@link Problem} if there is none. */
    static List<EtcdChoice> etcdPath(ControlPlaneDeployer site, Settings running, String target) {
        return site.etcdPath(running, target).orElseThrow(() -> Problem.invalid(NO_ETCD_PATH));
    }

    /**
     * Takes etcd's next step, which the ledger then holds, so a crash loses none. Another minor version begins only once every member is
     * well on the present patch. Another patch need not wait, and so can replace an image that does not start.
     *
     * @return whether every member has arrived
     */
    static boolean moveEtcd(OperationState ledger, EtcdChoice present, EtcdChoice next, boolean settled) {
        if (next.equals(present)) {
            return settled;
        }
        if (settled || !next.changesMinorOf(present)) {
            ledger.releases = ledger.releases().orElseThrow().withEtcd(next.release());
            next.version().ifPresent(ledger::raiseEtcdVersion);
        }
        return false;
    }

    private static StepResult done(String release) {
        return StepResult.done("Every component runs " + Specs.version(release) + ".");
    }
}
