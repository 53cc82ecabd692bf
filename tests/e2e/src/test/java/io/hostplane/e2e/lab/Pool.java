package io.hostplane.e2e.lab;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.NodePoolStatus;
import io.hostplane.cli.Hostplane;
import io.hostplane.e2e.Command;
import io.hostplane.ignitionconfig.DataUrls;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A NodePool for the lab's machines, as its user sees it. */
record Pool(Lab lab, ClusterHandle cluster) {
    static final String NAME = "workers";

    /** The payload is fitted to the lab as a user would do it, by {@code spec.config} alone. */
    static Pool create(Lab lab, ClusterHandle cluster, String kubeletArguments) throws IOException {
        return create(lab, cluster, kubeletArguments, "");
    }

    static Pool create(Lab lab, ClusterHandle cluster, String kubeletArguments, String containerdSettings)
            throws IOException {
        String networkPlugin = "- {path: /etc/cni/net.d/pods.conflist, contents: {source: \"%s\"}}"
                .formatted(workerFile("pods.conflist"));
        return apply(lab, cluster, kubeletArguments, containerdSettings, networkPlugin);
    }

    /** Creates or updates the pool. Its nodes stay NotReady until the test installs a network plugin. */
    static Pool applyWithoutNetworkPlugin(Lab lab, ClusterHandle cluster) throws IOException {
        return apply(lab, cluster, "", "", "");
    }

    private static String workerFile(String name) throws IOException {
        return DataUrls.of(Files.readString(
                Workspace.checkout().resolve("tests/lab/worker").resolve(name)));
    }

    private static Pool apply(
            Lab lab, ClusterHandle cluster, String kubeletArguments, String containerdSettings, String furtherFile)
            throws IOException {
        String kubeletSettings = workerFile("kubelet.conf");
        eventually(() -> lab.apply("""
        apiVersion: v1
        kind: ConfigMap
        metadata: {namespace: %1$s, name: lab}
        data:
          config: |
            ignition: {version: 3.2.0}
            storage:
              files:
                %4$s
                - {path: /etc/kubernetes/kubelet.conf.d/lab.conf, contents: {source: "%5$s"}}
                - path: /etc/containerd/config.toml
                  append: [{source: "%9$s"}]
            systemd:
              units:
                - name: kubelet.service
                  dropins:
                    - name: lab.conf
                      contents: |
                        [Service]
                        Environment="KUBELET_EXTRA_ARGS=%6$s" HOST_NAME_WAIT_SECONDS=1
        ---
        apiVersion: hypershift.openshift.io/v1beta1
        kind: NodePool
        metadata: {namespace: %1$s, name: %2$s}
        spec:
          clusterName: %3$s
          release: {image: "%7$s"}
          platform: {type: None}
          management: {upgradeType: InPlace}
          arch: %8$s
          config: [{name: lab}]
          nodeLabels: {lab.test/rack: seven, node-role.kubernetes.io/worker: ""}
          taints: [{key: lab.test/use, value: sparingly, effect: PreferNoSchedule}]
        """.formatted(
                        cluster.namespace(),
                        NAME,
                        cluster.name(),
                        furtherFile,
                        kubeletSettings,
                        kubeletArguments,
                        cluster.get().getSpec().release().image(),
                        System.getProperty("os.arch").replace("aarch64", "arm64"),
                        DataUrls.of("restrict_oom_score_adj = true\ndisable_apparmor = true\n" + containerdSettings)))
                .succeeded());
        return new Pool(lab, cluster);
    }

    NodePoolStatus status() {
        return lab.management()
                .resources(NodePool.class)
                .inNamespace(cluster.namespace())
                .withName(NAME)
                .require()
                .getStatus();
    }

    void awaitCondition(String type) {
        eventually(() -> assertThat(status().conditions())
                .filteredOn(condition -> condition.type().equals(type))
                .singleElement()
                .matches(condition -> condition.status().equals("True")));
    }

    /** What {@code hostplane COMMAND POOL OPTION...} prints. Its classes are run, since the lab packs no jars. */
    String hostplane(String command, String... options) {
        List<String> start = List.of(
                "sh",
                "-c",
                "\"$@\" 2>\"$0\" || { cat \"$0\"; exit 1; }",
                lab.directory().resolve("client/log/" + cluster.name() + ".log").toString(),
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-XX:TieredStopAtLevel=1",
                Hostplane.class.getName(),
                command,
                NAME,
                "-n",
                cluster.namespace());
        // The services' logger is not among the command's libraries, and would print too.
        String classes = System.getProperty("java.class.path").replaceAll("[^:]*/logback-[^:]*", "");
        return Command.run(
                        Map.of("CLASSPATH", classes),
                        "",
                        Stream.concat(start.stream(), Stream.of(options)).toList())
                .succeeded();
    }

    /** Has a member join anew, with the cluster's present CAs. Its containers restart. */
    void rejoin(Machine machine) {
        machine.rejoin(hostplane("user-data", "--rejoin"));
    }

    /** Waits until the machine is a Ready Node with the pool's labels and taint, whose kubelet has its serving certificate. */
    void awaitMember(Machine machine) {
        try (KubernetesClient guest = cluster.connect()) {
            eventually(() -> {
                String name = machine.name();
                Node node = guest.nodes().withName(name).require();
                assertThat(Readiness.isNodeReady(node))
                        .as("%s", node.getStatus().getConditions())
                        .isTrue();
                assertThat(node.getMetadata().getLabels())
                        .containsAllEntriesOf(Map.of(
                                BootNames.NODE_POOL,
                                NAME,
                                "lab.test/rack",
                                "seven",
                                "node-role.kubernetes.io/worker",
                                ""));
                assertThat(node.getSpec().getTaints())
                        .map(taint -> taint.getKey() + "=" + taint.getValue() + ":" + taint.getEffect())
                        .containsExactly("lab.test/use=sparingly:PreferNoSchedule");
                assertThat(guest.certificates()
                                .v1()
                                .certificateSigningRequests()
                                .list()
                                .getItems())
                        .anyMatch(request -> request.getSpec().getSignerName().equals("kubernetes.io/kubelet-serving")
                                && request.getSpec().getUsername().equals("system:node:" + name)
                                && request.getStatus().getCertificate() != null);
            });
        }
    }

    /** Runs a pod of the script in the guest, and waits until kubectl shows its log and runs a command in it. */
    void runPod(String name, String script) {
        eventually(() -> lab.kubectl(
                        cluster,
                        "run",
                        name,
                        "--image=" + Lab.BUSYBOX,
                        "--command",
                        "--",
                        "sh",
                        "-c",
                        "echo started; " + script)
                .succeeded());
        eventually(
                () -> assertThat(lab.kubectl(cluster, "logs", name).succeeded()).startsWith("started"));
        assertThat(exec(name, "hostname").succeeded()).isEqualToIgnoringNewLines(name);
    }

    Command exec(String pod, String script) {
        return lab.kubectl(cluster, "exec", pod, "--", "sh", "-c", script);
    }
}
