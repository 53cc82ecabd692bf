package io.hostplane.hostedcluster.addon.telemetry;

import static io.hostplane.hostedcluster.addon.telemetry.TelemetryReconciler.TOKEN;
import static io.hostplane.hostedcluster.addon.telemetry.TelemetryReconciler.WORKLOADS;
import static io.hostplane.hostedcluster.addon.telemetry.TelemetryReconciler.WORKLOAD_CONFIG;

import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.common.apply.ExactDelete;
import io.hostplane.common.controller.FleetController;
import io.hostplane.hostedcluster.fleet.FleetPasses;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import java.util.Optional;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;

/** Stops the remote write once telemetry is switched off. It looks once at each start, and watches nothing. */
@Component
@ConditionalOnBooleanProperty(name = "hostplane.telemetry.enabled", havingValue = false, matchIfMissing = true)
@FleetController
@ControllerConfiguration(name = "telemetry-removal")
final class TelemetryRemoval implements Reconciler<Namespace> {
    private final FleetPasses passes;

    TelemetryRemoval(FleetPasses passes) {
        this.passes = passes;
    }

    @Override
    public UpdateControl<Namespace> reconcile(Namespace home, Context<Namespace> context) {
        KubernetesClient client = context.getClient();
        return passes.run(
                context,
                pass -> Optional.ofNullable(client.secrets()
                                .inNamespace(WORKLOADS)
                                .withName(TOKEN)
                                .get())
                        .filter(token -> Metadata.label(token, Metadata.CONTROLLER_LABEL)
                                .equals(Optional.of(TelemetryReconciler.NAME)))
                        .ifPresent(token -> remove(client, token)));
    }

    /** The token goes last, since it is what shows that the remote write is ours. */
    private static void remove(KubernetesClient client, Secret token) {
        new MonitoringConfig(
                        WORKLOADS,
                        WORKLOAD_CONFIG,
                        Optional.ofNullable(client.configMaps()
                                .inNamespace(WORKLOADS)
                                .withName(WORKLOAD_CONFIG)
                                .get()))
                .edit(client, RemoteWrite::remove);
        ExactDelete.send(client, token);
    }
}
