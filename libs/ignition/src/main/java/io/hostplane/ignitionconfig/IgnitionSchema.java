package io.hostplane.ignitionconfig;

import static io.hostplane.ignitionconfig.ScalarShapes.COUNT;
import static io.hostplane.ignitionconfig.ScalarShapes.FLAG;
import static io.hostplane.ignitionconfig.ScalarShapes.HTTP_URL;
import static io.hostplane.ignitionconfig.ScalarShapes.MODE;
import static io.hostplane.ignitionconfig.ScalarShapes.PATH;
import static io.hostplane.ignitionconfig.ScalarShapes.TEXT;
import static io.hostplane.ignitionconfig.ScalarShapes.matching;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;

/** Ignition's spec 3.3.0: the newest that Ignition 2.14 takes, and the first with kernel arguments. */
final class IgnitionSchema {
    static final String VERSION = "3.3.0";

    private static final Shape RESOURCE = new ResourceShape();
    private static final Shape TEXTS = new Shape.Keyed(TEXT, JsonNode::asText);
    private static final Shape OPTIONS = new Shape.Appended(TEXT);

    static final ObjectShape CONFIG = ObjectShape.NONE
            .requiring(ignition(), "ignition")
            .with(
                    ObjectShape.NONE
                            .with(TEXTS, "shouldExist", "shouldNotExist")
                            .sharingKeys("shouldExist", "shouldNotExist"),
                    "kernelArguments")
            .with(passwd(), "passwd")
            .with(storage(), "storage")
            .with(systemd(), "systemd");

    private IgnitionSchema() {}

    private static Shape ignition() {
        Shape sources = keyed(
                "source",
                RESOURCE.where((resource, place) -> place.field("source")
                        .require(!resource.path("source").asText().isEmpty(), "is missing. Add it")));
        Shape replacement = RESOURCE.where((resource, place) ->
                place.require(!resource.has("source"), "would replace what makes the machine a worker. Use merge"));
        Shape version = (value, place) -> JsonNodeFactory.instance.textNode(VERSION);
        return ObjectShape.NONE
                .requiring(version, "version")
                .with(ObjectShape.NONE.with(sources, "merge").with(replacement, "replace"), "config")
                .with(ObjectShape.NONE.with(HTTP_URL, "httpProxy", "httpsProxy").with(TEXTS, "noProxy"), "proxy")
                .with(
                        ObjectShape.NONE.with(ObjectShape.NONE.with(sources, "certificateAuthorities"), "tls"),
                        "security")
                .with(ObjectShape.NONE.with(COUNT, "httpResponseHeaders", "httpTotal"), "timeouts");
    }

    private static Shape passwd() {
        ObjectShape account = ObjectShape.NONE
                .requiring(matching("\\w[\\w.-]*\\$?", "the name of an account"), "name")
                .with(TEXT, "passwordHash")
                .with(FLAG, "shouldExist", "system");
        ObjectShape user = account.with(COUNT, "uid")
                .with(TEXT, "gecos", "homeDir", "primaryGroup", "shell")
                .with(TEXTS, "groups", "sshAuthorizedKeys")
                .with(FLAG, "noCreateHome", "noLogInit", "noUserGroup");
        return ObjectShape.NONE
                .with(keyed("name", user), "users")
                .with(keyed("name", account.with(COUNT, "gid")), "groups");
    }

    private static Shape storage() {
        Shape owner = ObjectShape.NONE.with(COUNT, "id").with(TEXT, "name").where(StorageRules::owner);
        ObjectShape node =
                ObjectShape.NONE.requiring(PATH, "path").with(FLAG, "overwrite").with(owner, "user", "group");
        Shape file = node.with(MODE, "mode")
                .with(RESOURCE, "contents")
                .with(new Shape.Appended(RESOURCE), "append")
                .where(StorageRules::file);
        return ObjectShape.NONE
                .with(keyed("path", file), "files")
                .with(keyed("path", node.with(MODE, "mode")), "directories")
                .with(keyed("path", node.requiring(TEXT, "target").with(FLAG, "hard")), "links")
                .with(keyed("device", disk()), "disks")
                .with(keyed("name", raid()), "raid")
                .with(keyed("device", filesystem()), "filesystems")
                .with(keyed("name", luks()), "luks")
                .sharingKeys("directories", "files", "links")
                .where(StorageRules::links);
    }

