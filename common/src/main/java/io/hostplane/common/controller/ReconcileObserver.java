package io.hostplane.common.controller;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.common.logging.ClusterContext;
import io.hostplane.common.status.Events;
import io.hostplane.common.status.Problem;
import io.hostplane.common.trace.CreationTrace;
import io.javaoperatorsdk.operator.api.monitoring.Metrics;
import io.javaoperatorsdk.operator.api.reconciler.RetryInfo;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.context.Scope;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Gives each reconcile one span and one timer sample, and its log lines the name of the cluster. */
final class ReconcileObserver implements Metrics {
    static final String NAME = "hostplane.reconcile";

    private final ObservationRegistry registry;

    private final Activity activity = new Activity();
    private final Clock clock;
    private static final ThreadLocal<Optional<SpanContext>> TRACE = ThreadLocal.withInitial(Optional::empty);

    ReconcileObserver(ObservationRegistry registry, Clock clock) {
        this.registry = registry;
        this.clock = clock;
    }

    Activity activity() {
        return activity;
    }

    @Override
    public void reconciliationSubmitted(HasMetadata resource, @Nullable RetryInfo retry, Map<String, Object> metadata) {
        activity.submitted(ResourceID.fromResource(resource));
    }

    @Override
    public void cleanupDone(ResourceID resource, Map<String, Object> metadata) {
        activity.withdrawn(resource);
    }

    @Override
    public void reconciliationFailed(
            HasMetadata resource, @Nullable RetryInfo retry, Exception failure, Map<String, Object> metadata) {
        activity.failed(new Activity.Failure(
                clock.instant().toString(), ClusterContext.of(resource), Events.publishable(Problem.explain(failure))));
    }

    @Override
    public void reconciliationStarted(HasMetadata resource, Map<String, Object> metadata) {
        MDC.put(ClusterContext.KEY, ClusterContext.of(resource));
        activity.withdrawn(ResourceID.fromResource(resource));
        TRACE.set(CreationTrace.of(resource, clock.instant()));
    }

    @Override
    public void reconciliationFinished(HasMetadata resource, @Nullable RetryInfo retry, Map<String, Object> metadata) {
        MDC.remove(ClusterContext.KEY);
        TRACE.remove();
    }

    @Override
    public <T> T timeControllerExecution(ControllerExecution<T> execution) throws Exception {
        try (Scope ignored =
                TRACE.get().map(Span::wrap).orElseGet(Span::current).makeCurrent()) {
            return activity.during(() -> observe(execution));
        }
    }

    private <T> T observe(ControllerExecution<T> execution) throws Exception {
        Observation observation = Observation.createNotStarted(NAME, registry)
                .contextualName(execution.name() + " " + execution.controllerName())
                .lowCardinalityKeyValue("controller", execution.controllerName())
                .lowCardinalityKeyValue("operation", execution.name())
                .highCardinalityKeyValue(ClusterContext.KEY, requireNonNullElse(MDC.get(ClusterContext.KEY), ""))
                .start();
        try (Observation.Scope ignored = observation.openScope()) {
            return execution.execute();
        } catch (Exception e) {
            // A span records an exception's messages and causes, which could hold credentials, so it gets a redacted
            // one.
            observation.error(new ReconcileFailure(Problem.explain(e)));
            throw e;
        } finally {
            observation.stop();
        }
    }

    private static final class ReconcileFailure extends Exception {
        ReconcileFailure(String message) {
            super(message, null, false, false);
        }
    }
}
