package io.hostplane.client.kubeconfig;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** kubectl cannot be compared here, since it would leave this machine for each exception. */
class ProxiesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://api.example.test      | *                        | false
            https://api.example.test      | a.test, Example.Test     | false
            https://example.test          | example.test             | false
            https://example.test          | .example.test            | true
            https://api.example.test      | *.example.test           | false
            https://api.myexample.test    | example.test             | true
            https://api.example.test      | example.test:443         | false
            https://api.example.test:6443 | example.test:443         | true
            https://192.0.2.7:6443        | 192.0.2.0/24             | false
            https://192.0.2.7:6443        | 192.0.2.8,,2.7           | true
            https://[2001:db8::1]:6443    | [2001:db8:0::1]:6443     | false
            https://[2001:db8::1]:6443    | 2001:db8::/32            | false
            https://[::1]:6443            | a.test                   | false
            http://api.example.test       | a.test                   | false
            """)
    void theExceptionsAreGos(URI server, String exceptions, boolean proxied) {
        Environment environment = new Environment(
                Map.of("HTTPS_PROXY", "proxy.test:3128", "no_proxy", exceptions), Redirect.INHERIT, Path.of("absent"));

        assertThat(Proxies.ofVariables(server, environment).isPresent()).isEqualTo(proxied);
    }
}
