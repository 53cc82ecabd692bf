package io.hostplane.ignition.openshift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerPort;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.hostplane.api.Metadata;
import io.hostplane.common.status.Problem;
import io.hostplane.support.workload.IgnitionServerRequest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerObjectsTest {
    private static final IgnitionServerRequest BARE = new IgnitionServerRequest(
            "example/release:4", "s", Optional.empty(), false, "=", OptionalLong.empty(), Optional.empty(), false);

    @Test
    void theProxyNeedsNoPrivilegeAndIsProbedAndReplicated() {
        List<HasMetadata> objects =
                ServerObjects.proxy(SampleInputs.of("controllerAvailabilityPolicy: HighlyAvailable"));
        Container proxy = main(objects);

        assertThat(objects)
                .extracting(HasMetadata::getKind)
                .containsExactly("ServiceAccount", "ConfigMap", "Deployment");
        assertThat(pod(objects).getAutomountServiceAccountToken()).isFalse();
        assertThat(proxy.getSecurityContext().getAllowPrivilegeEscalation()).isFalse();
        assertThat(proxy.getPorts()).extracting(ContainerPort::getContainerPort).containsExactly(8443);
        assertThat(proxy.getReadinessProbe().getHttpGet().getPort().getIntVal()).isEqualTo(8443);
        assertThat(((ConfigMap) objects.get(1)).getData().get("haproxy.cfg"))
                .contains(
                        ":8443 ",
                        "monitor-uri " + proxy.getReadinessProbe().getHttpGet().getPath());
        assertThat(deployment(objects).getSpec().getReplicas()).isEqualTo(3);
    }

    @Test
    void theServerAndTheProxyBothFollowTheSpecAndTheAnnotations() {
        IgnitionServerInputs inputs = SampleInputs.of(
                "{additionalTrustBundle: {name: user-ca-bundle}, nodeSelector: {pool: guests}, labels: {team: a}}");
        inputs.controlPlane()
                .getMetadata()
                .setAnnotations(Map.of(
                        "hypershift.openshift.io/control-plane-priority-class",
                        "high",
                        "hypershift.openshift.io/restart-date",
                        "today"));

        assertThat(List.of(ServerObjects.server(inputs), ServerObjects.proxy(inputs)))
                .allSatisfy(objects -> {
                    ObjectMeta metadata =
                            deployment(objects).getSpec().getTemplate().getMetadata();
                    assertThat(pod(objects).getPriorityClassName()).isEqualTo("high");
                    assertThat(pod(objects).getVolumes())
                            .filteredOn(volume -> volume.getName().equals("trusted-ca"))
                            .extracting(volume -> volume.getConfigMap().getName())
                            .containsExactly("user-ca-bundle");
                    assertThat(main(objects).getVolumeMounts())
                            .extracting(VolumeMount::getMountPath)
                            .contains("/etc/pki/tls/certs");
                    assertThat(pod(objects).getNodeSelector()).containsEntry("pool", "guests");
                    assertThat(pod(objects).getTolerations())
                            .extracting(Toleration::getValue)
                            .contains("clusters-a");
                    assertThat(pod(objects).getSecurityContext().getRunAsUser()).isEqualTo(1001);
                    assertThat(metadata.getAnnotations())
                            .containsEntry("hypershift.openshift.io/restart-date", "today");
                    assertThat(metadata.getLabels()).containsEntry("team", "a");
                });
    }

    @ParameterizedTest
    @CsvSource({"None, ignition-server", "IBMCloud, ignition-server-serving-cert"})
    void theServerShowsThePayloadsCertificateUnlessWorkersReachItDirectly(String platform, String secret) {
        List<HasMetadata> objects = ServerObjects.server(SampleInputs.of("platform: {type: " + platform + "}"));

        assertThat(pod(objects).getVolumes())
                .filteredOn(volume -> volume.getSecret() != null)
                .extracting(volume -> volume.getSecret().getSecretName())
                .containsExactly(secret);
        assertThat(main(objects).getArgs())
                .endsWith("--registry-overrides", "a.example=b.example", "--platform", platform);
    }

    @Test
    void aServerWithoutHealthzIsProbedByConnecting() {
        Container server =
                main(ServerObjects.server(new IgnitionServerInputs(SampleInputs.controlPlane("clusters-a"), BARE)));

        assertThat(List.of(server.getLivenessProbe(), server.getReadinessProbe()))
                .allMatch(probe -> probe.getHttpGet() == null
                        && probe.getTcpSocket().getPort().getIntVal() == 9090);
    }

    @Test
    void aReleaseWithoutTheProxysImageIsNamed() {
        assertThatThrownBy(() ->
                        ServerObjects.proxy(new IgnitionServerInputs(SampleInputs.controlPlane("clusters-a"), BARE)))
                .isInstanceOf(Problem.class)
                .hasMessageContainingAll("example/release:4", "haproxy-router");
    }

    @Test
    void anExistingSelectorIsKeptIfItFindsOurPods() {
        Deployment desired = deployment(ServerObjects.server(SampleInputs.of()));
        Deployment existing = deployment(ServerObjects.server(SampleInputs.of()));
        Map<String, String> wider = Map.of("app", "ignition-server", Metadata.CONTROL_PLANE_LABEL, "clusters-a");

        existing.getSpec().getSelector().setMatchLabels(Map.of("app", "other"));
        ServerObjects.reuseSelector(desired, existing);
        assertThat(desired.getSpec().getSelector().getMatchLabels()).isEqualTo(Map.of("app", "ignition-server"));

        existing.getSpec().getSelector().setMatchLabels(wider);
        ServerObjects.reuseSelector(desired, existing);
        assertThat(desired.getSpec().getSelector().getMatchLabels()).isEqualTo(wider);
    }

    @Test
    void anOrderThatCannotBeReadIsNamed() {
        ConfigMap stored = BARE.toConfigMap("cp");
        assertThat(IgnitionServerRequest.read(stored)).isEqualTo(BARE);

        stored.getData().remove("serverImage");
        assertThatThrownBy(() -> IgnitionServerRequest.read(stored))
                .isInstanceOf(Problem.class)
                .hasMessageStartingWith("ConfigMap cp/ignition-server-order is damaged");
        stored.getData().put("formatVersion", "2");
        assertThatThrownBy(() -> IgnitionServerRequest.read(stored))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("format 2");
    }

    private static Deployment deployment(List<HasMetadata> objects) {
        return (Deployment) objects.get(objects.size() - 1);
    }

    private static PodSpec pod(List<HasMetadata> objects) {
        return deployment(objects).getSpec().getTemplate().getSpec();
    }

    private static Container main(List<HasMetadata> objects) {
        return pod(objects).getContainers().get(0);
    }
}
