package io.hostplane.ignition.payload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.hostplane.testing.Ignition;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** A temporary root for a payload's files. Its user core is the one who runs the test, and its systemctl only takes notes. */
final class Host implements AutoCloseable {
    private final Path scratch = Workspace.temporaryDirectory();
    private final Path root = scratch.resolve("the root");

    /** How a command ended. */
    record Outcome(int status, String output) {}

    Host() throws IOException {
        Files.createDirectories(root.resolve("home/core"));
        Files.createDirectories(root.resolve("etc"));
        Object group = Files.getAttribute(root, "unix:gid");
        Files.writeString(
                file("/etc/passwd"),
                "core:x:%s:%s::/home/core:/bin/sh\n".formatted(Files.getAttribute(root, "unix:uid"), group));
        Files.writeString(file("/etc/group"), "core:x:%s:\n".formatted(group));
        standIn("systemctl", "echo \"$@\"");
    }

    /** Puts a script before any real program of this name. */
    void standIn(String program, String script) throws IOException {
        Files.setPosixFilePermissions(
                Files.writeString(scratch.resolve(program), "#!/bin/sh\n" + script + "\n"),
                PosixFilePermissions.fromString("rwx------"));
    }

    Path file(String path) {
        return root.resolve(path.substring(1));
    }

    void ignite(Payload payload) throws IOException, InterruptedException {
        Ignition.apply(payload.ignition(), root, scratch);
    }

    Outcome run(String script) throws IOException, InterruptedException {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(":"))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, "curl"))),
                "curl is not on PATH");
        ProcessBuilder shell = new ProcessBuilder(
                        "sh",
                        Files.writeString(scratch.resolve("script"), script).toString())
                .directory(root.toFile())
                .redirectErrorStream(true);
        shell.environment().clear();
        shell.environment()
                .putAll(Map.of("PATH", scratch + ":" + System.getenv("PATH"), "HOSTPLANE_ROOT", root.toString()));
        Process process = shell.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.waitFor(), output);
    }

    String succeed(String script) throws IOException, InterruptedException {
        Outcome outcome = run(script);
        assertThat(outcome.status()).as(outcome.output()).isZero();
        return outcome.output();
    }

    /** Each path's owner, mode, and content or target. */
    Map<String, String> tree() throws IOException {
        Map<String, String> tree = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.toList()) {
                String content = Files.isSymbolicLink(path)
                        ? "-> " + Files.readSymbolicLink(path)
                        : Files.isDirectory(path) ? "directory" : Files.readString(path);
                tree.put(
                        "/" + root.relativize(path),
                        new TreeMap<>(Files.readAttributes(path, "unix:uid,gid,mode", LinkOption.NOFOLLOW_LINKS)) + " "
                                + content);
            }
        }
        return tree;
    }

    @Override
    public void close() throws IOException {
        FileSystemUtils.deleteRecursively(scratch);
    }
}
