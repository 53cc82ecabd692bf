package io.hostplane.e2e.lab;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What keeps a pod from running shows on the HostedCluster, with Kubernetes' own reason. */
@InLab
class StuckPodsLab {
    private static void awaitDegraded(ClusterHandle cluster, String reason, String... words) {
        eventually(() -> {
            Condition degraded = cluster.condition(ConditionTypes.DEGRADED);
            assertThat(degraded.reason()).as(degraded.message()).isEqualTo(reason);
            assertThat(degraded.message()).contains(words);
        });
    }

    private static ClusterHandle annotated(Lab lab, String name, String annotation, String value) {
        HostedCluster cluster = lab.cluster(name, lab.nodeIpv4(), "{}");
        cluster.getMetadata().getAnnotations().put(annotation, value);
        return lab.create(cluster);
    }

    @Test
    void aPodThatCannotBeCreatedScheduledOrPulledAndAClaimThatIsNotBound(Lab lab) {
        ClusterHandle unpulled = lab.create("unpulled", "release: {image: 'registry.k8s.io/kube-apiserver:v1.34.99'}");
        ClusterHandle unscheduled = lab.create("unscheduled", "nodeSelector: {disk: fast}");
        ClusterHandle unbound = lab.create(
                "unbound",
                "etcd: {managementType: Managed, managed: {storage: {type: PersistentVolume, persistentVolume: {storageClassName: absent}}}}");
        ClusterHandle noEtcd = annotated(lab, "no-etcd", "hypershift.openshift.io/etcd-priority-class", "absent");
        ClusterHandle noServer =
                annotated(lab, "no-server", "hypershift.openshift.io/api-critical-priority-class", "absent");

        awaitDegraded(unpulled, "ErrImagePull", "registry.k8s.io/kube-apiserver:v1.34.99");
        assertThat(unpulled.condition(ConditionTypes.AVAILABLE).message()).contains("kube-apiserver:v1.34.99");
        awaitDegraded(unscheduled, "Unschedulable", "/etcd-0", "didn't match Pod's node affinity/selector");
        // The launcher's first call may build, and say so.
        lab.hostplane("", "--version").succeeded();
        assertThat(lab.hostplane("", "explain", unscheduled.namespace() + "/unscheduled")
                        .output())
                .startsWith("Pod %s/etcd-0: Unschedulable".formatted(unscheduled.controlPlaneNamespace()))
                .contains("describe pod etcd-0");
        awaitDegraded(unbound, "ProvisioningFailed", "/data-etcd-0", "\"absent\" not found");
        awaitDegraded(noEtcd, "FailedCreate", "StatefulSet", "no PriorityClass with name absent");
        awaitDegraded(noServer, "FailedCreate", "Deployment", "no PriorityClass with name absent");

        unpulled.patchSpec("{\"release\":{\"image\":\"registry.k8s.io/kube-apiserver:v1.34.3\"}}");
        unscheduled.patchSpec("{\"nodeSelector\":null}");
        unpulled.awaitSettled();
        unscheduled.awaitSettled();
    }

    @Test
    void aContainerThatCannotStart(Lab lab) {
        HostedCluster withTunnel = lab.cluster("tunnel", lab.nodeIpv4(), "{}");
        // This image lacks the program.
        withTunnel.getMetadata().setAnnotations(Map.of(ControlPlaneOptions.KONNECTIVITY_IMAGE, Lab.BUSYBOX));
        ClusterHandle cluster = lab.create(withTunnel);

        awaitDegraded(cluster, "CrashLoopBackOff", "konnectivity-server ended", "/proxy-server");
        eventually(() -> assertThat(new ControlPlanePods(cluster)
                        .of("kube-apiserver")
                        .get(0)
                        .getStatus()
                        .getContainerStatuses())
                .as("The API server beside it takes its egress configuration")
                .anyMatch(container -> container.getName().equals("kube-apiserver") && container.getReady()));
    }

    @Test
    @Lengthy
    void anEmptyVolumeIsReportedAndBecomesNoEmptyCluster(Lab lab) {
        ClusterHandle cluster = lab.create("lost", "{}").awaitSettled();
        ControlPlanePods pods = new ControlPlanePods(cluster);

        lab.kubectl(
                        "--namespace",
                        cluster.controlPlaneNamespace(),
                        "delete",
                        "persistentvolumeclaim/data-etcd-0",
                        "pod/etcd-0",
                        "--wait=false")
                .succeeded();

        eventually(() -> assertThat(pods.of("etcd")
                        .get(0)
                        .getStatus()
                        .getContainerStatuses()
                        .get(0)
                        .getRestartCount())
                .isPositive());
        awaitDegraded(cluster, Reasons.ETCD_DATA_LOST, "restore it from a backup");
        assertThat(cluster.condition(ConditionTypes.ETCD_AVAILABLE).holds()).isFalse();
    }
}
