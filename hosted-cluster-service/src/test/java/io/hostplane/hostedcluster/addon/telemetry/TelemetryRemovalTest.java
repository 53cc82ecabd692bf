package io.hostplane.hostedcluster.addon.telemetry;

import static io.hostplane.hostedcluster.Installation.json;
import static io.hostplane.hostedcluster.addon.telemetry.TelemetryReconciler.WORKLOADS;
import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.common.apply.Secrets;
import io.hostplane.hostedcluster.Installation;
import io.hostplane.testing.Lengthy;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Lengthy
class TelemetryRemovalTest {
    @RegisterExtension
    static final Installation installation = new Installation();

    @Test
    void aStartWithoutTelemetryRemovesItsRemoteWriteAndNoOther() {
        installation.namespace(WORKLOADS);
        ConfigMap settings = installation.configMap(
                WORKLOADS,
                TelemetryReconciler.WORKLOAD_CONFIG,
                Map.of(
                        "config.yaml",
                        "prometheus: {remoteWrite: [{url: 'https://own.test'}, {url: 'https://infogw.api.openshift.com/metrics/v1/receive'}]}"));
        Secret token = Secrets.of(WORKLOADS, TelemetryReconciler.TOKEN, Map.of("token", "t"));
        token.getMetadata().setLabels(Map.of(Metadata.CONTROLLER_LABEL, TelemetryReconciler.NAME));

        installation
                .service()
                .whileStopped(() -> installation.client().resource(token).create());

        eventually(() -> assertThat(installation.client().resource(token).get()).isNull());
        assertThat(json(installation
                        .client()
                        .resource(settings)
                        .require()
                        .getData()
                        .get("config.yaml")))
                .isEqualTo(json("prometheus: {remoteWrite: [{url: 'https://own.test'}]}"));
        installation.client().resource(settings).delete();
    }
}
