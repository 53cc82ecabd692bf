package io.hostplane.hostedcluster.flavour.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.hostedcluster.nodepool.boot.BootConfig;
import io.hostplane.ignitionconfig.IgnitionConfigs;
import io.hostplane.testing.Image;
import io.hostplane.text.GzipStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class BootLimitsTest {
    private static final String ARGUMENT =
            "{\"ignition\":{\"version\":\"3.3.0\"},\"kernelArguments\":{\"shouldExist\":[\"%s\"]}}";

    @Test
    void theMergedConfig() {
        IntFunction<JsonNode> merged = length -> KubernetesBoot.merge(
                IgnitionConfigs.empty(), ARGUMENT.formatted("a".repeat(length - ARGUMENT.length() + 2)), "ConfigMap a");

        assertThat(merged.apply(2 << 20).toString()).hasSize(2 << 20);
        assertThatThrownBy(() -> merged.apply((2 << 20) + 1)).hasMessageContaining("more than 2 MiB");
    }

    /** Within a percent, since zlib's versions compress differently. */
    @Test
    void theCompressedConfig() {
        IntFunction<BootConfig> boot = kibibytes -> {
            byte[] noise = new byte[kibibytes << 10];
            new Random(1).nextBytes(noise);
            return KubernetesBoot.of(
                    config(Base64.getEncoder().encodeToString(noise)), List.of("", "", ""), Optional.empty());
        };

        assertThat(boot.apply(885)).isNotNull();
        assertThatThrownBy(() -> boot.apply(900)).hasMessageContaining("more than 900 KiB compressed");
    }

    @Test
    void whatATokenSecretUnpacksTo() throws IOException {
        String json =
                new String(new GzipStream(new ByteArrayInputStream(config("").encode())).readAllBytes(), UTF_8);
        IntFunction<byte[]> stored = length -> Image.gzip((" ".repeat(length - json.length()) + json).getBytes(UTF_8));

        assertThat(WorkerConfig.decode(stored.apply(16 << 20)).pool()).isEqualTo("pool");
        assertThatThrownBy(() -> WorkerConfig.decode(stored.apply((16 << 20) + 1)))
                .hasMessageContaining("is damaged");
    }

    private static WorkerConfig config(String trustBundle) {
        KubernetesSerialization json = new KubernetesSerialization();
        return json.convertValue(
                json.unmarshal(KubernetesBootTest.FULL, ObjectNode.class).put("trustBundle", trustBundle),
                WorkerConfig.class);
    }
}
