package io.hostplane.api.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.api.v1beta1.Networking;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetworksTest {
    static Networks networks(String pods, String services, Integer hostPrefix) {
        return Networks.of(new Networking(
                List.of(new Networking.Range("192.168.0.0/24")),
                Stream.of(pods.split(" "))
                        .map(cidr -> new Networking.PodRange(cidr, hostPrefix))
                        .toList(),
                Stream.of(services.split(" ")).map(Networking.Range::new).toList(),
                Networking.NetworkType.OTHER,
                null,
                Networking.Allocation.ENABLED));
    }

    @Test
    void eachFamilyGetsItsOwnNodePrefixAndTheOrderIsKept() {
        Networks networks = networks("10.240.0.0/16 FD00:240::/56", "fd00:10::/108 10.96.0.7/16", null);

        assertThat(networks.pods()).extracting(PodNetwork::nodePrefix).containsExactly(24, 64);
        assertThat(networks.services()).extracting(Cidr::toString).containsExactly("fd00:10::/108", "10.96.0.0/16");
        assertThat(networks.services()).extracting(Cidr::firstHost).containsExactly("fd00:10::1", "10.96.0.1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10.0.0.0/8              | 10.96.0.0/16   |    | clusterNetwork[0] (10.0.0.0/8) overlaps spec.networking.serviceNetwork[0] (10.96.0.0/16)
            10.0.0.0/16             | 192.168.0.0/16 |    | overlaps spec.networking.machineNetwork[0]
            10.0.0.300/16           | 10.96.0.0/16   |    | clusterNetwork[0] (10.0.0.300/16) is not a CIDR
            10.0.0.0/33             | 10.96.0.0/16   |    | is not a CIDR
            010.0.0.0/16            | 10.96.0.0/16   |    | is not a CIDR
            10.0.0.0/16 10.1.0.0/16 | 10.96.0.0/16   |    | two ranges of one IP family
            10.0.0.0/16             | 10.96.0.0/30   |    | serviceNetwork[0] (10.96.0.0/30) is too small
            10.0.0.0/16             | 10.96.0.0/16   | 12 | hostPrefix is 12, but must be from 16 to 32
            """)
    void namesTheFieldThatIsWrong(String pods, String services, Integer hostPrefix, String message) {
        assertThatThrownBy(() -> networks(pods, services, hostPrefix))
                .hasMessageContaining(message)
                .hasMessageContaining("create the cluster again");
    }

    @Property(seed = "1", tries = 500)
    void rangesOverlapExactlyWhenTheyAgreeOnTheShorterPrefix(
            @ForAll int address,
            @ForAll @IntRange(max = 31) int flippedBit,
            @ForAll @IntRange(min = 1, max = 32) int first,
            @ForAll @IntRange(min = 1, max = 32) int second) {
        Cidr other = cidr(address ^ (Integer.MIN_VALUE >>> flippedBit), second);

        assertThat(cidr(address, first).overlaps(other)).isEqualTo(flippedBit >= Math.min(first, second));
    }

    private static Cidr cidr(int address, int prefix) {
        return Cidr.parse("%d.%d.%d.%d/%d"
                        .formatted(address >>> 24, address >> 16 & 255, address >> 8 & 255, address & 255, prefix))
                .orElseThrow();
    }
}
