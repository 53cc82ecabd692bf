package io.hostplane.e2e.lab;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.local.programs.UserCache;
import io.hostplane.testing.ClusterHandle;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The command against a Helm install, where it reaches the services by port-forwarding. */
@InLab
class OperatingLab {
    @Test
    void aClusterIsCreatedToFitAndAPlanNamesThePodThatThenRestarts(Lab lab) {
        ClusterHandle cluster = new ClusterHandle(lab.management(), lab.newNamespace(), "made");
        String name = cluster.namespace() + "/made";
        assertThat(lab.hostplane(
                                "",
                                "create",
                                "cluster",
                                name,
                                "--release=" + UserCache.DEFAULT_VERSION,
                                "--no-konnectivity",
                                "--publishing=nodeport")
                        .succeeded())
                .contains("Available at https://" + lab.nodeIpv4());
        cluster.awaitSettled();
        String changed = lab.hostplane(
                        "",
                        "create",
                        "cluster",
                        name,
                        "--release=" + UserCache.DEFAULT_VERSION,
                        "--no-konnectivity",
                        "--publishing=nodeport",
                        "--render")
                .succeeded()
                .replace(
                        "    hostplane.io/konnectivity:",
                        "    %skube-scheduler.kube-scheduler: memory=99Mi\n    hostplane.io/konnectivity:"
                                .formatted(ControlPlaneOptions.REQUEST_OVERRIDE));
        ControlPlanePods pods = new ControlPlanePods(cluster);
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
}
