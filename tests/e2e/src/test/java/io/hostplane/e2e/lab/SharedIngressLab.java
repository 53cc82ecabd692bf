package io.hostplane.e2e.lab;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Lengthy;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The real HAProxy, as a pod, in front of real guests. */
@InLab
@Lengthy
class SharedIngressLab {
    @Test
    void oneRouterReachesTwoGuestsByNameWhateverAThirdRouteSays(Lab lab) {
        List<ClusterHandle> guests =
                Stream.of("one", "two").map(name -> create(lab, name)).toList();
        eventually(() -> guests.get(0).controlPlane().require());
        lab.apply("""
                apiVersion: route.openshift.io/v1
                kind: Route
                metadata: {namespace: %s, name: wrong, labels: {hypershift.openshift.io/hosted-control-plane: %1$s}}
                spec: {host: "a b\\n#", to: {kind: Service, name: kube-apiserver}, tls: {termination: passthrough}}
                """.formatted(guests.get(0).controlPlaneNamespace())).succeeded();

        for (ClusterHandle guest : guests) {
            guest.awaitCondition(ConditionTypes.AVAILABLE, "True");
            int port = lab.management()
                    .services()
                    .inNamespace(Names.SHARED_INGRESS_NAMESPACE)
                    .withName("router")
                    .require()
                    .getSpec()
                    .getPorts()
                    .get(0)
                    .getNodePort();

            // Each kubeconfig trusts its own guest's CA alone.
            eventually(() -> assertThat(lab.kubectl(
                                    guest,
                                    "--server=https://%s:%d".formatted(lab.nodeIpv4(), port),
                                    "--tls-server-name=" + guest.name() + ".lab.test",
                                    "get",
                                    "namespaces")
                            .succeeded())
                    .contains("kube-system"));
        }
        assertThat(lab.kubectl(
                                "get",
                                "route",
                                "wrong",
                                "--namespace",
                                guests.get(0).controlPlaneNamespace(),
                                "--output=yaml")
                        .succeeded())
                .contains("InvalidHost");
    }

    private static ClusterHandle create(Lab lab, String name) {
        String byRoute = Examples.services("{type: Route}")
                .replaceFirst("\\{type: Route}", "{type: Route, route: {hostname: %s.lab.test}}".formatted(name));
        HostedCluster cluster = lab.cluster(name, lab.nodeIpv4(), byRoute);
        cluster.getMetadata().getAnnotations().put(ControlPlaneOptions.SHARED_INGRESS, "true");
        return lab.create(cluster);
    }
}
