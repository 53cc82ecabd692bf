package io.hostplane.ignitionconfig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** What Ignition demands of several fields under {@code storage} together. */
final class StorageRules {
    private static final Map<String, Integer> LABEL_BYTES =
            Map.of("ext4", 16, "btrfs", 256, "xfs", 12, "swap", 15, "vfat", 11);

    private StorageRules() {}

    static void owner(JsonNode owner, ConfigPath place) {
        place.require(!owner.has("id") || owner.path("name").asText().isEmpty(), "has both id and name. Keep one");
    }

    static void file(JsonNode file, ConfigPath place) {
        place.require(
                !file.path("overwrite").asBoolean() || file.path("contents").has("source"),
                "has overwrite and no contents.source. Add one, such as 'data:,'");
    }

    static void links(JsonNode storage, ConfigPath place) {
        Set<String> links = paths(storage.path("links"));
        eachNode(storage, place, (path, at) -> {
            for (int end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
                String parent = path.substring(0, end);
                if (links.contains(parent)) {
                    throw at.refusal(
                            "lies under the link %s. Use the link's target, or remove the link".formatted(parent));
                }
            }
        });
        Set<String> directories = paths(storage.path("directories"));
        for (int i = 0; i < storage.path("links").size(); i++) {
            JsonNode link = storage.path("links").get(i);
            if (link.path("hard").asBoolean()) {
                ConfigPath target = place.field("links").item(i).field("target");
                target.require(
                        !directories.contains(ScalarShapes.PATH
                                .read(link.path("target"), target)
                                .asText()),
                        "is a directory, which can have no hard link. Remove hard");
            }
        }
    }

    /** Refuses a file that a systemd unit writes too. The argument is the whole config. */
    static void unitFiles(JsonNode config, ConfigPath place) {
        Set<String> written = new HashSet<>();
        for (JsonNode unit : config.at("/systemd/units")) {
            String path = IgnitionConfigs.UNITS + unit.path("name").asText();
            if (unit.has("contents")) {
                written.add(path);
            }
            unit.path("dropins")
                    .forEach(dropIn ->
                            written.add(path + ".d/" + dropIn.path("name").asText()));
        }
        eachNode(
                config.path("storage"),
                place.field("storage"),
                (path, at) -> at.require(
                        !written.contains(path),
                        "is %s, which systemd.units writes too. Put its text there".formatted(path)));
    }

    static String partitionKey(JsonNode partition) {
        int number = partition.path("number").asInt();
        return number == 0 ? "label " + partition.path("label").asText() : "number " + number;
    }

    static void partition(JsonNode partition, ConfigPath place) {
        place.require(partition.path("number").asInt() != 0 || partition.has("label"), "needs a number or a label");
        place.require(
                partition.path("shouldExist").asBoolean(true)
                        || Stream.of("label", "guid", "typeGuid", "startMiB", "sizeMiB")
                                .noneMatch(partition::has),
                "describes a partition that should not exist. Give its number alone");
    }

    static void partitions(JsonNode partitions, ConfigPath place) {
        List<JsonNode> labels = partitions.findValues("label");
        place.require(Set.copyOf(labels).size() == labels.size(), "has a label twice. Change one");
        place.require(
                partitions
                                .valueStream()
                                .allMatch(partition ->
                                        partition.path("shouldExist").asBoolean(true))
                        || partitions
                                .valueStream()
                                .allMatch(partition -> partition.path("number").asInt() != 0),
                "removes a partition, so all of them need a number");
        long free = 0;
        for (JsonNode partition : partitions
                .valueStream()
                .filter(each -> each.path("startMiB").asInt() != 0 && each.has("sizeMiB"))
                .sorted(Comparator.comparingInt(each -> each.path("startMiB").asInt()))
                .toList()) {
            long start = partition.path("startMiB").asLong();
            place.require(start >= free, "has partitions that overlap. Correct their startMiB or sizeMiB");
            free = start + Math.max(1, partition.path("sizeMiB").asInt());
        }
    }

    static void raid(JsonNode raid, ConfigPath place) {
        place.field("spares")
                .require(
                        raid.path("spares").asInt() == 0
                                || !raid.path("level").asText().matches("linear|stripe|(raid)?0"),
                        "needs a level with redundancy");
    }

    static void filesystem(JsonNode filesystem, ConfigPath place) {
        int limit = LABEL_BYTES.getOrDefault(filesystem.path("format").asText(), Integer.MAX_VALUE);
        place.field("label")
                .require(
                        filesystem.path("label").asText().getBytes(UTF_8).length <= limit,
                        "must have at most %d bytes".formatted(limit));
    }

    private static Set<String> paths(JsonNode nodes) {
        return nodes.valueStream().map(node -> node.path("path").asText()).collect(toSet());
    }

    private static void eachNode(JsonNode storage, ConfigPath place, BiConsumer<String, ConfigPath> rule) {
        for (String list : List.of("directories", "files", "links")) {
            for (int i = 0; i < storage.path(list).size(); i++) {
                rule.accept(
                        storage.path(list).get(i).path("path").asText(),
                        place.field(list).item(i));
            }
        }
    }
}
