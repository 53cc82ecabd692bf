package io.hostplane.e2e.lab;

import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpsServer;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.Reasons;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pki;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Programs;
import java.io.IOException;
import java.time.Clock;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Machines become a guest's workers. It starts early, since it takes long. */
@InLab
@Order(1)
class WorkerLab {
    private static final String[] REBOOT_MANAGERS = {"locksmithd.service", "zincati.service"};

    @Test
    void machinesJoinByIgnitionByCloudInitAndByKubeadm(Lab lab) throws IOException {
        ClusterHandle cluster = lab.create(lab.cluster("joined", lab.nodeDnsName(), "{}"));
        // The payload has this table already, and containerd would refuse it a second time.
        Pool pool = Pool.create(lab, cluster, "", "[plugins.'io.containerd.grpc.v1.cri'.cni]\nmax_conf_num = 2\n");
        Machine ignited = lab.newMachine("ignited", 21);
        Machine manual = lab.newMachine("manual", 22);
        Machine scripted = lab.newMachine("scripted", 24, 2);
        List<Machine> machines = List.of(ignited, manual, scripted);
        machines.forEach(Machine::showSwap);
        ignited.forgetHostName();
        scripted.forgetHostName();
        // As Flatcar has it.
        ignited.run(
                        "enable_selinux = true\n",
                        List.of("install", "-D", "/dev/stdin", "/usr/share/containerd/config.toml"))
                .succeeded();
        assertThat(cluster.awaitSettled().kubeconfig()).contains("https://api.lab.test:3");
        // Pods find the API server by it, so it has to come back.
        lab.kubectl(cluster, "delete", "endpointslice/kubernetes").succeeded();
        pool.awaitCondition(PoolConditions.VALID_PAYLOAD);

        ignited.bootWithIgnition(pool.hostplane("user-data"));

        pool.awaitMember(ignited);
        pool.awaitCondition(PoolConditions.REACHED_IGNITION);
        pool.runPod("probe", "exec sleep 86400");

        eventually(() -> assertThat(pool.exec("probe", "nslookup kubernetes.default.svc.cluster.local")
                        .succeeded())
                .contains("172.31.0.1\n"));
        eventually(() -> assertThat(askApiServer(ignited)).isEqualTo("ok"));
        eventually(() -> assertThat(pool.status().replicas()).isEqualTo(1));

        manual.run("install-kubeadm").succeeded();
        // The machine's kernel is not the lab's to choose.
        manual.run("sh", "-c", pool.hostplane("join-command").strip() + " --ignore-preflight-errors=SystemVerification")
                .succeeded();

        scripted.bootWithCloudInit(pool.hostplane("user-data", "--format", "cloud-init"));

        pool.awaitMember(manual);
        pool.awaitMember(scripted);
        eventually(() -> assertThat(pool.status().replicas()).isEqualTo(3));
        assertThat(List.of(ignited.name(), scripted.name())).allMatch(name -> name.matches("node-\\p{XDigit}{12}"));
        assertThat(runtime(lab, cluster, ignited)).startsWith("containerd://1.");
        assertThat(runtime(lab, cluster, scripted)).startsWith("containerd://2.");
        assertThat(ignited.run("containerd", "config", "dump").succeeded())
                .contains("enable_selinux = true", "max_conf_num = 2");
        assertThat(scripted.run("containerd", "config", "dump").succeeded())
                .contains("enable_selinux = false", "max_conf_num = 2");
        // Only the payload keeps them from running.
        assertThat(manual.states(REBOOT_MANAGERS)).containsExactly("active", "active");
        assertThat(ignited.states(REBOOT_MANAGERS)).containsExactly("inactive", "inactive");
        assertThat(scripted.states(REBOOT_MANAGERS)).containsExactly("inactive", "inactive");

        pool.rejoin(scripted);
        lab.kubectl(cluster, "cordon", ignited.name(), manual.name()).succeeded();
        pool.runPod("second", "exec sleep 86400");
        assertThat(scripted.run("systemctl", "list-units", "cri-containerd-*.scope")
                        .succeeded())
                .contains("running");

        // As a cluster of an earlier release, whose kubelets' requests are long gone.
        lab.kubectl(cluster, "delete", "certificatesigningrequests", "--all").succeeded();
        forgetThatKubeletsAreVerified(cluster);
        cluster.awaitCondition(ConditionTypes.KUBELETS_VERIFIED, "False");
        cluster.awaitCondition(ConditionTypes.KUBELETS_VERIFIED, "True");
        for (Machine machine : machines) {
            eventually(() -> assertThat(lab.kubectl(
                                    cluster, "get", "--raw", "/api/v1/nodes/%s/proxy/healthz".formatted(machine.name()))
                            .succeeded())
                    .isEqualTo("ok"));
        }
    }

    private static String runtime(Lab lab, ClusterHandle cluster, Machine machine) {
        return lab.kubectl(cluster, "get", "node", machine.name(), "--output=jsonpath={..containerRuntimeVersion}")
                .succeeded();
    }

