package io.hostplane.bmac.plan;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.Metadata;
import io.hostplane.bmac.resource.Agent;
import io.hostplane.bmac.resource.AgentInventory;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.bmac.resource.Edit;
import io.hostplane.common.remote.Json;
import io.hostplane.common.status.Problem;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns a host's root device hints into its Agent's installation disk. */
final class InstallationDisk {
    /** No such disk exists, so the installation is refused. With none named, assisted-service would pick one. */
    static final String NOT_FOUND = "/dev/not-found-by-hints";

    private static final String FIELD = "installation_disk_id";
    private static final long GIGABYTE = 1_000_000_000;
    private static final int DISKS_NAMED = 16;

    /** A name of 128 bits is the WWN and then the vendor's extension, in hexadecimal. */
    private static final int WWN_DIGITS = 16;

    private InstallationDisk() {}

    /** If no disk fits, it sets {@link #NOT_FOUND} and then throws a {@link Problem}. */
    static void choose(BareMetalHost host, Edit<Agent> agent) {
        ObjectNode hints = Json.object();
        host.spec().path("rootDeviceHints").forEachEntry((name, value) -> {
            if (!value.asText("").isBlank() && !(value.isNumber() && value.asLong() == 0)) {
                hints.set(name, value);
            }
        });
        if (hints.isEmpty()) {
            if (agent.object().spec().path(FIELD).asText().equals(NOT_FOUND)) {
                agent.set(FIELD, "");
            }
            return;
        }
        List<AgentInventory.Disk> disks = agent.object().inventory().disks();
        List<AgentInventory.Disk> fitting = disks.stream()
                .filter(disk -> disk.eligible() && !disk.id().isEmpty())
                .filter(disk -> hints.propertyStream().allMatch(hint -> fits(disk, hint.getKey(), hint.getValue())))
                .toList();
        // Each path of a multipath disk has its WWN too.
        Optional<AgentInventory.Disk> chosen = fitting.stream()
                .filter(disk -> disk.type().equalsIgnoreCase("Multipath"))
                .findFirst()
                .or(() -> fitting.stream().findFirst());
        agent.set(FIELD, chosen.map(AgentInventory.Disk::id).orElse(NOT_FOUND));
        if (chosen.isEmpty()) {
            throw new Problem(
                    "NoDiskMatchesHints",
                    "spec.rootDeviceHints of %s, %s, matches no eligible disk of %s. Correct the hints. It has %s."
                            .formatted(
                                    Metadata.describe(host),
                                    hints,
                                    Metadata.describe(agent.object()),
                                    describe(disks)));
        }
    }

    /** The change of disk within an edit, if it has one. */
    static Optional<Edit<Agent>> alone(Edit<Agent> whole) {
        return Optional.ofNullable(whole.changes().path("spec").path(FIELD).textValue())
                .map(disk -> {
                    Edit<Agent> part = new Edit<>(whole.object());
                    part.set(FIELD, disk);
                    return part;
                });
    }

    private static boolean fits(AgentInventory.Disk disk, String hint, JsonNode value) {
        String text = value.asText().strip();
        String wwn = digits(disk.wwn());
        return switch (hint) {
            case "deviceName" -> disk.links().contains(text);
            case "hctl" -> disk.hctl().equals(text);
            case "model" -> containsIgnoringCase(disk.model(), text);
            case "vendor" -> containsIgnoringCase(disk.vendor(), text);
            case "serialNumber" -> disk.serial().strip().equalsIgnoreCase(text);
            case "minSizeGigabytes" -> disk.bytes() / GIGABYTE >= value.asLong();
            case "rotational" -> disk.rotational() == value.asBoolean();
            // An Agent reports the WWN with its extension, if it has one.
            case "wwn", "wwnWithExtension" -> !wwn.isEmpty() && wwn.equals(digits(text));
            case "wwnVendorExtension" ->
                wwn.length() == 2 * WWN_DIGITS && wwn.substring(WWN_DIGITS).equals(digits(text));
            // Ignoring a hint of a newer metal3 could choose the wrong disk.
            default -> false;
        };
    }

    private static boolean containsIgnoringCase(String whole, String part) {
        return whole.toLowerCase(Locale.ROOT).contains(part.toLowerCase(Locale.ROOT));
    }

    private static String digits(String wwn) {
        String lower = wwn.strip().toLowerCase(Locale.ROOT);
        return lower.startsWith("0x") ? lower.substring(2) : lower;
    }

    private static String describe(List<AgentInventory.Disk> disks) {
        String named = disks.stream()
                .limit(DISKS_NAMED)
                .map(InstallationDisk::describe)
                .collect(joining("; "));
        return disks.isEmpty()
                ? "reported none"
                : disks.size() > DISKS_NAMED ? "%s; and %d more".formatted(named, disks.size() - DISKS_NAMED) : named;
    }

    private static String describe(AgentInventory.Disk disk) {
        return Stream.of(
                        disk.bytes() / GIGABYTE + " GB",
                        disk.type(),
                        disk.model(),
                        disk.serial(),
                        disk.eligible() ? "" : "not eligible")
                .filter(fact -> !fact.isEmpty())
                .collect(joining(", ", String.join(" = ", disk.links()) + " (", ")"));
    }
}
