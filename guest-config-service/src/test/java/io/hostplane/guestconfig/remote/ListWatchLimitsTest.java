package io.hostplane.guestconfig.remote;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.common.remote.Kind;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ListWatchLimitsTest {
    private record Pods() implements ListWatch<String> {
        @Override
        public Kind kind() {
            return new Kind("v1", "Pod");
        }

        @Override
        public Optional<String> digest(ObjectNode object) {
            return Optional.of("");
        }
    }

    @Test
    void theObjectsOfAKind() {
        Map<String, String> digests = new HashMap<>();
        IntConsumer add = number -> {
            ObjectNode pod = JsonNodeFactory.instance.objectNode();
            pod.putObject("metadata").put("name", "pod-" + number);
            Session.count(new Pods(), digests, "ADDED", pod);
        };

        IntStream.range(0, 20_000).forEach(add);
        assertThatThrownBy(() -> add.accept(20_000)).hasMessageContaining("more than 20000 objects");
    }
}
