package io.hostplane.hostedcluster.flavour.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.hostedcluster.nodepool.boot.BootConfig;
import io.hostplane.testing.Examples;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KubernetesBootTest {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final List<String> SOURCES = List.of("pull-secret", "trusted", "");
    static final String FULL = """
pool: pool
version: v1.34.3
architecture: amd64
imageRepository: registry.k8s.io
networking: {}
labels: {team: a}
taints: []
sshKey: ssh-ed25519 AAAA
pullSecret: "{}"
mirrors: [{source: registry.k8s.io, mirrors: [mirror.example/k8s]}]
proxy: {httpProxy: "http://proxy.example:3128", httpsProxy: "", noProxy: .example}
trustBundle: the CAs
userConfig: {ignition: {version: 3.3.0}, storage: {files: [{path: /etc/motd}]}}
""";

    /** If this fails, the release would replace every machine of every fleet. Mend the code, and never these values. */
    @Test
    void theHashesAreThoseOfEveryRelease() {
        assertThat(boot("{}"))
                .extracting(BootConfig::hash, BootConfig::configHash)
                .containsExactly("c9454a5f", "82f2b8c6");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "version: v1.34.4",
                "imageRepository: other.example",
                "sshKey: other",
                "mirrors: []",
                "proxy: {noProxy: other}",
                "userConfig: {storage: null}"
            })
    void whatIsReadAtBootAloneReplacesMachines(String change) {
        assertThat(boot(change).hash()).isNotEqualTo(boot("{}").hash());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "labels: {team: b}",
                "taints: [{key: a, effect: NoSchedule}]",
                "pullSecret: renewed",
                "trustBundle: renewed",
                "sshKey: \"ssh-ed25519 AAAA\\r\\n\""
            })
    void theRestReachesNewMachinesAndReplacesNone(String change) {
        assertThat(boot(change).hash()).isEqualTo(boot("{}").hash());
        assertThat(boot(change).entries()).isNotEqualTo(boot("{}").entries());
    }

    @Test
    void eachRotationOfTheCaHasHashesOfItsOwn() {
        List<BootConfig> boots = List.of(boot("{}"), boot("{}", Optional.of("1")), boot("{}", Optional.of("2")));

        assertThat(boots).map(BootConfig::hash).doesNotHaveDuplicates();
        assertThat(boots).map(BootConfig::configHash).doesNotHaveDuplicates();
    }

    private static BootConfig boot(String change) {
        return boot(change, Optional.empty());
    }

    private static BootConfig boot(String change, Optional<String> rotation) {
        ObjectNode config = JSON.unmarshal(FULL, ObjectNode.class);
        Examples.merge(config, change);
        return KubernetesBoot.of(JSON.convertValue(config, WorkerConfig.class), SOURCES, rotation);
    }
}
