package io.hostplane.ignition.payload;

import io.hostplane.api.contract.BootstrapToken;
import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.api.v1beta1.ImageContentSource;
import io.hostplane.api.v1beta1.NodePoolSpec;
import io.hostplane.common.management.ManagementSettings;
import io.hostplane.common.release.ReleaseProperties;
import io.hostplane.ignitionconfig.IgnitionConfigs;
import io.hostplane.pki.Pki;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Mirror;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.springframework.boot.context.properties.bind.Binder;

/** A pool's inputs, of which a test changes what it is about. */
final class Sample {
    static final String AUTHORITY =
            Pki.withDefaults(Clock.systemUTC()).newAuthority("sample").certificatePem();
    static final BootstrapToken TOKEN = new BootstrapToken(
            "workers", "abcdef.0123456789abcdef", "2030-01-01T00:00:00Z", "https://api.example:6443", AUTHORITY);
    private static final Payloads PAYLOADS = payloads("", Duration.ofMinutes(1));

    String version = "v1.34.3";
    String architecture = "arm64";
    Map<String, String> labels = Map.of();
    List<NodePoolSpec.Taint> taints = List.of();
    String sshKey = "";
    String pullSecret = "{\"auths\":{}}";
    List<ImageContentSource> mirrors = List.of();
    WorkerConfig.Proxy proxy = WorkerConfig.Proxy.NONE;
    String trustBundle = "";

    /** Without its {@code ignition} field. */
    String userConfig = "";

    static Payloads payloads(String mirrorPath, Duration timeout) {
        return new Payloads(
                new PayloadProperties(
                        Mirror.shared().url(mirrorPath + "/kubelet/"),
                        Mirror.shared().url(mirrorPath + "/cni"),
                        null,
                        null,
                        timeout),
                new Binder(List.of()).bindOrCreate("hostplane.releases", ReleaseProperties.class),
                () -> ManagementSettings.NONE);
    }

    WorkerConfig config() {
        return new WorkerConfig(
                "workers",
                version,
                architecture,
                "images.example/k8s",
                Examples.cluster("a", "b", "{}").getSpec().networking(),
                labels,
                taints,
                sshKey,
                pullSecret,
                mirrors,
                proxy,
                trustBundle,
                IgnitionConfigs.read("ignition: {version: 3.2.0}\n" + userConfig, "the sample"));
    }

    Payload build() {
        return PAYLOADS.build(config(), TOKEN);
    }

    /** With all that a cluster can set. Its proxy is never used, since the mirror is on loopback. */
    static Sample full() {
        Sample sample = new Sample();
        sample.labels = Map.of(
                "rack",
                "7",
                "node-role.kubernetes.io/worker",
                "",
                "topology.kubernetes.io/zone",
                "a",
                "x.k8s.io/y",
                "z",
                "a.node.kubernetes.io/b",
                "c");
        sample.taints = List.of(new NodePoolSpec.Taint("gpu", null, "NoSchedule"));
        sample.sshKey = "\uFEFF# Ann\r\nssh-ed25519 AAAA ann\r\n\r\n ssh-ed25519 BBBB bob\r\n";
        sample.mirrors = List.of(
                new ImageContentSource("registry.k8s.io", List.of("Mirror.example:5000/k8s/", "other.example")),
                new ImageContentSource("quay.io/team", List.of("mirror.example/quay/team")));
        sample.proxy = new WorkerConfig.Proxy(
                Mirror.shared().url(""), " " + Mirror.shared().url("") + "\n", "a.example, b.example");
        sample.trustBundle = "# Ours\r\n" + AUTHORITY.replace("\n", "\r\n");
        return sample;
    }
}
