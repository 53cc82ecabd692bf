package io.hostplane.e2e.lab;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.eventuallyGet;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.contract.PoolRecord;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the commands of the tutorial. Between them it makes further checks on the same cluster, because a cluster is costly to create. It
 * starts early, since it takes long.
 */
@InLab
@Order(1)
class TutorialLab {
    private static final String GREETING = "Hello from the guest";

    @Test
    void theTutorialLeadsToAPodThatOutlivesAnUpgradeAndARestore(Lab lab, @TempDir Path directory) throws IOException {
        ClusterHandle cluster = new ClusterHandle(lab.management(), lab.newNamespace(), "shop");
        Walkthrough tutorial = open(directory, cluster);

        tutorial.skip("NAMESPACE=");
        tutorial.skip("mvn package");
        // The lab has installed the chart with the same values, so this changes nothing for the other tests.
        tutorial.run("helm upgrade --install", "hostplane-control-plane-service");

        tutorial.run("create cluster", "Available at https://" + lab.nodeIpv4());
        cluster.awaitSettled();
        tutorial.run("hostplane kubeconfig", "kube-apiserver-", "kube-system");
        assertAPlanNamesThePodThatThenRestarts(lab, cluster);
        assertTheGuestKeepsItsDataWhenPodsAreReplaced(lab, cluster);

        tutorial.run("create nodepool");
        Pool pool = fitPoolToTheLab(lab, cluster);
        Machine worker = lab.newMachine("tutorial", 51);
        tutorial.run("user-data");
        worker.bootWithIgnition(Files.readString(directory.resolve("worker.ign")));
        tutorial.repeat("get nodes", "NotReady");
        eventually(() -> assertThat(lab.kubectl(cluster, "get", "nodes", "--output=jsonpath={.items[0].spec.podCIDR}")
                        .succeeded())
                .as("The node's range of pod addresses")
                .contains("/"));

        tutorial.run("kind: DaemonSet");
        pool.awaitMember(worker);
        tutorial.run("run hello", GREETING);

        tutorial.run("hostplane upgrade");
        tutorial.repeat("version", "Server Version: v1.34.3", "v1.33.4");
        cluster.awaitSettled();

        tutorial.run("hostplane backup");
        tutorial.run("delete cluster");
        assertThat(lab.kubectl("get", "namespaces,pods,persistentvolumeclaims", "--all-namespaces")
                        .succeeded())
                .as("What the deleted cluster has left behind")
                .doesNotContain(cluster.controlPlaneNamespace());

        tutorial.run("hostplane restore");
        tutorial.repeat("get configmap", "apples: seventeen", GREETING);
        // The backup says that the node is Ready, but only a kubelet that has reconnected starts a pod.
        pool.runPod("afterwards", "exec sleep 86400");

        tutorial.run("delete namespace");
        tutorial.assertFinished();
    }

    /** The directory stands in for the reader's clone, so that the test writes nothing into the checkout. */
    private static Walkthrough open(Path directory, ClusterHandle cluster) throws IOException {
        Path checkout = Workspace.checkout();
        Files.createSymbolicLink(directory.resolve("hostplane"), checkout.resolve("hostplane"));
        Files.createSymbolicLink(directory.resolve("charts"), checkout.resolve("charts"));
        Files.copy(checkout.resolve("tests/lab/config/values.yaml"), directory.resolve("values.yaml"));
        return new Walkthrough(
                "docs/getting-started/tutorial.md",
                directory,
                Map.of("NAMESPACE", cluster.namespace(), "IMAGE", Lab.BUSYBOX));
    }

    /** Against a Helm install, the command reaches the services by port-forwarding. */
    private static void assertAPlanNamesThePodThatThenRestarts(Lab lab, ClusterHandle cluster) {
        String changed = lab.hostplane(
                        "",
                        "create",
                        "cluster",
                        cluster.namespace() + "/" + cluster.name(),
                        "--release=" + cluster.get().getSpec().release().image(),
                        "--no-konnectivity",
                        "--publishing=nodeport",
                        "--render")
                .succeeded()
                .replace(
                        "    hostplane.io/konnectivity:",
                        "    %skube-scheduler.kube-scheduler: memory=99Mi\n    hostplane.io/konnectivity:"
                                .formatted(ControlPlaneOptions.REQUEST_OVERRIDE));
        ControlPlanePods pods = new ControlPlanePods(cluster);
        assertThat(pods.all()).hasSize(4);
        assertThat(pods.restarts()).isZero();
        List<String> before = pods.uids();

        assertThat(lab.hostplane(changed, "plan", "-f", "-").output())
                .contains(
                        "~ Deployment %s/kube-scheduler".formatted(cluster.controlPlaneNamespace()),
                        "-> 99Mi",
                        "Restarts: kube-scheduler\n");
        assertThat(pods.uids()).isEqualTo(before);

        lab.apply(changed).succeeded();
        eventually(() -> assertThat(pods.uids())
                .hasSize(4)
                .startsWith(before.subList(0, 3).toArray(String[]::new))
                .doesNotContain(before.get(3)));
    }

    private static void assertTheGuestKeepsItsDataWhenPodsAreReplaced(Lab lab, ClusterHandle cluster) {
        ControlPlanePods pods = new ControlPlanePods(cluster);
        assertThat(cluster.condition(ConditionTypes.ALL_FIELDS_APPLIED).holds()).isTrue();
        cluster.awaitCondition(ConditionTypes.GUEST_CONFIGURED, "True");
        lab.kubectl(cluster, "create", "deployment", "web", "--image=web").succeeded();
        eventually(() -> assertThat(lab.kubectl(cluster, "events").succeeded()).contains("FailedScheduling"));

        pods.replace("kube-apiserver");
        pods.replace("etcd");
        eventually(() ->
                lab.kubectl(cluster, "scale", "deployment/web", "--replicas=2").succeeded());
        eventually(() -> assertThat(lab.kubectl(cluster, "get", "pods", "--output=name")
                        .succeeded()
                        .lines())
                .hasSize(2));

        eventually(() -> lab.kubectl(cluster, "delete", "deployment/web", "--ignore-not-found")
                .succeeded());
        cluster.awaitSettled();
    }

    /** The lab's machines need settings that real ones do not, so the tutorial's pool gets them before its user data is printed. */
    private static Pool fitPoolToTheLab(Lab lab, ClusterHandle cluster) throws IOException {
        String plain = eventuallyGet(() -> bootConfigurationHash(cluster));
        Pool pool = Pool.applyWithoutNetworkPlugin(lab, cluster);
        eventually(() -> assertThat(bootConfigurationHash(cluster))
                .as("The hash of the boot configuration with the lab's settings")
                .isNotEqualTo(plain));
        pool.awaitCondition(PoolConditions.VALID_PAYLOAD);
        return pool;
    }

    private static String bootConfigurationHash(ClusterHandle cluster) {
        return PoolRecord.read(cluster.management()
                        .configMaps()
                        .inNamespace(cluster.controlPlaneNamespace())
                        .withName(PoolRecord.configMap(Pool.NAME))
                        .require())
                .hash();
    }
}
