package io.hostplane.support.etcd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class EtcdLimitsTest {
    @Test
    void anAnswer() throws IOException {
        assertThat(read(64 << 10).has("a")).isTrue();
        assertThatThrownBy(() -> read((64 << 10) + 1)).isInstanceOf(IOException.class);
    }

    private static JsonNode read(int bytes) throws IOException {
        String answer = "{\"a\":\"" + "b".repeat(bytes - 8) + "\"}";
        return EtcdClient.readAnswer(new ByteArrayInputStream(answer.getBytes(UTF_8)));
    }
}
