package io.hostplane.common.spec;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Events;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.KeyAlgorithm;
import io.hostplane.pki.Pem;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TextLimitsTest {
    /** Two to the power of 40 values. */
    private static final String DOUBLING = "a0: &a0 [x, x]\n"
            + IntStream.range(1, 40)
                    .mapToObj(i -> "a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1))
                    .collect(joining());

    @Test
    void levels() {
        assertLimit(100, levels -> "[".repeat(levels) + "1" + "]".repeat(levels), "100 levels");
        assertLimit(100, levels -> "{\"a\":".repeat(levels) + "1" + "}".repeat(levels), "100 levels");
        assertRefused("[".repeat(5000), "100 levels");
        assertRefused("&a [*a]", "100 levels");
    }

    @Test
    void theValuesOfADocument() {
        assertLimit(100_000, values -> "[" + "a, ".repeat(values - 1) + "]", "more than 100000 keys and values");
    }

    @Test
    void theValuesThatAliasesStandFor() {
        String lists = "- &a [" + "1, ".repeat(999) + "]\n" + "- *a\n".repeat(498);

        assertLimit(500_000, values -> lists + "- 1\n".repeat(values - 499_001), "more than 500000 values");
    }

    @Test
    void aliasesMultiplyNothingUnderATagOrInAKey() {
        assertRefused(DOUBLING, "more than 500000 values");
        assertRefused("!!pairs\n" + DOUBLING.replaceAll("(?m)^", "- "), "more than 500000 values");
        assertRefused(DOUBLING + "? *a39\n: b", "more than 500000 values");
        assertRefused(
                "- &a !!binary " + "AAAA".repeat(10_000) + "\n" + "- *a\n".repeat(10_000), "more than 500000 values");
        assertRefused("? &a [*a]\n: b", "a key is a map or a list");
    }

    @Test
    void aliases() {
        assertLimit(1000, aliases -> "- &a []\n" + "- *a\n".repeat(aliases), "1000 aliases");
    }

    @Test
    void aNumber() {
        assertLimit(1024, digits -> "!!int " + "1".repeat(digits), "more than 1024 characters");
    }

    @Test
    void theTokensOfJson() {
        assertLimit(300_000, tokens -> "{\"a\":[" + "1,".repeat(tokens - 6) + "1]}", "more than 300000 tokens");
    }

    @Test
    void theTokensOfAKubeconfig() {
        IntFunction<Secret> kubeconfig =
                tokens -> Secrets.of("a", "b", Map.of("c", "extensions: [" + "1, ".repeat(tokens - 5) + "]"));

        assertThat(KubeconfigValidator.requireInline(kubeconfig.apply(300_000), "c"))
                .isNotEmpty();
        assertThatThrownBy(() -> KubeconfigValidator.requireInline(kubeconfig.apply(300_001), "c"))
                .isInstanceOf(Problem.class);
    }

    @Test
    void pem() {
        String key = Pem.write(KeyAlgorithm.ECDSA_P256.generate());
        String longest = key + "\n".repeat((1 << 20) - key.length());

        assertThat(Pem.readKey(longest)).isNotNull();
        assertThatThrownBy(() -> Pem.readKey(longest + "\n")).hasMessage("is larger than 1 MiB");
    }

    @Test
    void aMessage() {
        String longest = "word ".repeat(1000).substring(0, 4096);

        assertThat(Events.publishable(longest)).isEqualTo(longest);
        assertThat(Events.publishable(longest + "a")).isEqualTo(longest + "...");
    }

    private static void assertLimit(int limit, IntFunction<String> text, String complaint) {
        assertThat(YamlDocuments.read(text.apply(limit), "the file")).hasSize(1);
        assertRefused(text.apply(limit + 1), complaint);
    }

    private static void assertRefused(String text, String complaint) {
        assertThatThrownBy(() -> YamlDocuments.read(text, "the file"))
                .isInstanceOf(Problem.class)
                .hasMessageContaining(complaint);
    }
}
