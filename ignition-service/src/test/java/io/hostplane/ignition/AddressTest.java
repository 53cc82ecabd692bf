package io.hostplane.ignition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {
    @ParameterizedTest
    @CsvSource({
        "' Boot.Example. ', boot.example",
        "boot.example:443, boot.example",
        "192.0.2.1:30443, 192.0.2.1:30443",
        "[2001:DB8:0::1]:8443, [2001:db8::1]:8443",
        "[::1], [::1]"
    })
    void anAddressHasOneSpelling(String given, String spelt) {
        assertThat(Address.parse(given)).map(Address::toString).contains(spelt);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://boot.example",
                "boot.example/ignition",
                "boot.example:0",
                "boot.example:65536",
                "boot.example:",
                "2001:db8::1",
                "0.0.0.0:9090",
                "a b"
            })
    void whatIsNoAddressIsRefusedByThePropertysName(String given) {
        assertThatThrownBy(() -> new IgnitionProperties(
                        given,
                        InetAddress.getLoopbackAddress(),
                        9090,
                        1,
                        Duration.ofSeconds(1),
                        1,
                        1,
                        Duration.ofHours(1)))
                .hasMessageContaining("hostplane.ignition.address is '" + given + "'");
    }
}
