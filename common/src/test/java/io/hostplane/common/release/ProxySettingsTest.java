package io.hostplane.common.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxySettingsTest {
    @ParameterizedTest
    @CsvSource({
        "a.test, true",
        "eu.A.test, true",
        "b.test, true",
        "aa.test, false",
        "a.test.example, false",
        "192.0.2.7, true",
        "192.0.3.7, false"
    })
    void aNameInNoProxyCoversItsSubdomains(String host, boolean exempt) {
        assertThat(ProxySettings.ofProperty("http://proxy.test:3128", List.of("a.test", ".b.test", "", "192.0.2.0/24"))
                        .exempts(host))
                .isEqualTo(exempt);
    }
}
