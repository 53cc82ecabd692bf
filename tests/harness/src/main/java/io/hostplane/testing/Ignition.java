package io.hostplane.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;

/** The real Ignition, as Debian's package has it. Each method skips the calling test without it. */
public final class Ignition {
    private static final Path PROGRAM = Path.of("/usr/lib/dracut/modules.d/30ignition/ignition");

    private Ignition() {}

    public static void assertValid(String config) throws IOException, InterruptedException {
        run(new ProcessBuilder(Programs.require("ignition-validate"), "-"), config);
    }

    /** Fetches and writes the config's files under {@code root}, with its own state in {@code scratch}. It takes root. */
    public static void apply(String config, Path root, Path scratch) throws IOException, InterruptedException {
        Assumptions.assumeTrue(Files.isExecutable(PROGRAM), "ignition is not installed");
        Assumptions.assumeTrue(System.getProperty("user.name").equals("root"), "ignition needs root");
        // It insists on labelling files for SELinux.
        Files.writeString(
                Files.createDirectories(root.resolve("etc/selinux")).resolve("config"), "SELINUXTYPE=targeted\n");
        Files.createSymbolicLink(scratch.resolve("setfiles"), Path.of("/bin/true"));
        Path file = Files.writeString(scratch.resolve("config.ign"), config);
        for (String stage : List.of("fetch", "files")) {
            ProcessBuilder ignition = new ProcessBuilder(
                    "timeout",
                    "60",
                    PROGRAM.toString(),
                    "-platform=file",
                    "-stage=" + stage,
                    "-root=" + root,
                    "-log-to-stdout",
                    "-config-cache=" + scratch.resolve("cache"),
                    "-state-file=" + scratch.resolve("state"),
                    "-neednet=" + scratch.resolve("neednet"));
            ignition.environment().clear();
            ignition.environment()
                    .putAll(Map.of("PATH", scratch + ":/usr/sbin:/usr/bin", "IGNITION_CONFIG_FILE", file.toString()));
            run(ignition, "");
        }
    }

    private static void run(ProcessBuilder command, String input) throws IOException, InterruptedException {
        Process process = command.redirectErrorStream(true).start();
        try (OutputStream stdin = process.getOutputStream()) {
            stdin.write(input.getBytes(UTF_8));
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertEquals(0, process.waitFor(), () -> output + input);
    }
}
