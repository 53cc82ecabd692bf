package io.hostplane.hostedcluster.flavour.openshift.pool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.common.spec.YamlDocuments;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.nodepool.boot.BootConfig;
import io.hostplane.hostedcluster.platform.GivenPool;
import io.hostplane.ignitionconfig.IgnitionConfigs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolBootTest {
    static final String MACHINE =
            "{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfig, metadata: {name: own}, spec: %s}";
    static final String KUBELET =
            "{apiVersion: machineconfiguration.openshift.io/v1, kind: KubeletConfig, metadata: {name: pods}, spec: {kubeletConfig: {maxPods: 50}}}";

    private static final String PROXY =
            "configuration: {proxy: {httpsProxy: 'http://me:pa$(ss)@proxy.example', noProxy: '%s'}}";
    private static final List<ConfigMap> CORE = List.of(
            config("ignition-config-fips", MACHINE.formatted("{fips: false}")),
            config("ignition-config-worker-ssh", MACHINE.formatted("{}")));

    /** A change here replaces every machine of every OpenShift pool when Hostplane is upgraded. */
    @Test
    void theHashesArePinned() {
        GivenPool everything = new GivenPool()
                .release("4.23.0")
                .annotated("haproxy-image", "example/own")
                .clusterSpec(PROXY.formatted("a.example"))
                .clusterSpec(
                        "{additionalTrustBundle: {name: bundle}, configuration: {proxy: {trustedCA: {name: ca}}, image: {registrySources: {blockedRegistries: [b.example]}}, apiServer: {tlsSecurityProfile: {type: Modern, modern: {}}}}}");

        assertThat(Stream.of(
                                boot(new GivenPool()),
                                boot(everything, KUBELET, MACHINE.formatted("{kernelArguments: [quiet]}")))
                        .map(boot -> boot.hash() + " " + boot.configHash()))
                .containsExactly("947a4b28 6d710d76", "5fdad977 8bb59b05");
    }

    @Test
    void theSecretHasHyperShiftsEntries() {
        BootConfig boot = boot(new GivenPool());

        assertThat(boot.entries())
                .containsOnlyKeys(
                        "config",
                        "release",
                        "release-version",
                        "os-stream",
                        "pull-secret-hash",
                        "additional-trust-bundle-hash",
                        "hc-configuration-hash",
                        "cloud-config-hash");
        assertThat(Stream.of("release", "release-version", "os-stream", "cloud-config-hash")
                        .map(name -> new String(entry(boot, name), UTF_8)))
                .containsExactly("image", "4.20.0", "rhel-9", "");
        assertThat(boot.followed()).hasSize(4).allMatch(name -> name.endsWith("-hash"));
        assertThat(boot.proxy()).isEqualTo(WorkerConfig.Proxy.NONE);
    }

    @Test
    void onlyWhatMachinesBootFromChangesTheHash() {
        String own = MACHINE.formatted("{kernelArguments: [quiet], fips: false}");
        BootConfig first = boot(new GivenPool(), own, KUBELET);
        String restyled =
                "\uFEFF# A remark\r\n---\r\n" + MACHINE.formatted("{fips: false,\r\n kernelArguments: ['quiet']}");
        BootConfig upgraded = boot(new GivenPool().release("4.20.1"), own, KUBELET);

        assertThat(boot(new GivenPool(), KUBELET, restyled)).isEqualTo(first);
        assertThat(boot(
                                new GivenPool()
                                        .spec("{replicas: 9, nodeLabels: {a: b}}")
                                        .clusterSpec(
                                                "configuration: {oauth: {}, image: {}, proxy: {}, apiServer: {tlsSecurityProfile: {type: Old}}}"),
                                own,
                                KUBELET)
                        .hash())
                .isEqualTo(first.hash());
        assertThat(upgraded.configHash()).isEqualTo(first.configHash());
        assertThat(Stream.of(
                                first,
                                upgraded,
                                boot(new GivenPool(), own),
                                boot(new GivenPool().endpoint("api.example.com", 443), own, KUBELET),
                                boot(new GivenPool().clusterSpec("pullSecret: {name: other}"), own, KUBELET),
                                boot(new GivenPool().clusterSpec(PROXY.formatted("*")), own, KUBELET))
                        .map(BootConfig::hash))
                .doesNotHaveDuplicates();
    }

    @Test
    void manifestsAreAimedAtTheWorkersAndKeepTheirText() throws IOException {
        List<String> hostile = List.of("a\n---\nkind: Other", "yes", "0644", "1e3", "# \"'\\ \u0085\u2028é", "");
        String own = MACHINE.formatted("{kernelArguments: " + new ObjectMapper().writeValueAsString(hostile) + "}")
                .replace("\u0085\u2028", "\\u0085\\u2028")
                .replace("{name: own}", "{name: 0-own, labels: {machineconfiguration.openshift.io/role: master}}");

        List<JsonNode> documents = documents(
                boot(
                        new GivenPool(),
                        own,
                        KUBELET,
                        "{apiVersion: config.openshift.io/v1alpha1, kind: ClusterImagePolicy, metadata: {name: signed}, spec: {}}"));

        assertThat(documents).hasSize(6);
        assertThat(named(documents, "0-own")
                        .at("/spec/kernelArguments")
                        .valueStream()
                        .map(JsonNode::textValue))
                .isEqualTo(hostile);
        assertThat(named(documents, "0-own")
                        .at("/metadata/labels/machineconfiguration.openshift.io~1role")
                        .asText())
                .isEqualTo("worker");
        assertThat(named(documents, "pods")
                        .at("/spec/machineConfigPoolSelector/matchLabels")
                        .has("machineconfiguration.openshift.io/mco-built-in"))
                .isTrue();
        assertThat(named(documents, "signed").path("apiVersion").asText()).isEqualTo("config.openshift.io/v1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
{fips: 'no'} | spec.fips must be true or false
{kernelArgument: [quiet]} | spec.kernelArgument is none of
{kernelArguments: [1]} | spec.kernelArguments must hold only text
{config: {storage: {}}} | spec.config.ignition.version is missing
[] | spec must be a mapping
{}, kind: Pod | near line 3
{fips: [} | near line 3
""")
    void aFaultNamesItsConfigMapAndPlace(String spec, String complaint) {
        assertThatThrownBy(() -> boot(new GivenPool(), KUBELET + "\n---\n" + MACHINE.formatted(spec)))
                .isInstanceOfSatisfying(
                        Problem.class, problem -> assertThat(problem.reason()).isEqualTo(Reasons.VALIDATION_FAILED))
                .hasMessageContainingAll(
                        complaint,
                        "'config' of ConfigMap clusters/own-0",
                        complaint.contains("line") ? "YAML" : "document 2");
    }

    @Test
    void whatIsNoMachineConfigurationIsRefused() {
        assertThatThrownBy(() -> boot(new GivenPool(), "{apiVersion: v1, kind: Pod}"))
                .hasMessageContaining("kind must be one of ClusterImagePolicy");
        assertThatThrownBy(() -> boot(new GivenPool(), KUBELET.replace("/v1", "/v2")))
                .hasMessageContaining("apiVersion must be");
        assertThatThrownBy(() -> boot(new GivenPool(), "words")).hasMessageContaining("no manifest in document 1");
        assertThatThrownBy(() -> MachineConfigs.read(config("own", "")
                        .edit()
                        .withData(Map.of("config.yaml", KUBELET))
                        .build()))
                .hasMessageContaining("no text entry 'config'");
    }

    @Test
    void aConfigThatNoSecretHoldsIsRefused() {
        byte[] noise = new byte[800_000];
        new Random(1).nextBytes(noise);

        assertThatThrownBy(() -> boot(
                        new GivenPool(),
                        MACHINE.formatted("{osImageURL: '" + Base64.getEncoder().encodeToString(noise) + "'}")))
                .hasMessageContaining("a Secret has room");
    }

    @Test
    void theOperatorsConfigsAndAddressAreAwaited() {
        for (GivenPool given : List.of(
                new GivenPool().clusterSpec("imageContentSources: [{source: a.example, mirrors: [b.example]}]"),
                new GivenPool().operator(),
                new GivenPool().endpoint("", 0),
                new GivenPool().endpoint("a.example\n  server other b.example", 443))) {
            assertThatThrownBy(() -> boot(given))
                    .isInstanceOfSatisfying(
                            Problem.class,
                            problem -> assertThat(problem.reason()).isEqualTo(Reasons.NOT_FOUND));
        }
    }

    @Test
    void anOldOperatorKeepsItsForwarderAndGetsPlainGzip() throws IOException {
        List<ConfigMap> core = new ArrayList<>(CORE);
        core.add(config(
                "ignition-config-apiserver-haproxy", MACHINE.formatted("{}").replace("own", "theirs")));
        BootSources sources = new BootSources(core, List.of(), List.of(), "{}", "", Map.of());

        assertThat(gunzip(entry(PoolBoot.of(new GivenPool().operator().input(), sources, Optional.empty()), "config")))
                .contains("theirs")
                .doesNotContain("20-apiserver-haproxy");
        assertThat(PoolBoot.of(new GivenPool().input(), sources, Optional.empty()))
                .isEqualTo(boot(new GivenPool()));
    }

    @Test
    void whatNodeTuningGeneratesIsBootedUnlessThatIsDisabled() throws IOException {
        BootSources sources = new BootSources(CORE, List.of(config("nto", KUBELET)), List.of(), "{}", "", Map.of());

        assertThat(documents(PoolBoot.of(new GivenPool().input(), sources, Optional.empty())))
                .hasSize(4);
        assertThat(documents(PoolBoot.of(
                        new GivenPool()
                                .clusterSpec("capabilities: {disabled: [NodeTuning]}")
                                .input(),
                        sources,
                        Optional.empty())))
                .hasSize(3);
    }

    @Test
    void workersForwardFromTheAdvertisedAddress() throws IOException {
        assertThat(forwarder(new GivenPool()))
                .contains(
                        "bind 172.20.0.1:6443",
                        "server control-plane api.example.com:30443",
                        "address replace 172.20.0.1/32",
                        "example/haproxy:4.20.0");
        assertThat(forwarder(new GivenPool()
                        .clusterSpec("networking: {serviceNetwork: [{cidr: 'fd02::/112'}], apiServer: {port: 443}}")
                        .annotated("haproxy-image", " example/own ")))
                .contains("bind fd00::1:443", "address replace fd00::1/128", "\"example/own\"");
        assertThat(forwarder(new GivenPool()
                        .clusterSpec(PROXY.formatted(""))
                        .clusterSpec("platform: {type: Azure, azure: {private: {type: Swift}}}")))
                .contains("server control-plane api.demo.hypershift.local:443");
        assertThatThrownBy(() -> boot(
                        new GivenPool().clusterSpec("networking: {apiServer: {advertiseAddress: '1.2.3.4; reboot'}}")))
                .hasMessageContaining("advertiseAddress is no IP address");
    }

    @Test
    void behindTheSharedRouterWorkersNameTheirCluster() throws IOException {
        String id = "12345678-1234-1234-1234-123456789012";
        BootConfig boot = PoolBoot.of(
                new GivenPool().clusterSpec("clusterID: " + id).input(),
                new BootSources(CORE, List.of(), List.of(), "{}", "", Map.of()),
                Optional.of("example/router"));

        assertThat(forwarder(boot))
                .contains(
                        "server control-plane api.example.com:6443 send-proxy-v2 set-proxy-v2-tlv-fmt(0x20) %[str(" + id
                                + ")]",
                        "example/router");
    }

    @Test
    void aProxyIsTunnelledThrough() throws IOException {
        GivenPool given = new GivenPool()
                .clusterSpec(PROXY.formatted("b.example, a.example"))
                .clusterSpec(
                        "{platform: {type: AWS, aws: {region: eu-west-1, endpointAccess: Public}}, networking: {clusterNetwork: [{cidr: 10.132.0.0/14}], serviceNetwork: [{cidr: 172.31.0.0/16}]}}");

        assertThat(forwarder(given))
                .contains(
                        "example/operator:4.20.0",
                        "--proxy-addr=me:pa$$(ss)@proxy.example:80",
                        "--apiserver-addr=api.example.com:30443")
                .doesNotContain("haproxy");
        assertThat(boot(given).proxy().noProxy())
                .isEqualTo(
                        ".cluster.local,.eu-west-1.compute.internal,.local,.svc,10.132.0.0/14,127.0.0.1,169.254.169.254,172.31.0.0/16,a.example,b.example,localhost");
        assertThatThrownBy(() ->
                        boot(given.clusterSpec("configuration: {proxy: {httpsProxy: 'me:secret@proxy.example'}}")))
                .hasMessageContaining("httpsProxy is no http")
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @CsvSource({
        "*, true",
        "API.example.com, true",
        "example.com, true",
        ".example.com, true",
        "*.example.com, true",
        "example.com:30443, true",
        "172.20.0.0/16, true",
        "172.20.0.1:6443, true",
        "kubernetes.default, true",
        ".api.example.com, false",
        "ample.com, false",
        "example.com:443, false",
        "192.0.2.0/24, false"
    })
    void anExceptionCanTakeTheApiServerOffTheProxy(String noProxy, boolean direct) {
        assertThat(ApiServerRoute.of(new GivenPool()
                                .clusterSpec(PROXY.formatted(noProxy))
                                .input())
                        .proxy()
                        .isEmpty())
                .isEqualTo(direct);
    }

    static ConfigMap config(String name, String text) {
        return new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace("clusters")
                .withName(name)
                .endMetadata()
                .addToData("config", text)
                .build();
    }

    static BootConfig boot(GivenPool given, String... own) {
        return PoolBoot.of(
                given.input(),
                new BootSources(
                        CORE,
                        List.of(),
                        IntStream.range(0, own.length)
                                .mapToObj(index -> config("own-" + index, own[index]))
                                .toList(),
                        "{}",
                        "",
                        Map.of()),
                Optional.empty());
    }

    private static String forwarder(GivenPool given) throws IOException {
        return forwarder(boot(given));
    }

    /** The text of its unit and its files, once they have passed Ignition's rules. */
    private static String forwarder(BootConfig boot) throws IOException {
        JsonNode ignition = named(documents(boot), "20-apiserver-haproxy").at("/spec/config");
        IgnitionConfigs.read(ignition.toString(), "the forwarder");
        return ignition.at("/systemd/units/0/contents").asText()
                + ignition.findValuesAsText("source").stream()
                        .map(url -> new String(Base64.getDecoder().decode(url.substring(url.indexOf(',') + 1)), UTF_8))
                        .collect(joining());
    }

    private static JsonNode named(List<JsonNode> documents, String name) {
        return documents.stream()
                .filter(document -> document.at("/metadata/name").asText().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static List<JsonNode> documents(BootConfig boot) throws IOException {
        return YamlDocuments.read(gunzip(Base64.getDecoder().decode(entry(boot, "config"))), "the config");
    }

    private static byte[] entry(BootConfig boot, String name) {
        return Base64.getDecoder().decode(requireNonNull(boot.entries().get(name)));
    }

    private static String gunzip(byte[] packed) throws IOException {
        try (InputStream text = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            return new String(text.readAllBytes(), UTF_8);
        }
    }
}
