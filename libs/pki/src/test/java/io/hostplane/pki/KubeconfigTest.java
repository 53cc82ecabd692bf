package io.hostplane.pki;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class KubeconfigTest {
    @Property(seed = "3", tries = 200)
    void textStaysText(
            @ForAll
                    @Chars({'a', '0', ' ', '\n', '\r', ':', '#', '-', '"', '\'', '{', '&', '*', '!', '\\', 'é'})
                    @StringLength(max = 30)
                    String text)
            throws IOException {
        JsonNode config =
                new YAMLMapper().readTree(new Kubeconfig(text, "https://[::1]:1", "ca").withToken("user", text));

        assertThat(config.at("/current-context").textValue()).isEqualTo(text);
        assertThat(config.at("/users/0/user")).hasSize(1);
        assertThat(config.at("/users/0/user/token").textValue()).isEqualTo(text);
        assertThat(config.at("/clusters/0/cluster/server").textValue()).isEqualTo("https://[::1]:1");
    }
}
