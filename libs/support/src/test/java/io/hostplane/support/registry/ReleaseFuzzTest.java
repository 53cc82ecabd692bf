package io.hostplane.support.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.hostplane.testing.Image;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

class ReleaseFuzzTest {
    private static final Map<String, String> FILES = Image.releaseFiles("4.20.1", Map.of("cli", "registry.test/cli"));

    static Stream<byte[]> seeds() {
        return Stream.concat(
                        FILES.values().stream().sorted(),
                        Stream.of(
                                "data: {streams: '{\"rhel-10\": {\"a\": [1.5e3, null]}}', b: !!binary YQ==, c: [0x1f, 1_0.0, &d e, *d]}",
                                "{\"metadata\": {\"name\": \"4.20.1\"}, \"spec\": {\"tags\": [{\"name\": \"cli\", \"annotations\": {\"io.openshift.build.versions\": \"kubectl=1,a=2\"}}]}}"))
                .map(text -> text.getBytes(UTF_8));
    }

    @MethodSource("seeds")
    @FuzzTest
    void asEitherFileItIsReadOrBlamed(byte[] input) throws IOException {
        for (String path : FILES.keySet()) {
            Map<String, String> files = new HashMap<>(FILES);
            files.put(path, new String(input, UTF_8));
            try {
                assertThat(new MemoryRegistry().release(Image.tar(files)).version())
                        .isNotEmpty();
            } catch (LookupFailure refused) {
                assertThat(refused.kind()).isEqualTo(LookupFailure.Kind.UNUSABLE);
            }
        }
    }
}