    private static void forgetThatKubeletsAreVerified(ClusterHandle cluster) {
        PatchContext merge = PatchContext.of(PatchType.JSON_MERGE);
        // Either copy would put the other back.
        cluster.patchSpec("{\"pausedUntil\":\"true\"}");
        eventually(() -> assertThat(
                        Condition.find(cluster.controlPlane().get().status().conditions(), ConditionTypes.PROGRESSING)
                                .orElseThrow()
                                .reason())
                .isEqualTo(Reasons.BLOCKED));
        cluster.controlPlaneSecret("root-ca").patch(merge, "{\"data\":{\"safeguards.json\":null}}");
        eventually(() -> {
            cluster.controlPlane()
                    .patch(
                            merge,
                            "{\"metadata\":{\"annotations\":{\"%s\":null}}}".formatted(StatusAnnotations.SAFEGUARDS));
            assertThat(StatusAnnotations.of(cluster.get())).doesNotContainKey(StatusAnnotations.SAFEGUARDS);
        });
        cluster.patchSpec("{\"pausedUntil\":null}");
    }

    @Test
    void logsExecAndAWebhookPassThroughKonnectivity(Lab lab) throws IOException {
        assumeTrue(
                Stream.of("proxy-server", "proxy-agent").allMatch(WorkerLab::isOnPath),
                "proxy-server and proxy-agent are not on PATH");
        String hidden = "192.168.77.23";
        HostedCluster withTunnel = lab.cluster("tunnelled", lab.nodeIpv4(), "{}");
        withTunnel.getMetadata().getAnnotations().remove(ControlPlaneOptions.KONNECTIVITY);
        ClusterHandle cluster = lab.create(withTunnel);
        Pool pool = Pool.create(lab, cluster, "--node-ip=" + hidden);
        Machine machine = lab.newMachine("hidden", 23);
        machine.run("ip", "address", "add", hidden + "/32", "dev", "eth0").succeeded();
        cluster.awaitSettled();
        pool.awaitCondition(PoolConditions.VALID_PAYLOAD);

        machine.bootWithCloudInit(pool.hostplane("user-data", "--format", "cloud-init", "--ttl", "1h"));

        pool.awaitMember(machine);
        Pki pki = Pki.withDefaults(Clock.systemUTC());
        Credential authority = pki.newAuthority("webhook-ca");
        HttpsServer webhook = RefusingWebhook.start(
                pki.issue(Identity.server("webhook", List.of("webhook.default.svc")), authority), 0);
        try {
            // busybox has no TLS server, so the pod passes its connections on to this test.
            pool.runPod(
                    "webhook",
                    "nc -ll -p 8443 -e nc %s %d"
                            .formatted(Lab.HUB, webhook.getAddress().getPort()));
            lab.kubectl(cluster, "expose", "pod/webhook", "--port=443", "--target-port=8443")
                    .succeeded();
            register(cluster, authority);

            eventually(() -> assertThat(lab.kubectl(cluster, "create", "quota", "any", "--dry-run=server")
                            .failed())
                    .contains("denied the request: " + RefusingWebhook.WORDS));
        } finally {
            webhook.stop(0);
        }
        String addresses = lab.kubectl(
                        cluster,
                        "get",
                        "pod/webhook",
                        "service/webhook",
                        "--output=jsonpath={..status.hostIP} {..status.podIP} {..spec.clusterIP}")
                .succeeded();
        assertThat(addresses.split(" "))
                .hasSize(3)
                .startsWith(hidden)
                .allSatisfy(address -> assertThat(
                                lab.onNode("ip", "route", "get", address).output())
                        .contains("unreachable"));
    }

    /** With the machine's curl in the pod's network, since busybox checks no certificate. */
    private static String askApiServer(Machine machine) {
        String process = machine.run("pgrep", "--full", "--oldest", "^sleep 86400")
                .succeeded()
                .strip();
        return machine.run(
                        "nsenter",
                        "--target",
                        process,
                        "--net",
                        "curl",
                        "--silent",
                        "--show-error",
                        "--max-time",
                        "2",
                        "--cacert",
                        "/proc/" + process + "/root/var/run/secrets/kubernetes.io/serviceaccount/ca.crt",
                        "https://172.31.0.1/readyz")
                .succeeded();
    }

    private static void register(ClusterHandle cluster, Credential authority) {
        try (KubernetesClient guest = cluster.connect()) {
            guest.resource("""
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        metadata: {name: quotas}
        webhooks:
          - name: quotas.lab.test
            admissionReviewVersions: [v1]
            sideEffects: None
            timeoutSeconds: 3
            rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [resourcequotas]}]
            clientConfig: {service: {namespace: default, name: webhook}, caBundle: %s}
        """.formatted(Base64.getEncoder()
                            .encodeToString(authority.certificatePem().getBytes(UTF_8))))
                    .create();
        }
    }

    private static boolean isOnPath(String program) {
        return Programs.find(program).isPresent();
    }
}
