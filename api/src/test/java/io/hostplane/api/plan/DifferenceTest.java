package io.hostplane.api.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.text.DocumentReader;
import java.util.List;
import org.junit.jupiter.api.Test;

class DifferenceTest {
    @Test
    void listsAreComparedByNameOrItemAndFilesByFieldOrLine() {
        assertThat(
                        between(
                                "{status: 1, containers: [{name: a, args: [x, z]}], json: '{\"a\":1,\"b\":1}', text: \"one\\ntwo\"}",
                                "{status: 2, containers: [{name: a, args: [w, x]}], json: '{\"a\":1,\"b\":2}', text: \"one\\nthree\"}"))
                .containsExactly(
                        new Difference("containers[a].args[]", "z", null),
                        new Difference("containers[a].args[]", null, "w"),
                        new Difference("json.b", "1", "2"),
                        new Difference("text[]", "two", null),
                        new Difference("text[]", null, "three"));
    }

    @Test
    void noSecretIsShown() {
        assertThat(between("{kind: Secret, data: {a: b2xk}}", "{kind: Secret, data: {a: bmV3, b: bmV3}}"))
                .containsExactly(
                        new Difference("data.a", "(hidden)", "(hidden)"), new Difference("data.b", null, "(hidden)"));
        assertThat(between("{}", "{proxy: 'http://carol:sesame@proxy.test'}"))
                .containsExactly(new Difference("proxy", null, "http://carol:[redacted]@proxy.test"));
    }

    private static List<Difference> between(String before, String after) {
        return Difference.between(
                DocumentReader.read(before, "before").get(0),
                DocumentReader.read(after, "after").get(0));
    }
}
