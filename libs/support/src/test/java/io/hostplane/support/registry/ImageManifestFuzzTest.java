package io.hostplane.support.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

class ImageManifestFuzzTest {
    private static final byte[] CONFIG = MemoryRegistry.CONFIG.getBytes(UTF_8);
    private static final byte[] LAYER = {};

    static Stream<byte[]> seeds() {
        byte[] single = new MemoryRegistry().push(CONFIG, LAYER);
        String index =
                "{\"schemaVersion\": 2, \"manifests\": [{\"digest\": \"%s\", \"platform\": {\"os\": \"linux\", \"architecture\": \"arm64\"}}]}";
        return Stream.of(single, index.formatted(Digest.of(single).text()).getBytes(UTF_8), CONFIG);
    }

    @MethodSource("seeds")
    @FuzzTest
    void asAManifestAndAsAConfigurationItIsReadOrRefused(byte[] input) throws IOException {
        MemoryRegistry registry = new MemoryRegistry();
        registry.add(registry.push(CONFIG, LAYER));
        for (byte[] manifest : List.of(input, registry.push(input, LAYER))) {
            try {
                assertThat(registry.image(manifest).architectures()).isNotEmpty();
            } catch (LookupFailure refused) {
                assertThat(refused.kind()).isNotEqualTo(LookupFailure.Kind.DENIED);
            }
        }
    }
}
