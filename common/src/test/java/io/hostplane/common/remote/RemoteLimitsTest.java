package io.hostplane.common.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.common.apply.Secrets;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RemoteLimitsTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anAnswerAndALineOfAWatch(boolean byLine) {
        List<Integer> lengths = new ArrayList<>();
        Function<Integer, CompletableFuture<Void>> read = length -> {
            BoundedBody body = new BoundedBody(byLine, piece -> lengths.add(piece.length));
            body.onNext(
                    List.of(ByteBuffer.allocate(length - 1), ByteBuffer.wrap((byLine ? "a\n" : "a").getBytes(UTF_8))));
            body.onComplete();
            return body.getBody();
        };

        assertThat(read.apply(4 << 20)).isCompleted();
        assertThatThrownBy(read.apply((4 << 20) + 1)::join).hasCauseInstanceOf(BoundedBody.TooLong.class);
        assertThat(lengths).containsExactly(4 << 20);
    }

    /** A search that began anew at each slash would take many minutes. */
    @Test
    void aServerOfSlashesIsRead() {
        String server = "https://a.test" + "/".repeat(500_000) + "a";
        String kubeconfig = "clusters: [{cluster: {server: '%s//'}}]".formatted(server);

        assertThat(Access.of(Secrets.of("a", "b", Map.of("c", kubeconfig)), "c").server())
                .hasSameSizeAs(server);
    }
}
