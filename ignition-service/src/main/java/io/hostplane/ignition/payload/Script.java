package io.hostplane.ignition.payload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.ignitionconfig.DataUrls;
import io.hostplane.ignitionconfig.IgnitionConfigs;
import io.hostplane.support.spec.KubeletConfiguration;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Turns an Ignition config in normal form into calls of the functions in {@code functions.sh} and {@code rejoin.sh}. Every value is one quoted word. */
final class Script {
    private final StringBuilder calls = new StringBuilder();

    private Script() {}

    static String of(JsonNode config, int oldestContainerd) {
        Script script = new Script();
        List<String> unsupported = unsupported(config);
        if (unsupported.isEmpty()) {
            script.apply(config, oldestContainerd);
        } else {
            script.call(
                    "fail",
                    "Only Ignition can apply %s of the pool's spec.config. Boot with Ignition, or use a pool without that."
                            .formatted(String.join(", ", unsupported)));
        }
        Script rejoining = new Script();
        rejoining.rejoin(config);
        // The last line makes the only call, so a script whose download was cut short runs nothing.
        return Machine.resource("functions.sh")
                + Machine.resource("rejoin.sh")
                + "\nmain() {\n" + script.calls + "}\n"
                + "\nrejoin() {\n" + rejoining.calls + "}\n"
                + "\nif [ \"${1:-}\" = --rejoin ]; then rejoin; else main; fi\n";
    }

    private static List<String> unsupported(JsonNode config) {
        Stream<String> sections = Stream.of(
                        "ignition.config.merge",
                        "kernelArguments",
                        "passwd.groups",
                        "storage.disks",
                        "storage.filesystems",
                        "storage.luks",
                        "storage.raid")
                .filter(path -> !config.at("/" + path.replace('.', '/')).isMissingNode());
        Stream<String> accounts = config.at("/passwd/users")
                .valueStream()
                .flatMap(JsonNode::propertyStream)
                .map(Map.Entry::getKey)
                .filter(field -> !field.equals("name") && !field.equals("sshAuthorizedKeys"))
                .map(field -> "passwd.users[]." + field);
        Stream<String> sources = config.findValuesAsText("source").stream()
                .filter(url -> !url.isEmpty() && !url.startsWith("data:") && !url.startsWith("http"))
                .map(url -> "the " + url.substring(0, url.indexOf(':')) + " sources");
        return Stream.of(sections, accounts, sources)
                .flatMap(names -> names)
                .distinct()
                .toList();
    }

    private void apply(JsonNode config, int oldestContainerd) {
        call("begin", Integer.toString(oldestContainerd));
        prepareDownloads(config);
        config.at("/passwd/users").forEach(this::user);
        config.at("/storage/directories")
                .valueStream()
                .sorted(comparing(directory -> directory.path("path").asText()))
                .forEach(this::directory);
        config.at("/storage/files").forEach(this::file);
        config.at("/storage/links")
                .valueStream()
                .sorted(comparing(link -> link.path("hard").asBoolean()))
                .forEach(this::link);
        JsonNode units = config.at("/systemd/units");
        units.forEach(this::unitFiles);
        units.forEach(this::unitState);
        call(
                "start",
                units.valueStream()
                        .filter(unit -> unit.path("enabled").asBoolean()
                                && !unit.path("mask").asBoolean())
                        .map(unit -> unit.path("name").asText())
                        .filter(name -> !name.contains("@."))
                        .toArray(String[]::new));
    }

    /** The rest of the config is for a first boot: it may append to files, or hold what only Ignition can apply. */
    private void rejoin(JsonNode config) {
        call("begin_rejoin", KubeletConfiguration.CLIENT_CA, Kubelet.BOOTSTRAP_KUBECONFIG);
        prepareDownloads(config);
        config.at("/storage/files")
                .valueStream()
                .filter(file -> List.of(KubeletConfiguration.CLIENT_CA, Kubelet.BOOTSTRAP_KUBECONFIG)
                        .contains(file.path("path").asText()))
                .forEach(this::file);
        call("finish_rejoin");
    }

    private void prepareDownloads(JsonNode config) {
        JsonNode proxy = config.at("/ignition/proxy");
        if (!proxy.isMissingNode()) {
            call(
                    "use_proxy",
                    proxy.path("httpProxy").asText(),
                    proxy.path("httpsProxy").asText(),
                    proxy.path("noProxy").valueStream().map(JsonNode::asText).collect(joining(",")));
        }
        for (JsonNode authority : config.at("/ignition/security/tls/certificateAuthorities")) {
            fetch(authority);
            call("trust");
        }
    }

