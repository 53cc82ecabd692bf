package io.hostplane.e2e.lab;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.common.spec.YamlDocuments;
import io.hostplane.e2e.Command;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A machine in the lab's network, with containerd and the commands of {@code lab/worker/bin}. */
record Machine(Path directory) {
    String name() {
        return directory.getFileName().toString();
    }

    Command run(String input, List<String> command) {
        List<String> start = List.of(
                Lab.script("node"),
                "exec",
                directory.toString(),
                "env",
                "--ignore-environment",
                "PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin");
        return Command.run(
                Map.of(), input, Stream.concat(start.stream(), command.stream()).toList());
    }

    Command run(String... command) {
        return run("", List.of(command));
    }

    void bootWithIgnition(String userData) {
        run(userData, List.of("first-boot")).succeeded();
    }

    /** As {@code | ssh NODE sudo sh} does. It returns once the kubelet has its new client certificate. */
    void rejoin(String script) {
        run(script, List.of("sh")).succeeded();
    }

    /** Does what cloud-init does with {@code write_files} and {@code runcmd}. */
    void bootWithCloudInit(String userData) {
        JsonNode config = YamlDocuments.read(userData, "the user data").get(0);
        for (JsonNode file : config.path("write_files")) {
            run(
                            file.path("content").asText(),
                            List.of(
                                    "sh",
                                    "-c",
                                    "base64 -d | install -D -m $0 /dev/stdin $1",
                                    file.path("permissions").asText(),
                                    file.path("path").asText()))
                    .succeeded();
        }
        config.path("runcmd")
                .forEach(command -> run(
                                "", command.valueStream().map(JsonNode::asText).toList())
                        .succeeded());
    }
}
