package io.hostplane.support.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.status.Problem;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

class ImageNameFuzzTest {
    static Stream<byte[]> seeds() {
        return Stream.of(
                        "busybox",
                        "index.docker.io/library/a_b-c:1.0",
                        "localhost/a",
                        "[fd00::1]:5000/k8s/kube-apiserver:v1.34.3@sha256:" + "0".repeat(64),
                        "sha512:" + "f".repeat(128),
                        "user:password@registry.test/a",
                        " V1.33.4 ")
                .map(text -> text.getBytes(UTF_8));
    }

    @MethodSource("seeds")
    @FuzzTest
    void whatIsTakenMeansTheSameOnceWritten(byte[] input) {
        String text = new String(input, UTF_8);
        Stream.of(KubernetesVersion.parse(text), KubernetesVersion.ofImage(text))
                .flatMap(Optional::stream)
                .forEach(version ->
                        assertThat(KubernetesVersion.parse(version.toString())).contains(version));
        try {
            assertThat(new Digest(text).newHash().getDigestLength() * 2 + "sha256:".length())
                    .isEqualTo(text.length());
        } catch (LookupFailure refused) {
            assertThat(refused.kind()).isEqualTo(LookupFailure.Kind.UNUSABLE);
        }
        ImageName name;
        try {
            name = ImageName.parse(text);
        } catch (Problem refused) {
            return;
        }
        assertThat(Https.isUsable(name.url("manifests", name.reference()))).isTrue();
        // What is filled in can take a name past the limit.
        if (name.toString().length() <= 512) {
            assertThat(ImageName.parse(name.toString())).isEqualTo(name);
            assertThat(ImageName.isPrefix(name.registry() + "/" + name.repository()))
                    .isTrue();
        }
    }
}
