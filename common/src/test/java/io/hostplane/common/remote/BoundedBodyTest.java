package io.hostplane.common.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class BoundedBodyTest {
    @Property(seed = "5", tries = 100)
    void linesSurviveAnySplit(@ForAll List<String> texts, @ForAll @IntRange(min = 1, max = 20) int size) {
        List<String> lines = texts.stream()
                .map(text -> new String(text.replace('\n', ' ').getBytes(UTF_8), UTF_8))
                .toList();
        byte[] stream =
                lines.stream().map(line -> line + "\n").collect(joining()).getBytes(UTF_8);
        List<String> read = new ArrayList<>();
        BoundedBody body = new BoundedBody(true, line -> read.add(new String(line, UTF_8)));
        for (int i = 0; i < stream.length; i += size) {
            body.onNext(List.of(ByteBuffer.wrap(stream, i, Math.min(size, stream.length - i))));
        }
        assertThat(read).isEqualTo(lines);
    }
}