    private static Shape disk() {
        Shape partition = ObjectShape.NONE
                .with(COUNT, "number", "sizeMiB", "startMiB")
                .with(matching("[ -9;-~]{0,36}", "at most 36 ASCII characters, without a colon"), "label")
                .with(matching("([0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12})?", "a GUID"), "guid", "typeGuid")
                .with(FLAG, "resize", "shouldExist", "wipePartitionEntry")
                .where(StorageRules::partition);
        return ObjectShape.NONE
                .requiring(PATH, "device")
                .with(FLAG, "wipeTable")
                .with(
                        new Shape.Keyed(partition, StorageRules::partitionKey).where(StorageRules::partitions),
                        "partitions");
    }

    private static Shape raid() {
        return ObjectShape.NONE
                .requiring(TEXT, "name")
                .requiring(
                        matching("linear|stripe|mirror|(raid)?(0|1|4|5|6|10)", "a RAID level, such as raid1"), "level")
                .requiring(new Shape.Keyed(PATH, JsonNode::asText), "devices")
                .with(COUNT, "spares")
                .with(OPTIONS, "options")
                .where(StorageRules::raid);
    }

    private static Shape filesystem() {
        return ObjectShape.NONE
                .requiring(PATH, "device")
                .requiring(matching("ext4|btrfs|xfs|swap|vfat|none", "ext4, btrfs, xfs, swap, vfat or none"), "format")
                .with(PATH, "path")
                .with(TEXT, "label", "uuid")
                .with(FLAG, "wipeFilesystem")
                .with(OPTIONS, "options", "mountOptions")
                .where(StorageRules::filesystem);
    }

    private static Shape luks() {
        Shape custom = ObjectShape.NONE
                .requiring(matching("tpm2|tang|sss", "tpm2, tang or sss"), "pin")
                .requiring(TEXT, "config")
                .with(FLAG, "needsNetwork");
        Shape clevis = ObjectShape.NONE
                .with(custom, "custom")
                .with(keyed("url", ObjectShape.NONE.requiring(HTTP_URL, "url").requiring(TEXT, "thumbprint")), "tang")
                .with(COUNT, "threshold")
                .with(FLAG, "tpm2")
                .where((value, place) -> place.require(
                        !value.has("custom") || value.size() == 1,
                        "has custom beside other fields. Keep one or the other"));
        return ObjectShape.NONE
                .requiring(matching("[^/\\x00]+", "a name without a slash"), "name")
                .requiring(PATH, "device")
                .with(clevis, "clevis")
                .with(RESOURCE, "keyFile")
                .with(matching("[ -~]{0,47}", "at most 47 ASCII characters"), "label")
                .with(TEXT, "uuid")
                .with(OPTIONS, "options")
                .with(FLAG, "wipeVolume");
    }

    private static Shape systemd() {
        ObjectShape text = ObjectShape.NONE.with(new UnitText(), "contents");
        Shape name = matching(
                "[\\w:.@\\\\-]+\\.(service|socket|device|mount|automount|swap|target|path|timer|snapshot|slice|scope)",
                "the name of a unit, such as backup.service");
        Shape dropIn = text.requiring(matching("[^/\\x00]+\\.conf", "a file name that ends in .conf"), "name");
        return ObjectShape.NONE.with(
                keyed(
                        "name",
                        text.requiring(name, "name")
                                .with(FLAG, "enabled", "mask")
                                .with(keyed("name", dropIn), "dropins")),
                "units");
    }

    private static Shape keyed(String key, Shape item) {
        return new Shape.Keyed(item, value -> value.path(key).asText());
    }
}
