package io.hostplane.common.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problem;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

class KubeconfigFuzzTest {
    private static final String KUBECONFIG = """
            current-context: a
            contexts: [{name: a, context: {cluster: a, user: a}}]
            clusters:
              - name: a
                cluster: {server: "https://kube-apiserver:6443/", certificate-authority-data: YQ==}
            users:
              - {name: a, user: {token: secret, client-key-data: !!binary YQ==}}
            """;

    static Stream<byte[]> seeds() {
        return Stream.of(
                        KUBECONFIG,
                        KUBECONFIG.replace("6443", "65536"),
                        KUBECONFIG.replace("6443/", "6443/?"),
                        KUBECONFIG.replace("6443/", "6443/#"),
                        KUBECONFIG.replace("secret", "\"two\\nlines\""),
                        "preferences: &a {b: [1.5, 0x1f, ~]}\nusers: [{user: {exec: *a, <<: *a}}]\n---\n")
                .map(text -> text.getBytes(UTF_8));
    }

    @MethodSource("seeds")
    @FuzzTest
    void whatIsTakenMakesARequest(byte[] input) {
        Access access;
        try {
            access = Access.of(Secrets.of("a", "b", Map.of("c", new String(input, UTF_8))), "c");
        } catch (Problem refused) {
            return;
        }
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(access.server() + "/api"));
        access.token().ifPresent(token -> request.header("Authorization", "Bearer " + token));
        URI target = request.build().uri();

        assertThat(target.getScheme()).isEqualTo("https");
        assertThat(target.getPort()).isLessThan(65_536);
        assertThat(target.getRawPath()).endsWith("/api");
    }
}
