package io.hostplane.controlplane.operation.handler;

import io.hostplane.api.Operation;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.operation.state.Task;
import io.hostplane.controlplane.spec.EtcdChoice;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.support.spec.Specs;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Moves the components to another release: etcd, the API server, and then the controllers. */
public final class Upgrade implements OperationHandler {
    private static final String NO_ETCD_PATH =
            "spec.release.image would move etcd by two minor versions. First upgrade to another patch of the Kubernetes version that the cluster runs. If that is refused too, name an image of etcd's next minor version in the annotation hostplane.io/components.";

    /** An API server is only tested to read what its own and the previous minor version have stored. */
    public static boolean reads(KubernetesVersion reader, KubernetesVersion writer) {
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
    public Optional<String> due(Observation observed) {
        return observed.state().releases().isEmpty()
                ? Optional.empty()
                : observed.unhandled(
                        operation(),
                        Optional.of(observed.controlPlane().getSpec().releaseImage()));
    }

    @Override
    public boolean isReplaceable() {
        return true;
    }

    @Override
    public StepResult advance(Observation observed, Task task) {
        OperationState state = observed.state();
        OperationState.Releases now = state.releases().orElseThrow();
        String target = task.request();
        switch (task.step()) {
            case CHECK_RELEASE -> {
                return check(observed, now, target);
            }
            case AWAIT_BACKUP -> {
                // An earlier attempt that moved components has taken a backup, and may have left etcd broken.
                if (observed.backups().hasStore()
                        && !now.moving()
                        && state.backedUpTo().isBefore(task.began())) {
                    return StepResult.waiting();
                }
                return go(Step.MOVE_ETCD, state, now.withEtcd(now.etcd()));
            }
            case MOVE_ETCD -> {
                if (observed.rolledOut().isEmpty()) {
                    return StepResult.waiting();
                }
                Settings running = observed.rolledOut().orElseThrow().settings();
                EtcdChoice present = running.target().etcd();
                EtcdChoice next = requireEtcdPath(observed.lookups().etcdPath(running, target))
                        .get(0);
                boolean settled = observed.isSettled(Component.ETCD);
                if (!next.equals(present) || !settled) {
                    OperationState moved = moveEtcd(state, present, next, settled);
                    return new StepResult.Wait(moved.etcdVersion()
                                    .map("Its members move to %s."::formatted)
                                    .orElse(""))
                            .with(moved);
                }
                return go(
                        Step.MOVE_API_SERVER,
                        state,
                        new OperationState.Releases(
                                now.completed(), target, now.serversRan(), now.etcd(), now.etcd(), true));
            }
            case MOVE_API_SERVER -> {
                if (!observed.isSettled(Component.API_SERVER)) {
                    return StepResult.waiting();
                }
                return go(
                        Step.MOVE_CONTROLLERS,
                        state,
                        new OperationState.Releases(now.completed(), target, target, now.etcd(), now.etcd(), true));
            }
            case MOVE_CONTROLLERS -> {
                if (!observed.isSettled()) {
                    return StepResult.waiting();
                }
                return done(target)
                        .with(state.with(next -> next.releases =
                                new OperationState.Releases(target, target, target, now.etcd(), now.etcd(), false)));
            }
            default -> throw task.hasNoSuchStep();
        }
    }

    /**
     * Returns what will run once the upgrade to a release has ended, for a dry run. Throws a {@link Problem} if that would be refused.
     *
     * @param etcdPath gives {@link Lookups#etcdPath} from the present target to that release
     */
    public static RolloutTarget finalTarget(
            OperationState state,
            RolloutTarget present,
            String release,
            Supplier<Optional<List<EtcdChoice>>> etcdPath) {
        OperationState.Releases now = state.releases().orElse(null);
        if (now == null) {
            return present;
        }
        Optional<String> objection = objection(now, Specs.version(release));
        if (objection.isPresent()) {
            throw Problem.invalid(objection.get());
        }
        if (now.isAt(release)) {
            return present;
        }
        List<EtcdChoice> path = requireEtcdPath(etcdPath.get());
        return present.withReleases(release, path.get(path.size() - 1));
    }

    /** Returns why the cluster cannot move to the version. */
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

    private static StepResult check(Observation observed, OperationState.Releases now, String target) {
        if (now.isAt(target)) {
            return done(target);
        }
        return objection(now, Specs.version(target)).map(StepResult::refuse).orElseGet(() -> tryOut(observed, target));
    }

    private static StepResult tryOut(Observation observed, String target) {
        Lookups lookups = observed.lookups();
        Optional<List<EtcdChoice>> path =
                lookups.etcdPath(lookups.settingsAt(observed.state().rolloutTarget(target, false)), target);
        if (path.isEmpty()) {
            return StepResult.refuse(NO_ETCD_PATH);
        }
        List<Settings> steps = path.get().stream()
                .map(etcd -> lookups.settingsAt(RolloutTarget.of(target).withReleases(target, etcd)))
                .toList();
        int last = steps.size() - 1;
        return StepResult.go(Step.AWAIT_BACKUP).after(new Effect.TryRelease(steps.subList(0, last), steps.get(last)));
    }

    private static List<EtcdChoice> requireEtcdPath(Optional<List<EtcdChoice>> path) {
        return path.orElseThrow(() -> Problem.invalid(NO_ETCD_PATH));
    }

    /**
     * Records etcd's next version in the state, so that a crash loses no step. A new minor version begins only once every member runs well
     * on the present patch. A new patch need not wait, and so can replace an image that does not start.
     */
    private static OperationState moveEtcd(
            OperationState state, EtcdChoice present, EtcdChoice wanted, boolean settled) {
        if (wanted.equals(present) || (!settled && wanted.changesMinorOf(present))) {
            return state;
        }
        return state.with(next -> {
            next.releases = state.releases().orElseThrow().withEtcd(wanted.release());
            wanted.version().ifPresent(next::raiseEtcdVersion);
        });
    }

    private static StepResult go(Step step, OperationState state, OperationState.Releases releases) {
        return StepResult.go(step).with(state.with(next -> next.releases = releases));
    }

    private static StepResult done(String release) {
        return StepResult.done("Every component runs " + Specs.version(release) + ".");
    }
}
