package io.hostplane.e2e.lab;

import static io.hostplane.e2e.lab.InstalledService.actuator;
import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.Pod;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What {@code helm install} gives: the services' images, under the chart, on a real kubelet. */
@InLab
class InstallLab {
    @Test
    void everyServiceHasALeaderAndAStandbyThatNeverCrashed(Lab lab) {
        JsonNode values = lab.management()
                .getKubernetesSerialization()
                .unmarshal(
                        lab.helm("get", "values", Lab.RELEASE, "--all", "--output", "json")
                                .succeeded(),
                        JsonNode.class);
        List<String> enabled = values.get("services")
                .propertyStream()
                .filter(service -> service.getValue().get("enabled").asBoolean())
                .map(Map.Entry::getKey)
                .toList();

        assertThat(lab.services()).isNotEmpty().map(InstalledService::name).hasSameElementsAs(enabled);
        for (InstalledService service : lab.services()) {
            service.awaitReady();
            assertThat(List.of(service.leader(), service.standby()))
                    .flatMap(pod -> pod.getStatus().getContainerStatuses())
                    .allSatisfy(
                            container -> assertThat(container.getRestartCount()).isZero());
        }
    }

    @Test
    void theWebhooksAreReachedThroughTheirService(Lab lab) {
        HostedCluster wrong =
                lab.cluster("wrong", lab.nodeIpv4(), "networking: {serviceNetwork: [{cidr: 10.132.0.0/16}]}");

        eventually(() -> assertThatThrownBy(
                        () -> lab.management().resource(wrong).dryRun().create())
                .hasMessageContaining("denied the request"));
    }

    @Test
    void servicesRunOnJdk25AsUser1001WithAReadOnlyRoot(Lab lab) {
        assertThat(lab.services()).isNotEmpty().allSatisfy(service -> {
            Pod pod = service.awaitReady().leader();
            String process = processDirectory(lab, pod);

            assertThat(actuator(pod).get("/prometheus")).containsPattern("jvm_info\\{.*version=\"25[.+]");
            assertThat(lab.onNode("cat", process + "/status").succeeded())
                    .contains("Name:\tjava", "Uid:\t1001\t1001\t1001\t1001", "CapEff:\t0000000000000000");
            assertThat(lab.onNode("cat", process + "/mounts").succeeded()).containsPattern("(?m)^\\S+ / \\S+ ro,");
        });
    }

    @Test
    @InLab.Alone
    @Lengthy
    void theStandbysCarryOnWhenTheLeadersAreDeleted(Lab lab) {
        List<InstalledService> services =
                lab.services().stream().map(InstalledService::awaitReady).toList();
        List<Pod> standbys = services.stream().map(InstalledService::standby).toList();

        // So that no replacement can win the Lease before the standby does.
        lab.kubectl("cordon", Lab.NODE).succeeded();
        try {
            services.forEach(
                    service -> lab.management().resource(service.leader()).delete());
            eventually(() -> assertThat(standbys).allMatch(pod -> actuator(pod).isLeading()));
        } finally {
            lab.kubectl("uncordon", Lab.NODE).succeeded();
        }
        ClusterHandle cluster = lab.applyExample();

        cluster.awaitSettled();
        assertThat(lab.kubectl(cluster, "get", "namespaces").succeeded()).contains("kube-system");
        services.forEach(InstalledService::awaitReady);
        assertThat(standbys).allMatch(pod -> actuator(pod).isLeading());
    }

    /** Where the node's kernel describes the pod's process. */
    private static String processDirectory(Lab lab, Pod pod) {
        String container =
                pod.getStatus().getContainerStatuses().get(0).getContainerID().replace("containerd://", "");
        return "/proc/"
                + lab.onNode("cat", "/run/containerd/io.containerd.runtime.v2.task/k8s.io/" + container + "/init.pid")
                        .succeeded();
    }
}
