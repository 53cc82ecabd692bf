package io.hostplane.bmac.resource;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The hardware that an Agent has found in its machine. A text that it does not report is empty. */
public record AgentInventory(
        String hostname, List<Nic> nics, List<Disk> disks, long memoryBytes, Cpu cpu, Maker maker) {
    /**
     * A network interface.
     *
     * @param mac in lower case
     * @param addresses without their prefix lengths, IPv6 first
     */
    public record Nic(String name, String mac, String vendor, long megabits, List<String> addresses) {
        static Nic of(JsonNode nic) {
            return new Nic(
                    common(nic, "name"),
                    nic.path("macAddress").asText("").strip().toLowerCase(Locale.ROOT),
                    common(nic, "vendor"),
                    nic.path("speedMbps").asLong(),
                    Stream.of("ipV6Addresses", "ipV4Addresses")
                            .flatMap(family -> nic.path(family).valueStream())
                            .map(address -> address.asText().split("/", 2)[0])
                            .toList());
        }
    }

    /**
     * A disk.
     *
     * @param type such as HDD, SSD or Multipath
     * @param eligible whether assisted-service would install on it
     */
    public record Disk(
            String id,
            String path,
            String byPath,
            String byId,
            String type,
            String hctl,
            String model,
            String vendor,
            String serial,
            String wwn,
            long bytes,
            boolean eligible) {
        static Disk of(JsonNode disk) {
            return new Disk(
                    disk.path("id").asText(""),
                    common(disk, "path"),
                    common(disk, "byPath"),
                    disk.path("byID").asText(""),
                    common(disk, "driveType"),
                    common(disk, "hctl"),
                    common(disk, "model"),
                    common(disk, "vendor"),
                    disk.path("serial").asText(""),
                    disk.path("wwn").asText(""),
                    disk.path("sizeBytes").asLong(),
                    disk.at("/installationEligibility/eligible").asBoolean());
        }

        public boolean rotational() {
            return type.equalsIgnoreCase("HDD");
        }

        /** Every name that it has under /dev. */
        public List<String> links() {
            return Stream.of(path, byPath, byId, id)
                    .filter(link -> !link.isEmpty())
                    .distinct()
                    .toList();
        }
    }

    /**
     * The processors.
     *
     * @param flags separated by spaces, since a list of two hundred strings would take more memory than all the rest
     */
    public record Cpu(String architecture, String model, long count, long megahertz, String flags) {}

    /** The machine's maker, and what they call it. */
    public record Maker(String manufacturer, String product, String serial) {}

    static AgentInventory of(JsonNode inventory) {
        JsonNode cpu = inventory.path("cpu");
        JsonNode maker = inventory.path("systemVendor");
        return new AgentInventory(
                inventory.path("hostname").asText(""),
                inventory.path("interfaces").valueStream().map(Nic::of).toList(),
                inventory.path("disks").valueStream().map(Disk::of).toList(),
                inventory.at("/memory/physicalBytes").asLong(),
                new Cpu(
                        common(cpu, "architecture"),
                        common(cpu, "modelName"),
                        cpu.path("count").asLong(),
                        cpu.path("clockMegahertz").asLong(),
                        cpu.path("flags")
                                .valueStream()
                                .map(JsonNode::asText)
                                .collect(joining(" "))
                                .intern()),
                new Maker(
                        common(maker, "manufacturer"),
                        common(maker, "productName"),
                        maker.path("serialNumber").asText("")));
    }

    public List<String> macs() {
        return nics.stream()
                .map(Nic::mac)
                .filter(mac -> !mac.isEmpty())
                .distinct()
                .toList();
    }

    /** Interns a text that many machines share, to save memory. */
    private static String common(JsonNode object, String field) {
        return object.path(field).asText("").intern();
    }
}
