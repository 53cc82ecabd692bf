package io.hostplane.ignition.payload;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.BootstrapToken;
import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.api.value.KubernetesMinor.Feature;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.Kubeconfig;
import io.hostplane.support.spec.KubeletConfiguration;
import io.hostplane.support.spec.Specs;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Adds the kubelet to a payload, with the files that it needs to join the cluster. */
final class Kubelet {
    static final String BOOTSTRAP_KUBECONFIG = "/etc/kubernetes/bootstrap-kubelet.conf";

    private static final String DROP_INS = "/etc/kubernetes/kubelet.conf.d";

    // A kubelet refuses to start with a label in Kubernetes' own namespaces, except for the granted ones.
    private static final Pattern RESERVED = Pattern.compile("(.*\\.)?(kubernetes|k8s)\\.io/.*");
    private static final Pattern GRANTED = Pattern.compile(
            "(.*\\.)?(kubelet|node)\\.kubernetes\\.io/.*|kubernetes\\.io/(hostname|os|arch)|beta\\.kubernetes\\.io/(instance-type|os|arch)|(topology|failure-domain\\.beta)\\.kubernetes\\.io/(zone|region)");

    private Kubelet() {}

    static void configure(Machine machine, WorkerConfig config, BootstrapToken token, WorkerPrograms.Download program) {
        machine.file("/opt/bin/kubelet", Machine.PROGRAM, program);
        machine.file(KubeletConfiguration.CLIENT_CA, Machine.PUBLIC, token.authority());
        machine.file(
                BOOTSTRAP_KUBECONFIG,
                Machine.PRIVATE,
                new Kubeconfig("guest", token.server(), token.authority()).withToken("bootstrap", token.token()));
        machine.file(
                "/etc/kubernetes/kubelet.json",
                Machine.PUBLIC,
                configuration(config).toPrettyString() + "\n");
        if (!config.pullSecret().isBlank()) {
            machine.file(
                    "/var/lib/kubelet/config.json",
                    Machine.PRIVATE,
                    config.pullSecret().replaceFirst("^\\uFEFF", ""));
        }
        machine.directory("/etc/kubernetes/manifests");
        machine.directory(DROP_INS);
        boolean dropIns = Feature.KUBELET_CONFIG_DIR.isIn(
                KubernetesVersion.parse(config.version()).orElseThrow());
        machine.environment(
                "/etc/kubernetes/kubelet.env",
                Map.of(
                        "KUBELET_POOL_ARGS",
                        "--node-labels=" + labels(config) + (dropIns ? " --config-dir=" + DROP_INS : "")));
        machine.file("/etc/hostplane/node-name.sh", Machine.PUBLIC, Machine.resource("node-name.sh"));
        machine.unit("kubelet.service").put("contents", Machine.resource("kubelet.service"));
    }

    private static ObjectNode configuration(WorkerConfig config) {
        ObjectNode configuration = KubeletConfiguration.of(Specs.networks(config.networking()))
                .put("containerRuntimeEndpoint", "unix:///run/containerd/containerd.sock")
                .put("resolvConf", "/run/kubelet-resolv.conf")
                .put("volumePluginDir", "/var/lib/kubelet/volume-plugins");
        if (Feature.FAIL_CGROUP_V1.isIn(
                KubernetesVersion.parse(config.version()).orElseThrow())) {
            configuration.put("failCgroupV1", false);
        }
        config.taints()
                .forEach(taint -> configuration
                        .withArray("/registerWithTaints")
                        .addObject()
                        .put("key", taint.key())
                        .put("value", requireNonNullElse(taint.value(), ""))
                        .put("effect", taint.effect()));
        return configuration;
    }

    /** The flag has no way to quote, so an invalid label is refused. */
    private static String labels(WorkerConfig config) {
        Map<String, String> labels = new TreeMap<>(config.labels());
        labels.put(BootNames.NODE_POOL, config.pool());
        labels.forEach((key, value) -> {
            if (!WorkerConfig.isLabel(key, value)) {
                throw Problem.invalid(
                        "spec.nodeLabels has the entry '%.100s', which is no label. Use up to 63 letters, digits, '-', '_' and '.' in its name and its value."
                                .formatted(key));
            }
        });
        labels.keySet()
                .removeIf(key ->
                        RESERVED.matcher(key).matches() && !GRANTED.matcher(key).matches());
        return labels.entrySet().stream()
                .map(label -> label.getKey() + "=" + label.getValue())
                .collect(joining(","));
    }
}