    private void user(JsonNode user) {
        String name = user.path("name").asText();
        call("add_user", name);
        user.path("sshAuthorizedKeys").forEach(key -> call("authorize", name, key.asText()));
    }

    private void directory(JsonNode directory) {
        call("put_directory", directory.path("path").asText(), overwrite(directory));
        attributes(directory);
    }

    private void file(JsonNode file) {
        String path = file.path("path").asText();
        if (file.path("contents").has("source")) {
            fetch(file.path("contents"));
        } else {
            call("existing", path);
        }
        for (JsonNode part : file.path("append")) {
            call("hold");
            fetch(part);
            call("append");
        }
        call(
                "put_file",
                path,
                file.path("contents").has("source") ? overwrite(file) : "overwrite",
                file.has("mode") ? mode(file) : "");
        owner(file);
    }

    private void link(JsonNode link) {
        call(
                link.path("hard").asBoolean() ? "put_hard_link" : "put_link",
                link.path("path").asText(),
                overwrite(link),
                link.path("target").asText());
        owner(link);
    }

    private void unitFiles(JsonNode unit) {
        String path = IgnitionConfigs.UNITS + unit.path("name").asText();
        unitFile(path, unit);
        unit.path("dropins")
                .forEach(dropIn -> unitFile(path + ".d/" + dropIn.path("name").asText(), dropIn));
    }

    private void unitFile(String path, JsonNode unit) {
        if (!unit.path("contents").asText().isEmpty()) {
            inline(unit.path("contents").asText().getBytes(UTF_8));
            call("put_file", path, "overwrite", "644");
        }
    }

    private void unitState(JsonNode unit) {
        String name = unit.path("name").asText();
        if (unit.path("mask").asBoolean()) {
            call("put_link", IgnitionConfigs.UNITS + name, "overwrite", "/dev/null");
            call("stop", name);
            return;
        }
        if (unit.has("mask")) {
            call("set_unit", "unmask", name);
        }
        if (unit.has("enabled")) {
            call("set_unit", unit.path("enabled").asBoolean() ? "enable" : "disable", name);
        }
    }

    private void fetch(JsonNode resource) {
        String source = resource.path("source").asText();
        if (source.startsWith("http")) {
            Stream<String> headers = resource.path("httpHeaders")
                    .valueStream()
                    .filter(header -> header.has("value"))
                    .flatMap(header -> Stream.of(
                            "--header",
                            header.path("name").asText() + ": "
                                    + header.path("value").asText()));
            call("download", Stream.concat(Stream.of(source), headers).toArray(String[]::new));
        } else {
            inline(DataUrls.decode(source).orElse(new byte[0]));
        }
        if (resource.path("compression").asText().equals("gzip") && !source.isEmpty()) {
            call("decompress");
        }
        if (resource.has("verification")) {
            call(
                    "verify",
                    resource.at("/verification/hash")
                            .asText()
                            .toLowerCase(Locale.ROOT)
                            .split("-", 2));
        }
    }

    private void inline(byte[] content) {
        call("inline", Base64.getEncoder().encodeToString(content));
    }

    private void attributes(JsonNode node) {
        if (node.has("mode")) {
            call("set_mode", node.path("path").asText(), mode(node));
        }
        owner(node);
    }

    private void owner(JsonNode node) {
        String user = account(node.path("user"));
        String group = account(node.path("group"));
        if (!user.isEmpty() || !group.isEmpty()) {
            call("set_owner", node.path("path").asText(), group.isEmpty() ? user : user + ":" + group);
        }
    }

    private void call(String function, String... arguments) {
        calls.append("  ").append(function);
        for (String argument : arguments) {
            calls.append(" '").append(argument.replace("'", "'\\''")).append('\'');
        }
        calls.append('\n');
    }

    private static String account(JsonNode owner) {
        return owner.path(owner.has("id") ? "id" : "name").asText();
    }

    private static String mode(JsonNode node) {
        return Integer.toOctalString(node.path("mode").asInt());
    }

    private static String overwrite(JsonNode node) {
        return node.path("overwrite").asBoolean() ? "overwrite" : "keep";
    }
}
