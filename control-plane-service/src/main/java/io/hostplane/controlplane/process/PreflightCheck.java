package io.hostplane.controlplane.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.runtime.TerminationMessage;
import io.hostplane.controlplane.secret.ControlPlaneSecrets;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.process.ProcessSpec;
import io.hostplane.text.Redaction;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Lets a program validate its new settings before its only replica is stopped for them. Each program parses its flags and
 * feature gates before it answers {@code --version}. The API server must also load its files and expressions, so it is started
 * on copies of them, without etcd, and stopped before it would connect to etcd.
 */
record PreflightCheck(GuestDirectory directory, Component component, ProcessSpec spec, ControlPlaneSecrets secrets) {
    /** What the API server logs once it has accepted its whole configuration. */
    private static final String CONFIGURED = "Using reconciler";

    /** This is less than the time that an API server waits for etcd. A program that has not complained by then passes. */
    private static final int LIMIT_SECONDS = 15;

    private static final int FIRST_SIGNAL_CODE = 128;

    Optional<String> complaint() {
        try {
            return component.name().equals(Component.API_SERVER)
                    ? start()
                    : run(Stream.concat(spec.command().stream(), Stream.of("--version"))
                            .toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<String> start() throws IOException {
        GuestDirectory scratch = directory.scratch();
        Path root = scratch.processes().directory();
        try {
            component
                    .files()
                    .forEach(file -> PrivateFiles.write(scratch.file(component.name(), file), secrets.content(file)));
            List<String> command = new ArrayList<>(spec.command());
            command.removeIf(
                    argument -> argument.matches("--(etcd-servers|bind-address|secure-port|audit-log-path)=.*"));
            command.replaceAll(argument -> argument.replace(
                    directory.files().toString(), scratch.files().toString()));
            command.addAll(List.of(
                    "--etcd-servers=unix:///dev/null",
                    "--bind-address=127.0.0.1",
                    "--secure-port=" + freePort(),
                    "--audit-log-path=-"));
            return run(command).filter(complaint -> !complaint.contains("address already in use"));
        } finally {
            PrivateFiles.delete(root);
        }
    }

    private Optional<String> run(List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.processes().directory().toFile())
                .redirectErrorStream(true);
        builder.environment().keySet().retainAll(List.of("PATH"));
        Process process = builder.start();
        CompletableFuture.delayedExecutor(LIMIT_SECONDS, TimeUnit.SECONDS).execute(process.toHandle()::destroyForcibly);
        try (BufferedReader output = process.inputReader(UTF_8)) {
            List<String> lines = new ArrayList<>();
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                if (line.contains(CONFIGURED)) {
                    return Optional.empty();
                }
                lines.add(line);
            }
            int code = process.onExit().join().exitValue();
            return code == 0 || code >= FIRST_SIGNAL_CODE ? Optional.empty() : Optional.of(cause(lines));
        } finally {
            process.destroyForcibly().onExit().join();
        }
    }

    /** Finds the reason for the exit in the output. etcd prints it on the first line. */
    private static String cause(List<String> lines) {
        return Redaction.redact(TerminationMessage.cause(String.join("\n", lines))
                .or(() -> lines.stream().findFirst())
                .orElse("it gives no reason"));
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
