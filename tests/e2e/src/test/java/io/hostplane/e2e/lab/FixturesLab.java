package io.hostplane.e2e.lab;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.hostplane.testing.ClusterHandle;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the other tests count on. If one of these fails, the fault is the lab's and not Hostplane's. */
@InLab
class FixturesLab {
    @Test
    void aNodePortAnswersTestsAndPodsByNameAndOnBothAddresses(Lab lab) throws IOException {
        assumeFalse(lab.enforcesPolicies(), "The lab has no IPv6 under kube-router");
        String namespace = lab.newNamespace();
        eventually(() -> lab.apply("""
                apiVersion: v1
                kind: Pod
                metadata: {namespace: %1$s, name: web, labels: {app: web}}
                spec:
                  terminationGracePeriodSeconds: 1
                  containers:
                    - {name: web, image: "%2$s", command: [httpd, -f, -p, "8080", -h, /etc]}
                ---
                apiVersion: v1
                kind: Service
                metadata: {namespace: %1$s, name: web}
                spec: {type: NodePort, ipFamilyPolicy: RequireDualStack, selector: {app: web}, ports: [{port: 8080}]}
                """.formatted(namespace, Lab.BUSYBOX)).succeeded());
        int port = lab.management()
                .services()
                .inNamespace(namespace)
                .withName("web")
                .require()
                .getSpec()
                .getPorts()
                .get(0)
                .getNodePort();

        assertThat(InetAddress.getByName(lab.nodeDnsName()).getHostAddress()).isEqualTo(lab.nodeIpv4());
        for (String host : List.of(lab.nodeIpv4(), "[" + lab.nodeIpv6() + "]", lab.nodeDnsName())) {
            String url = "http://" + host + ":" + port + "/hostname";
            eventually(() -> assertThat(URI.create(url).toURL().openStream()).hasContent("web"));
            eventually(() ->
                    assertThat(exec(lab, namespace, "web", "wget -qO- " + url)).isEqualToIgnoringNewLines("web"));
        }
        assertThat(exec(lab, namespace, "web", "wget -qO- http://web:8080/hostname"))
                .isEqualToIgnoringNewLines("web");
    }

    @Test
    @InLab.Alone
    void aClaimBindsAndItsVolumeComesBackEmpty(Lab lab) {
        String namespace = lab.newNamespace();
        eventually(() -> lab.apply("""
                apiVersion: v1
                kind: PersistentVolumeClaim
                metadata: {namespace: %1$s, name: data}
                spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 8Gi}}}
                ---
                apiVersion: v1
                kind: Pod
                metadata: {namespace: %1$s, name: writer}
                spec:
                  securityContext: {runAsUser: 1001, fsGroup: 1001}
                  containers:
                    - {name: writer, image: "%2$s", volumeMounts: [{name: data, mountPath: /data}]}
                  volumes:
                    - {name: data, persistentVolumeClaim: {claimName: data}}
                """.formatted(namespace, Lab.BUSYBOX)).succeeded());
        eventually(() -> exec(lab, namespace, "writer", "touch /data/written"));
        var claim =
                lab.management().persistentVolumeClaims().inNamespace(namespace).withName("data");
        var volume = lab.management()
                .persistentVolumes()
                .withName(claim.require().getSpec().getVolumeName());
        String path = volume.require().getSpec().getLocal().getPath();
        assertThat(lab.onNode("ls", "-A", path).succeeded()).contains("written");

        lab.kubectl("--namespace", namespace, "delete", "pod/writer", "persistentvolumeclaim/data")
                .succeeded();

        eventually(() -> assertThat(volume.require().getStatus().getPhase()).isEqualTo("Available"));
        assertThat(lab.onNode("ls", "-A", path).succeeded()).isEmpty();
    }

    @Test
    void aClusterIsMadeWithTheAddressThatATestAsksFor(Lab lab) {
        ClusterHandle cluster = lab.create(lab.cluster("six", lab.nodeIpv6(), "{}"));

        assertThat(lab.kubectl(
                                "get",
                                "hostedcluster/six",
                                "--namespace=" + cluster.namespace(),
                                "--output=jsonpath={.spec.services[*].servicePublishingStrategy.nodePort.address}")
                        .succeeded()
                        .split(" "))
                .containsOnly(lab.nodeIpv6());
    }

    private static String exec(Lab lab, String namespace, String pod, String script) {
        return lab.kubectl("--namespace", namespace, "exec", pod, "--", "sh", "-c", script)
                .succeeded();
    }
}
