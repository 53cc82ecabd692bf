package io.hostplane.common.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class YamlDocumentsTest {
    private static String read(String text) {
        return YamlDocuments.read(text, "the file").toString();
    }

    @Test
    void scalarsMeanWhatTheyMeanToKubectl() {
        assertThat(
                        read(
                                "\uFEFF---\r\n# nothing\r\n---\r\na: &x {mode: 0644, day: 2026-01-01, port: 22:22, gone: null, flag: yes}\r\nb: {<<: *x, mode: '0644'}\r\n"))
                .startsWith("[{\"a\":{\"mode\":420,\"day\":\"2026-01-01\",\"port\":\"22:22\",\"flag\":true},\"b\":{")
                .contains("\"mode\":\"0644\"");
        assertThat(read("{\n\t\"a\": \"b\\/c\"\n}")).isEqualTo("[{\"a\":\"b/c\"}]");
    }

    @Test
    void aSlipIsPlacedAndNotQuoted() {
        assertThatThrownBy(() -> read("a: 1\npassword: hunter2: x\n"))
                .hasMessageContaining("the file is not valid YAML near line 2")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> read("a: 1\na: 2")).hasMessageContaining("duplicate key a");
    }
}
