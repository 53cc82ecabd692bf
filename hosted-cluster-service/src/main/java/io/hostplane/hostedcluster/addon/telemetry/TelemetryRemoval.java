package io.hostplane.hostedcluster.addon.telemetry;

import static io.hostplane.hostedcluster.addon.telemetry.TelemetryReconciler.TOKEN;
import static io.hostplane.hostedcluster.addon.telemetry.TelemetryReconciler.WORKLOADS;
import static io.hostplane.hostedcluster.addon.telemetry.TelemetryReconciler.WORKLOAD_CONFIG;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.common.apply.ExactDelete;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.ServiceEvents;
import io.hostplane.common.reconcile.SingletonReconciler;
import io.hostplane.common.reconcile.Step;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;

/** Removes the remote write once telemetry is switched off. It runs once at each start, and watches nothing. */
@Component
@ConditionalOnBooleanProperty(name = "hostplane.telemetry.enabled", havingValue = false, matchIfMissing = true)
@ControllerConfiguration(name = "telemetry-removal")
final class TelemetryRemoval extends SingletonReconciler {

    TelemetryRemoval(ServiceEvents events, Clock clock) {
        super(events, clock);
    }

    @Override
    protected List<Step> steps(Reconciliation<Namespace> reconciliation) {
        return List.of(Step.run("remove the remote write", () -> remove(reconciliation.client())));
    }

    /** The token Secret is deleted last, because only its label shows that the remote write is ours. */
    private static void remove(KubernetesClient client) {
        Secret token = client.secrets().inNamespace(WORKLOADS).withName(TOKEN).get();
        if (token == null
                || !Metadata.label(token, Metadata.CONTROLLER_LABEL).equals(Optional.of(TelemetryReconciler.NAME))) {
            return;
        }
        ConfigMap stored = client.configMaps()
                .inNamespace(WORKLOADS)
                .withName(WORKLOAD_CONFIG)
                .get();
        new MonitoringConfig(WORKLOADS, WORKLOAD_CONFIG, Optional.ofNullable(stored)).edit(client, RemoteWrite::remove);
        ExactDelete.send(client, token);
    }
}
