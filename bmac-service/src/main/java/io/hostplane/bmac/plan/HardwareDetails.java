package io.hostplane.bmac.plan;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.bmac.resource.AgentInventory;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.bmac.resource.Edit;
import io.hostplane.bmac.resource.MetadataKeys;
import io.hostplane.common.remote.Json;
import java.util.stream.Stream;

/** An Agent's inventory in metal3's terms. It has no field that an older metal3 lacks, since its webhook refuses those. */
final class HardwareDetails {
    private static final int MEGABITS_PER_GIGABIT = 1000;
    private static final int MEBIBYTE = 1 << 20;

    private HardwareDetails() {}

    /** Sets the annotation once. metal3 moves it into the status, and a hostname there shows that this has happened. */
    static void offer(AgentInventory inventory, String hostname, Edit<BareMetalHost> host) {
        if (!hostname.isEmpty()
                && !host.object().asksForInspection()
                && !host.object().knowsHardware()
                && !host.object().has(MetadataKeys.HARDWARE)) {
            // metal3's webhook accepts hardware details only if inspection is disabled.
            host.annotate(MetadataKeys.INSPECT, "disabled");
            host.annotate(MetadataKeys.HARDWARE, of(inventory, hostname));
        }
    }

    static String of(AgentInventory inventory, String hostname) {
        ObjectNode details =
                Json.object().put("hostname", hostname).put("ramMebibytes", inventory.memoryBytes() / MEBIBYTE);
        AgentInventory.Maker maker = inventory.maker();
        details.putObject("systemVendor")
                .put("manufacturer", maker.manufacturer())
                .put("productName", maker.product())
                .put("serialNumber", maker.serial());

        AgentInventory.Cpu cpu = inventory.cpu();
        ArrayNode flags = details.putObject("cpu")
                .put("arch", cpu.architecture())
                .put("model", cpu.model())
                .put("count", cpu.count())
                .put("clockMegahertz", cpu.megahertz())
                .putArray("flags");
        Stream.of(cpu.flags().split(" ", -1)).filter(flag -> !flag.isEmpty()).forEach(flags::add);

        ArrayNode nics = details.putArray("nics");
        for (AgentInventory.Nic nic : inventory.nics()) {
            // metal3 has an entry for each address. A link that is down reports the speed -1.
            nic.addresses()
                    .forEach(address -> nics.addObject()
                            .put("name", nic.name())
                            .put("model", nic.vendor())
                            .put("mac", nic.mac())
                            .put("ip", address)
                            .put("speedGbps", Math.max(0, nic.megabits()) / MEGABITS_PER_GIGABIT));
        }

        ArrayNode storage = details.putArray("storage");
        for (AgentInventory.Disk disk : inventory.disks()) {
            // metal3's own inspection prefers the by-path link too, which a reboot does not change.
            storage.addObject()
                    .put("name", disk.byPath().isEmpty() ? disk.path() : disk.byPath())
                    .put("rotational", disk.rotational())
                    .put("sizeBytes", disk.bytes())
                    .put("vendor", disk.vendor())
                    .put("model", disk.model())
                    .put("serialNumber", disk.serial())
                    .put("wwn", disk.wwn())
                    .put("hctl", disk.hctl());
        }
        // An empty MAC would not pass the CRD's pattern.
        details.findParents("name")
                .forEach(entry -> ((ObjectNode) entry).removeIf(value -> "".equals(value.textValue())));
        return details.toString();
    }
}
