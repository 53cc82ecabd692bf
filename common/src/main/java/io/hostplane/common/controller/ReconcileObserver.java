package io.hostplane.common.controller;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.common.logging.ClusterContext;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.api.monitoring.Metrics;
import io.javaoperatorsdk.operator.api.reconciler.RetryInfo;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Gives each pass one span and one timer sample, and its log lines the name of the cluster. */
final class ReconcileObserver implements Metrics {
    static final String NAME = "hostplane.reconcile";

    private final ObservationRegistry registry;

    ReconcileObserver(ObservationRegistry registry) {
        this.registry = registry;
    }

    @Override
    public void reconciliationStarted(HasMetadata resource, Map<String, Object> metadata) {
        MDC.put(ClusterContext.KEY, ClusterContext.of(resource));
    }

    @Override
    public void reconciliationFinished(HasMetadata resource, @Nullable RetryInfo retry, Map<String, Object> metadata) {
        MDC.remove(ClusterContext.KEY);
    }

    @Override
    public <T> T timeControllerExecution(ControllerExecution<T> pass) throws Exception {
        Observation observation = Observation.createNotStarted(NAME, registry)
                .contextualName(pass.name() + " " + pass.controllerName())
                .lowCardinalityKeyValue("controller", pass.controllerName())
                .lowCardinalityKeyValue("operation", pass.name())
                .highCardinalityKeyValue(ClusterContext.KEY, requireNonNullElse(MDC.get(ClusterContext.KEY), ""))
                .start();
        try (Observation.Scope ignored = observation.openScope()) {
            return pass.execute();
        } catch (Exception e) {
            // A span records an exception's text and causes, and those are not ours to trust.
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
