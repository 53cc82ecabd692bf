package io.hostplane.ignition.payload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.contract.UserData;
import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.api.v1beta1.ImageContentSource;
import io.hostplane.common.spec.YamlDocuments;
import io.hostplane.common.status.Problem;
import io.hostplane.ignitionconfig.DataUrls;
import io.hostplane.pki.Sha256;
import io.hostplane.testing.Ignition;
import io.hostplane.testing.Mirror;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PayloadsTest {
    @Test
    void payloadsAndUserDataPassIgnitionValidate() throws IOException, InterruptedException {
        Sample full = Sample.full();
        full.userConfig =
                "kernelArguments: {shouldExist: [nosmt]}\nstorage: {links: [{path: /opt/bin/kubelet, target: /usr/bin/kubelet}]}";
        for (Sample sample : List.of(new Sample(), full)) {
            Ignition.assertValid(sample.build().ignition());
        }
        for (WorkerConfig.Proxy proxy : List.of(
                WorkerConfig.Proxy.NONE,
                new WorkerConfig.Proxy("http://proxy.example", "https://proxy.example", "a, b,a"))) {
            Ignition.assertValid(new UserData(
                            new IgnitionEndpoint("[fd00::1]:8443", Sample.AUTHORITY),
                            "token",
                            "clusters/workers",
                            "0123abcd",
                            proxy)
                    .ignition());
        }
    }

    @Test
    void theKubeletIsTheOneForThePoolAndRegistersWithWhatItMay() {
        Payload payload = Sample.full().build();

        String kubelet = "/kubelet/v1.34.3/bin/linux/arm64/kubelet";
        assertThat(file(payload, "/opt/bin/kubelet").path("contents").toString())
                .contains(Mirror.shared().url(kubelet), "sha256-" + Sha256.of(kubelet));
        String plugins = "/cni/v1.9.1/cni-plugins-linux-arm64-v1.9.1.tgz";
        assertThat(file(payload, "/opt/cni/plugins.tgz").path("contents").toString())
                .contains(Mirror.shared().url(plugins), "sha256-" + Sha256.of(plugins));
        assertThat(text(payload, "/etc/kubernetes/kubelet.env"))
                .isEqualTo(
                        "KUBELET_POOL_ARGS=\"--node-labels=a.node.kubernetes.io/b=c,hypershift.openshift.io/nodePool=workers,rack=7,topology.kubernetes.io/zone=a --config-dir=/etc/kubernetes/kubelet.conf.d\"\n");
        JsonNode configuration = parse(text(payload, "/etc/kubernetes/kubelet.json"));
        assertThat(configuration.path("registerWithTaints"))
                .isEqualTo(parse("[{key: gpu, value: '', effect: NoSchedule}]"));
        assertThat(configuration.path("serverTLSBootstrap").asBoolean()).isTrue();
        assertThat(text(payload, "/etc/kubernetes/bootstrap-kubelet.conf"))
                .contains(Sample.TOKEN.token(), Sample.TOKEN.server());
        assertThat(List.of(
                        "/etc/kubernetes/bootstrap-kubelet.conf",
                        "/var/lib/kubelet/config.json",
                        "/etc/hostplane/egress.env"))
                .allMatch(path -> file(payload, path).path("mode").asInt() == 0600);
        assertThat(payload).isEqualTo(Sample.full().build());
    }

    @Test
    void aKubeletThatKnowsNoConfigDirectoryIsGivenNone() {
        Sample sample = new Sample();
        sample.version = "v1.29.9";

        assertThat(text(sample.build(), "/etc/kubernetes/kubelet.env")).doesNotContain("config-dir");
    }

    @Test
    void aKubeletStartsWithSwapAndWithCgroupsOfVersion1() {
        Sample sample = new Sample();
        sample.version = "v1.35.0";

        assertThat(text(sample.build(), "/etc/kubernetes/kubelet.json"))
                .contains("\"failSwapOn\" : false", "\"failCgroupV1\" : false");
    }

    @Test
    void tablesAndKeysThatAPoolAppendsAgainAreMerged() throws IOException {
        String cri = "plugins.\"io.containerd.grpc.v1.cri\"";
        Payload payload = appending(
                        DataUrls.of("sandbox_image = 'mine'\n[%s.registry]\nconfig_path = '/srv'".formatted(cri)),
                        DataUrls.of(
                                "[%s]\nlist = [{a = 1.0}]\n[%<s.registry.configs.\"a.b:1\".auth]\npassword = \"'\\n\""
                                        .formatted(cri)),
                        "https://mirror.example/more")
                .build();

        String downloaded = "last = true\n";
        assertThat(new TomlMapper().readTree(text(payload, ContainerdConfig.PATH) + downloaded))
                .hasToString(parse("""
        version: 2
        plugins:
          io.containerd.grpc.v1.cri:
            containerd: {runtimes: {runc: {runtime_type: io.containerd.runc.v2, options: {SystemdCgroup: true}}}}
            cni: {bin_dir: /opt/cni/bin, conf_dir: /etc/cni/net.d}
            registry: {config_path: /srv, configs: {"a.b:1": {auth: {password: "'\\n"}}}}
            sandbox_image: mine
            list: [{a: 1}]
            last: true
        """).toString());
        assertThat(text(payload, ContainerdConfig.PATH)).contains("a = 1.0");
        assertThat(file(payload, ContainerdConfig.PATH).path("append").findValuesAsText("source"))
                .containsExactly("https://mirror.example/more");
    }

    @Test
    void aPartsFirstKeysAreTheCrisWhateverTheEarlierPartEndsIn() throws IOException {
        Payload payload = appending(DataUrls.of("[debug]\nlevel = 'warn'\n"), DataUrls.of("enable_selinux = true\n"))
                .build();

        JsonNode settings = new TomlMapper().readTree(text(payload, ContainerdConfig.PATH));
        assertThat(settings.at("/plugins/io.containerd.grpc.v1.cri/enable_selinux")
                        .asBoolean())
                .isTrue();
        assertThat(settings.get("debug")).isEqualTo(parse("{level: warn}"));
    }

    @Test
    void whatContainerdWouldRefuseIsRefusedBeforeAMachineBoots() {
        Map.of(
                        "a = 1\nb = secret\n",
                        "is not TOML near line 2",
                        "a = " + "[".repeat(100_000),
                        "is not TOML",
                        "#".repeat(256 << 10) + "\n",
                        "has more than 256 KiB",
                        "[plugins.'io.containerd.grpc.v1.cri'.registry.mirrors.'docker.io']\nendpoint = ['https://secret']",
                        "sets registry.mirrors")
                .forEach((toml, complaint) -> assertRefused(
                        sample -> sample.userConfig = appending(DataUrls.of(toml)).userConfig,
                        "What spec.config appends to /etc/containerd/config.toml " + complaint));
    }

    private static Sample appending(String... sources) {
        Sample sample = new Sample();
        sample.userConfig = "storage: {files: [{path: %s, append: %s}]}"
                .formatted(
                        ContainerdConfig.PATH,
                        Stream.of(sources).map("{source: '%s'}"::formatted).toList());
        return sample;
    }

    @Test
    void theClustersSettingsReachContainerdAndIgnition() {
        Payload payload = Sample.full().build();

        assertThat(text(payload, "/etc/containerd/config.toml"))
                .endsWith("sandbox_image = \"images.example/k8s/pause:3.10\"\n");
        assertThat(text(payload, "/etc/containerd/certs.d/registry.k8s.io/hosts.toml"))
                .containsSubsequence(
                        "[host.\"https://mirror.example:5000/v2/k8s\"]",
                        "override_path = true",
                        "[host.\"https://other.example/v2\"]");
        assertThat(text(payload, "/etc/containerd/certs.d/quay.io/hosts.toml"))
                .contains("[host.\"https://mirror.example/v2/quay\"]");
        assertThat(text(payload, "/etc/hostplane/egress.env"))
                .contains(
                        "HTTPS_PROXY=\"" + Mirror.shared().url("") + "\"\n",
                        "SSL_CERT_DIR=\"/etc/hostplane/certs:",
                        "NO_PROXY=\"a.example,b.example,localhost,127.0.0.1,::1,.svc,.cluster.local,10.132.0.0/14,172.31.0.0/16\"");
        assertThat(text(payload, "/etc/hostplane/certs/trust-bundle.pem")).isEqualTo(Sample.AUTHORITY);
        JsonNode config = parse(payload.ignition());
        assertThat(config.at("/ignition/proxy/httpsProxy").asText())
                .isEqualTo(Mirror.shared().url(""));
        assertThat(config.at("/ignition/security/tls/certificateAuthorities/0/source")
                        .asText())
                .isEqualTo(DataUrls.of(Sample.AUTHORITY));
        assertThat(config.at("/passwd/users"))
                .isEqualTo(parse("[{name: core, sshAuthorizedKeys: [ssh-ed25519 AAAA ann, ssh-ed25519 BBBB bob]}]"));
    }

    @Test
    void whatNoMachineCouldBootFromIsRefusedByItsField() {
        assertRefused(sample -> sample.labels = Map.of("a", "b,c=d"), "spec.nodeLabels has the entry 'a'");
        assertRefused(sample -> sample.labels = Map.of("a --port=1", "b"), "spec.nodeLabels");
        assertRefused(sample -> sample.architecture = "../secret", "spec.arch");
        assertRefused(
                sample -> sample.proxy = new WorkerConfig.Proxy("", "http://u:secret\nA=b@proxy.example", ""),
                "spec.configuration.proxy.httpsProxy");
        assertRefused(sample -> sample.trustBundle = "secret", "spec.additionalTrustBundle");
        assertRefused(sample -> sample.sshKey = "-----BEGIN OPENSSH PRIVATE KEY-----\nsecret", "spec.sshKey");
        assertRefused(
                sample -> sample.mirrors = List.of(new ImageContentSource("../etc", List.of("a.example"))),
                "spec.imageContentSources[0] must name");
        assertRefused(
                sample -> sample.mirrors = List.of(new ImageContentSource("a.example", List.of("b.example\"]\n[x"))),
                "spec.imageContentSources[0] must name");
        assertRefused(
                sample -> sample.mirrors = List.of(new ImageContentSource("a.example/b", List.of("c.example/d"))),
                "its path must end in the source's, /b");
        assertRefused(
                sample -> sample.userConfig = "storage: {links: [{path: /opt/bin, target: /usr/bin}]}",
                "lies under the link /opt/bin");
        assertRefused(
                sample -> sample.userConfig = "storage: {files: [{path: /etc/systemd/system/kubelet.service}]}",
                "which systemd.units writes too");
    }

    @Test
    void aSumIsFetchedOnceAndAFailureIsNotKept() {
        Sample sample = new Sample();
        try (Payloads payloads = Sample.payloads("/moved/once", Duration.ofMinutes(1))) {
            IntStream.range(0, 8).parallel().forEach(i -> payloads.build(sample.config(), Sample.TOKEN));
            assertThat(Mirror.shared().requestsFor("/moved/once")).isEqualTo(2);

            sample.version = Mirror.ABSENT;
            for (int i = 0; i < 2; i++) {
                assertThatThrownBy(() -> payloads.build(sample.config(), Sample.TOKEN))
                        .isInstanceOf(Problem.class)
                        .hasMessageContainingAll(
                                Mirror.ABSENT + "/bin/linux/arm64/kubelet.sha256",
                                "HTTP 404",
                                "hostplane.payload.kubelet-mirror");
            }
            assertThat(Mirror.shared().requestsFor("/moved/once")).isEqualTo(4);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "/page, PT1M, holds no SHA-256 sum",
        "/circle, PT1M, redirects in circles",
        "/silent, PT0.2S, does not answer"
    })
    void aMirrorThatIsNoneIsReported(String path, Duration timeout, String message) {
        try (Payloads payloads = Sample.payloads(path, timeout)) {
            assertThatThrownBy(() -> payloads.build(new Sample().config(), Sample.TOKEN))
                    .isInstanceOf(Problem.class)
                    .hasMessageContaining(message);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "mirror.example",
                "ftp://mirror.example",
                "https://u:secret@mirror.example",
                "https://mirror.example/a b",
                "https://mirror.example?a"
            })
    void aMirrorsAddressIsChecked(String url) {
        assertThatThrownBy(() -> new PayloadProperties(
                        url, "https://mirror.example", "v1.8.0", "pause:3.10", Duration.ofSeconds(1)))
                .hasMessageStartingWith("hostplane.payload.kubelet-mirror must be")
                .hasMessageNotContaining("secret");
    }

    private static void assertRefused(Consumer<Sample> change, String message) {
        Sample sample = new Sample();
        change.accept(sample);
        assertThatThrownBy(sample::build)
                .isInstanceOf(Problem.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("secret");
    }

    static JsonNode parse(String yaml) {
        return YamlDocuments.read(yaml, "a test").get(0);
    }

    private static JsonNode file(Payload payload, String path) {
        return parse(payload.ignition())
                .at("/storage/files")
                .valueStream()
                .filter(file -> file.path("path").asText().equals(path))
                .findFirst()
                .orElseThrow();
    }

    private static String text(Payload payload, String path) {
        return new String(
                DataUrls.decode(file(payload, path).at("/contents/source").asText())
                        .orElseThrow(),
                UTF_8);
    }
}
