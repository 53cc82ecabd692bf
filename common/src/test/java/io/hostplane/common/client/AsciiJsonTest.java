package io.hostplane.common.client;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.ByteBuffer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class AsciiJsonTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @Property(seed = "4", tries = 300)
    void theTextSurvivesWhereverTheStreamIsCut(
            @ForAll @StringLength(max = 20) String text, @ForAll @IntRange(min = 1, max = 7) int chunkSize)
            throws IOException {
        String original = text + "🚀é";
        byte[] json = JSON.writeValueAsString(original).getBytes(UTF_8);
        AsciiJson ascii = new AsciiJson();
        StringBuilder received = new StringBuilder();

        for (int start = 0; start < json.length; start += chunkSize) {
            received.append(US_ASCII.decode(
                    ascii.escape(ByteBuffer.wrap(json, start, Math.min(chunkSize, json.length - start)))));
        }

        assertThat(JSON.readValue(received.toString(), String.class)).isEqualTo(original);
    }
}
