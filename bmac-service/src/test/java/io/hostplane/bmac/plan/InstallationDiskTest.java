package io.hostplane.bmac.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.bmac.Samples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InstallationDiskTest {
    private final Sketch sketch = new Sketch();

    private String diskFor(String hints) {
        sketch.host("spec: {rootDeviceHints: null}").host("spec: {rootDeviceHints: %s}".formatted(hints));
        return sketch.settle().agent.at("/spec/installation_disk_id").textValue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{deviceName: /dev/sda}",
                "{deviceName: '/dev/disk/by-path/pci-0000:05:00.0-ata-1.0'}",
                "{deviceName: " + Samples.HDD + "}",
                "{minSizeGigabytes: 1}",
                "{minSizeGigabytes: 4000}",
                "{rotational: true}",
                "{wwn: '0x5000C500A0000001'}"
            })
    void theseHintsChooseTheFirstDisk(String hints) {
        assertThat(diskFor(hints)).isEqualTo(Samples.HDD);
        assertThat(sketch.approved()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{deviceName: ' /dev/sdb '}",
                "{hctl: '1:0:0:0'}",
                "{model: perc}",
                "{vendor: ACM}",
                "{serialNumber: S45N}",
                "{rotational: false}",
                "{minSizeGigabytes: 480, rotational: false, model: ''}",
                "{wwnWithExtension: '0x6f4ee0805a1b2c002b9d8e7f00000002'}",
                "{wwnVendorExtension: '0x2b9d8e7f00000002'}"
            })
    void theseHintsChooseTheSecond(String hints) {
        assertThat(diskFor(hints)).isEqualTo("ssd");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{deviceName: /dev/sdz}",
                "{deviceName: /dev/sr0}",
                "{minSizeGigabytes: 4001}",
                "{hctl: '1:0'}",
                "{serialNumber: S45}",
                "{wwn: 0x}",
                "{wwnWithExtension: '0x6f4ee0805a1b2c00'}",
                "{wwnVendorExtension: '0x5000c500a0000001'}",
                "{deviceName: /dev/sda, rotational: false}",
                "{colour: red}"
            })
    void theseBarEveryDiskAndTheApproval(String hints) {
        assertThat(diskFor(hints)).isEqualTo("/dev/not-found-by-hints");
        assertThat(sketch.approved()).isFalse();
        assertThat(sketch.problems())
                .singleElement()
                .asString()
                .startsWith("spec.rootDeviceHints of BareMetalHost n/h");
    }

    @Test
    void theMessageShowsTheHintAndThePathsSeen() {
        diskFor("{deviceName: '/dev/disk/by-path/pci-0000:05:00.0-ata-1'}");

        assertThat(sketch.problems().get(0))
                .contains(
                        "ata-1\"}",
                        "/dev/sda = /dev/disk/by-path/pci-0000:05:00.0-ata-1.0",
                        "/dev/sr0 (1 GB, ODD, Virtual CD, not eligible)");
    }

    @Test
    void aMultipathDiskWinsOverItsPaths() {
        ArrayNode disks = sketch.agent.withArray("/status/inventory/disks");
        disks.add(disks.get(1).<ObjectNode>deepCopy().put("id", "second-path"));
        assertThat(diskFor("{wwn: '0x5000c500a0000001'}")).isEqualTo(Samples.HDD);

        disks.add(disks.get(1).<ObjectNode>deepCopy().put("id", "dm-0").put("driveType", "multipath"));
        assertThat(diskFor("{wwn: '0x5000c500a0000001'}")).isEqualTo("dm-0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "{}", "{deviceName: '', minSizeGigabytes: 0}"})
    void withoutHintsTheUsersChoiceStays(String none) {
        sketch.agent("spec: {installation_disk_id: ssd}");

        assertThat(diskFor(none)).isEqualTo("ssd");
        assertThat(diskFor("{rotational: true}")).isEqualTo(Samples.HDD);
    }

    @Test
    void anApprovedAgentIsGuardedEvenWhileItsHostWaitsAndIsFreedWithTheHints() {
        sketch.settle().infraEnv = null;

        assertThat(diskFor("{deviceName: /dev/sdz}")).isEqualTo("/dev/not-found-by-hints");
        assertThat(sketch.approved()).isTrue();
        assertThat(diskFor("null")).isEmpty();
    }
}
