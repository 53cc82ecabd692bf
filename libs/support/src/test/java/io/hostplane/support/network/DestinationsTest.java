package io.hostplane.support.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.common.tenant.TenantProperties;
import java.net.InetAddress;
import java.net.UnknownHostException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ConfigurableApplicationContext;

/** The decision alone. Every address is a literal, which is neither looked up nor connected to. */
class DestinationsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "192.0.2.1",
                "192.0.2.11",
                "2001:db8::10",
                "10.244.1.7",
                "fd00:244::7",
                "172.20.200.1",
                "10.111.0.5",
                "169.254.7.7",
                "fe80::1",
                "fe80::1%1",
                "::ffff:169.254.7.7",
                "64:ff9b::169.254.7.7",
                "127.0.0.1",
                "127.9.9.9",
                "::1",
                "0.0.0.0",
                "::",
                "224.0.0.1"
            })
    void theManagementClusterAndLocalAddressesAreClosed(String address) throws UnknownHostException {
        assertThat(Tenants.destinations().permits(literal(address))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"192.0.2.12", "198.51.100.7", "10.244.2.1", "10.112.0.1", "172.21.0.1", "2001:db8::11"})
    void theirNeighboursAreOpen(String address) throws UnknownHostException {
        assertThat(Tenants.destinations().permits(literal(address))).isTrue();
    }

    @Test
    void theAdministratorClosesAndAllowsMoreAndAllowingWins() throws UnknownHostException {
        Destinations destinations =
                Tenants.destinations("closed-ranges=198.51.100.0/24", "allowed-ranges=10.244.1.7, 198.51.100.128/25");

        assertThat(destinations.permits(literal("10.244.1.7"))).isTrue();
        assertThat(destinations.permits(literal("10.244.1.8"))).isFalse();
        assertThat(destinations.permits(literal("198.51.100.7"))).isFalse();
        assertThat(destinations.permits(literal("198.51.100.200"))).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            allowed-ranges=registry.example | allowed-ranges has "registry.example"
            closed-ranges=10.0.0.0/33       | closed-ranges has "10.0.0.0/33"
            allowed-namespaces=Team A       | allowed-namespaces has "Team A"
            allowed-repositories=*          | Write any to allow all
            """)
    void aWrongPropertyIsNamed(String setting, String words) {
        assertThatThrownBy(() -> Tenants.destinations(setting)).rootCause().hasMessageContaining(words);
    }

    @Test
    void imagesComeFromKubernetesOwnRegistryUnlessMoreIsAllowed() {
        assertThat(Tenants.destinations().properties().allowedRepositories()).containsExactly("registry.k8s.io");
        assertThat(Tenants.destinations("allowed-repositories=").properties().allowedRepositories())
                .containsExactly("registry.k8s.io");
    }

    @Test
    void theLocalProfileOpensLoopbackAlone() throws UnknownHostException {
        try (ConfigurableApplicationContext context = new SpringApplicationBuilder(Object.class)
                .web(WebApplicationType.NONE)
                .run("--spring.profiles.include=local")) {
            Destinations local = new Destinations(
                    Binder.get(context.getEnvironment()).bindOrCreate("hostplane.tenants", TenantProperties.class),
                    () -> ManagementNetwork.NONE);

            assertThat(local.permits(literal("127.0.0.1"))).isTrue();
            assertThat(local.permits(literal("::1"))).isTrue();
            assertThat(local.permits(literal("169.254.7.7"))).isFalse();
            assertThat(local.properties().allowedRepositories()).containsExactly("any");
            assertThat(local.properties().allowPrivileged()).isFalse();
        }
    }

    private static InetAddress literal(String address) throws UnknownHostException {
        return InetAddress.getAllByName(address)[0];
    }
}
