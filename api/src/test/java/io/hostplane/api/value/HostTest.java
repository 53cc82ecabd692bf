package io.hostplane.api.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostTest {
    @ParameterizedTest
    @CsvSource({
        "' API.Example.Test. ', api.example.test,",
        "192.0.2.1, 192.0.2.1, IPV4",
        "'[FD00:0:0::1]', fd00::1, IPV6",
        "1host, 1host,"
    })
    void readsOrdinarySpellings(String text, String canonical, IpFamily family) {
        Host host = Host.parse(text).orElseThrow();

        assertThat(host).hasToString(canonical);
        assertThat(host.family()).isEqualTo(Optional.ofNullable(family));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "https://api.test",
                "api.test:6443",
                "a b",
                "*.test",
                "192.0.2",
                "192.0.2.256",
                "010.0.0.1",
                "0.0.0.0",
                "::",
                "fd00::1/64",
                "a..b",
                "-a"
            })
    void refusesWhatNoClientCouldConnectTo(String text) {
        assertThat(Host.parse(text)).isEmpty();
    }

    @Test
    void aNameHasAtMost253Characters() {
        assertThat(Host.parse("a.".repeat(126) + "a")).isPresent();
        assertThat(Host.parse("a.".repeat(126) + "aa")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "localhost, false",
        "127.0.0.9, false",
        "::1, false",
        "169.254.1.1, false",
        "fe80::1, false",
        "10.0.0.1, true",
        "api.test, true"
    })
    void knowsWhatOtherMachinesCanReach(String text, boolean routable) {
        assertThat(Host.parse(text).orElseThrow().isRoutable()).isEqualTo(routable);
    }
}
