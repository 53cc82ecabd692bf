package io.hostplane.support.registry;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.github.luben.zstd.Zstd;
import io.hostplane.testing.Image;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

class LayerFuzzTest {
    private static final Map<String, String> FILES = Image.releaseFiles("4.20.1", Map.of());

    static Stream<byte[]> seeds() {
        return Stream.of(
                Image.tar(FILES),
                Image.layer(FILES),
                Zstd.compress(Image.tar(FILES)),
                Image.tar(Map.of("./.wh.release-manifests", "", "release-manifests/.wh..wh..opq", "")));
    }

    @Test
    void eachPackingIsRead() throws IOException {
        for (byte[] layer : seeds().limit(3).toList()) {
            assertThat(new MemoryRegistry().release(layer).version()).isEqualTo("4.20.1");
        }
    }

    @MethodSource("seeds")
    @FuzzTest
    void aLayerThatArrivesIntactIsReadOrBlamed(byte[] input) throws IOException {
        try {
            assertThat(new MemoryRegistry().release(input).version()).isNotEmpty();
        } catch (LookupFailure refused) {
            assertThat(refused.kind()).isEqualTo(LookupFailure.Kind.UNUSABLE);
        }
    }
}
