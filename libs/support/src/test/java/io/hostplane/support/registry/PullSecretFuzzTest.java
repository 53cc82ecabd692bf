package io.hostplane.support.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.hostplane.common.status.Problem;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

class PullSecretFuzzTest {
    private static final List<ImageName> IMAGES =
            Stream.of("busybox", "a.registry.test/b/c").map(ImageName::parse).toList();

    static Stream<byte[]> seeds() {
        return Stream.of(
                        "{}",
                        "{\"auths\": {\"https://index.docker.io/v1/\": {\"auth\": \"YTpi\"}, \"a.registry.test/b\": 1}}",
                        "{\"auths\": {\"*.registry.test\": {\"username\": \"a\", \"password\": \"b\"}}}")
                .map(text -> text.getBytes(UTF_8));
    }

    @MethodSource("seeds")
    @FuzzTest
    void aLoginFitsAHeader(byte[] input) {
        try {
            PullSecret secret = PullSecret.parse(new String(input, UTF_8));
            IMAGES.forEach(image -> secret.loginFor(image)
                    .ifPresent(login -> assertThat(login.basic()).matches("Basic [\\w+/=]+")));
        } catch (Problem refused) {
            assertThat(refused.message()).contains("spec.pullSecret");
        }
    }
}
