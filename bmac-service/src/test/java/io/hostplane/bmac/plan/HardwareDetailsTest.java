package io.hostplane.bmac.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.bmac.Samples;
import io.hostplane.bmac.resource.MetadataKeys;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HardwareDetailsTest {
    private final Sketch sketch = new Sketch();

    private JsonNode details() {
        return Samples.yaml(sketch.settle().annotation(MetadataKeys.HARDWARE));
    }

    @Test
    void theInventoryIsGivenInMetal3sTerms() {
        assertThat(details()).isEqualTo(Samples.yaml("""
                hostname: localhost.lab.test
                ramMebibytes: 16384
                systemVendor: {manufacturer: Acme, productName: R650, serialNumber: 7QX1}
                cpu: {arch: x86_64, model: Xeon Gold 6338, count: 64, clockMegahertz: 2000, flags: [fpu, vme, avx2]}
                nics:
                  - {name: eno1, model: '0x8086', mac: '00:00:5e:00:53:af', ip: '2001:db8::7', speedGbps: 1}
                  - {name: eno1, model: '0x8086', mac: '00:00:5e:00:53:af', ip: 192.0.2.7, speedGbps: 1}
                storage:
                  - {name: /dev/sr0, rotational: false, sizeBytes: 1000000000, model: Virtual CD}
                  - {name: '/dev/disk/by-path/pci-0000:05:00.0-ata-1.0', rotational: true, sizeBytes: 4000000000000,
                     vendor: SEAGATE, model: ST4000NM, serialNumber: ZC1A, wwn: '0x5000c500a0000001', hctl: '0:0:0:0'}
                  - {name: /dev/sdb, rotational: false, sizeBytes: 480000000000, vendor: ACME, model: PERC H755,
                     serialNumber: S45N, wwn: '0x6f4ee0805a1b2c002b9d8e7f00000002', hctl: '1:0:0:0'}
                """));
    }

    @ParameterizedTest
    @CsvSource({"-1, 0", "100, 0", "1000, 1", "10000, 10", "25000, 25"})
    void speedsAreInGigabits(int megabits, int gigabits) {
        sketch.agent.withObject("/status/inventory/interfaces/0").put("speedMbps", megabits);

        assertThat(details().at("/nics/0/speedGbps").asInt(-1)).isEqualTo(gigabits);
    }

    @Test
    void theyWaitForAValidHostnameAndAreNotOfferedAgainOnceTaken() {
        assertThat(sketch.annotated(MetadataKeys.HOSTNAME, "bad name").settle().annotation(MetadataKeys.HARDWARE))
                .isNull();

        sketch.annotated(MetadataKeys.HOSTNAME, "chosen");
        assertThat(details().get("hostname").asText()).isEqualTo("chosen");

        sketch.annotated(MetadataKeys.HARDWARE, null).host("status: {hardware: {hostname: chosen}}");
        assertThat(sketch.settle().annotation(MetadataKeys.HARDWARE)).isNull();
    }
}
