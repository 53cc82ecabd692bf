package io.hostplane.common.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.plan.Planner;
import io.hostplane.common.sdk.ControllerInternals;
import io.hostplane.common.sdk.StartedController;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.processing.Controller;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotationUtils;

/** One reconciler, which runs exactly while this replica leads and its resource is served. */
final class ManagedController {
    private static final Logger LOG = LoggerFactory.getLogger(ManagedController.class);
    private static final Duration PAUSE_AFTER_FAILED_START = Duration.ofSeconds(5);

    /** What the readiness probe shows. */
    record State(boolean ready, String description) {}

    /** The circumstances in which the controller was started. It is restarted when any of them changes. */
    private record Occasion(long term, long apiChanges, long brokenWatches) {}

    private record Run(Occasion occasion, StartedController started) {}

    private final Reconciler<?> reconciler;
    private final List<Class<? extends HasMetadata>> neededKinds = new ArrayList<>();
    private final boolean optional;
    private final OperatorFactory operatorFactory;
    private final Leadership leadership;
    private final ApiDiscovery discovery;
    private final List<StandDown> standDowns;
    private final AtomicLong brokenWatches = new AtomicLong();

    private volatile State state = new State(false, "starting");
    private final ReconcileObserver observer;
    private volatile @Nullable Run run;
    private long nextAttempt = System.nanoTime();

    ManagedController(
            Reconciler<?> reconciler,
            ReconcileObserver observer,
            OperatorFactory operatorFactory,
            Leadership leadership,
            ApiDiscovery discovery,
            List<StandDown> standDowns) {
        this.reconciler = reconciler;
        this.observer = observer;
        neededKinds.add(ResolvableType.forClass(Reconciler.class, reconciler.getClass())
                .getGeneric()
                .toClass()
                .asSubclass(HasMetadata.class));
        OptionalApi optionalApi = AnnotationUtils.findAnnotation(reconciler.getClass(), OptionalApi.class);
        this.optional = optionalApi != null;
        if (optionalApi != null) {
            neededKinds.addAll(List.of(optionalApi.alsoNeeds()));
        }
        this.operatorFactory = operatorFactory;
        this.leadership = leadership;
        this.discovery = discovery;
        this.standDowns = standDowns;
    }

    String name() {
        return ControllerInternals.nameOf(reconciler);
    }

    State state() {
        return state;
    }

    Activity activity() {
        return observer.activity();
    }

    boolean plans(Class<?> kind) {
        return reconciler instanceof Planner<?> && neededKinds.get(0) == kind;
    }

    /** The SDK's controller, or empty while it does not run. */
    Optional<Controller<?>> running() {
        return Optional.ofNullable(run).map(it -> it.started.controller());
    }

    /** Starts or stops the reconciler if that is due. */
    synchronized void adjust() {
        long apiChanges = discovery.changes();
        OptionalLong term = leadership.term();
        Optional<String> standDown =
                standDowns.stream().flatMap(it -> it.reason().stream()).findFirst();
        List<String> missing = neededKinds.stream()
                .filter(kind -> !discovery.serves(kind))
                .map(HasMetadata::getFullResourceName)
                .toList();
        if (!missing.isEmpty()) {
            stop();
            enter(optional, "waiting for the API server to serve " + String.join(", ", missing));
        } else if (standDown.isPresent()) {
            stop();
            enter(true, "standing down: " + standDown.get());
        } else if (term.isEmpty()) {
            stop();
            enter(leadership.isSettled(), leadership.isSettled() ? "standby" : "waiting to learn who leads");
        } else {
            Occasion occasion = new Occasion(term.getAsLong(), apiChanges, brokenWatches.get());
            if ((run == null || !run.occasion.equals(occasion)) && System.nanoTime() - nextAttempt >= 0) {
                stop();
                start(occasion);
            }
        }
    }

    synchronized void stop() {
        if (run != null) {
            StartedController started = run.started;
            run = null;
            started.stop();
            observer.activity().stopped();
        }
    }

    private void start(Occasion occasion) {
        enter(false, "syncing caches");
        try {
            run = new Run(occasion, operatorFactory.start(reconciler, observer, brokenWatches::incrementAndGet));
            enter(true, "running");
        } catch (RuntimeException e) {
            nextAttempt = System.nanoTime() + PAUSE_AFTER_FAILED_START.toNanos();
            enter(false, "cannot start: " + Problem.explain(e));
        }
    }

    private void enter(boolean ready, String description) {
        State next = new State(ready, description);
        if (!next.equals(state)) {
            LOG.info("Controller {}: {}", name(), description);
            state = next;
        }
    }
}
