package io.hostplane.e2e.lab;

import io.hostplane.e2e.Command;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A machine in the lab's network, with a system of its own and the commands of {@code tests/lab/worker/bin}. */
record Machine(Path directory) {
    /** Its Node's: the host's name, unless the payload had to choose one. */
    String name() {
        return run("sh", "-c", "grep -os 'node-[0-9a-f]*$' /etc/kubernetes/node-name.env || hostname")
                .succeeded()
                .strip();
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
        run(userData, List.of("boot-with-ignition")).succeeded();
    }

    /** As {@code | ssh NODE sudo sh} does. It returns once the kubelet has its new client certificate. */
    void rejoin(String script) {
        run(script, List.of("sh")).succeeded();
    }

    void bootWithCloudInit(String userData) {
        run(userData, List.of("boot-with-cloud-init")).succeeded();
    }

    /** The kernel's list of swap areas is this machine's own copy, so nothing is swapped. */
    void showSwap() {
        run("sh", "-c", "echo '/dev/zram0 partition 1048572 0 100' >>/proc/swaps")
                .succeeded();
    }

    /** Before the boot. */
    void forgetHostName() {
        run("sh", "-ec", "rm /etc/hostname; hostname localhost").succeeded();
    }

    /** Such as {@code active}, for each unit. */
    List<String> states(String... units) {
        return run(
                        "",
                        Stream.concat(Stream.of("systemctl", "is-active"), Stream.of(units))
                                .toList())
                .output()
                .lines()
                .toList();
    }
}
