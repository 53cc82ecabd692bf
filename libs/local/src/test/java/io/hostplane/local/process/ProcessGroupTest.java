package io.hostplane.local.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hostplane.local.files.PrivateFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProcessGroupTest {
    @TempDir
    Path temporary;

    private ProcessGroup group;
    private PortRegistry ports;

    @BeforeEach
    void createGroup() {
        group = new ProcessGroup(temporary.resolve("a group"));
        ports = PortRegistry.in(temporary);
    }

    @AfterEach
    void destroyGroup() {
        group.destroy(ports);
    }

    private static ProcessSpec idle(String name, String revision, String... after) {
        return new ProcessSpec(name, List.of("tail", "-f", "/dev/null"), List.of(after), null, revision);
    }

    @Test
    void anotherInstanceTakesOverARunningProcessAndRestartsItOnlyForANewRevision() {
        group.declare(List.of(idle("a", "1")));
        group.start("a");
        ProcessId first = group.running("a").orElseThrow();
        ProcessGroup successor = new ProcessGroup(group.directory());

        successor.start("a");
        assertThat(successor.running("a")).contains(first);

        successor.declare(List.of(idle("a", "2")));
        successor.start("a");
        assertThat(first.alive()).isFalse();
        assertThat(successor.running("a")).isPresent();
    }

    @Test
    void manyStartersMakeOneProcess() {
        Path starts = temporary.resolve("starts");
        group.declare(List.of(new ProcessSpec(
                "a",
                List.of("sh", "-c", "echo >>\"$0\"; exec tail -f /dev/null", starts.toString()),
                List.of(),
                null,
                "")));

        IntStream.range(0, 8).parallel().forEach(i -> new ProcessGroup(group.directory()).start("a"));

        await().untilAsserted(() -> assertThat(starts).hasContent("\n"));
    }

    @Test
    void argumentsStayText() {
        String hostile = "$(touch x); `id` \"'";
        group.declare(List.of(new ProcessSpec("a", List.of("echo", hostile), List.of(), null, "")));
        group.start("a");

        await().untilAsserted(() -> assertThat(group.log("a").tail(5)).containsExactly(hostile));
    }

    @Test
    void aReusedPidIsNotOurProcess() {
        group.declare(List.of(idle("a", "")));
        group.start("a");
        ProcessId real = group.running("a").orElseThrow();

        new ProcessId(real.pid(), real.startTicks() - 1, real.boot()).kill();
        new ProcessId(real.pid(), real.startTicks(), "an earlier boot").kill();

        assertThat(real.alive()).isTrue();
    }

    @Test
    void supervisionRestartsWhatDiesAndStopsWhatIsNoLongerDeclared() {
        group.declare(List.of(idle("a", ""), idle("b", "", "a")));
        ProcessSupervisor supervisor = new ProcessSupervisor(group);
        supervisor.startAndAwait(List.of("a", "b"));
        ProcessId b = group.running("b").orElseThrow();

        group.running("a").orElseThrow().kill();
        supervisor.step(name -> true);
        assertThat(group.running("a")).isPresent();

        group.declare(List.of(idle("a", "")));
        assertThat(b.alive()).isFalse();
    }

    @Test
    void aProcessThatExitsWhileStartingFailsWithItsLogAndHoldsBackItsDependants() {
        HealthCheck never = new HealthCheck("http://127.0.0.1:" + ports.claimAny(temporary), null);
        group.declare(List.of(
                new ProcessSpec("a", List.of("sh", "-c", "echo no such flag; exit 1"), List.of(), never, ""),
                idle("b", "", "a")));

        assertThatThrownBy(() -> new ProcessSupervisor(group).startAndAwait(List.of("a", "b")))
                .hasMessageStartingWith("a did not start.")
                .hasMessageEndingWith("no such flag");
        assertThat(group.running("b")).isEmpty();
    }

    @Test
    void aBusyProcessIsWaitedForUntilTheTimeoutAndAnIdleOneIsNot() {
        HealthCheck never = new HealthCheck("http://127.0.0.1:" + ports.claimAny(temporary), null);
        group.declare(List.of(
                new ProcessSpec("busy", List.of("sh", "-c", "while :; do :; done"), List.of(), never, ""),
                new ProcessSpec("idle", List.of("sleep", "600"), List.of(), never, "")));
        ProcessSupervisor supervisor = new ProcessSupervisor(group, Duration.ofMillis(300));

        assertThatThrownBy(() -> supervisor.startAndAwait(List.of("idle")))
                .hasMessageStartingWith("idle did not start.");
        assertThatThrownBy(() -> supervisor.startAndAwait(
                        List.of("busy"), new StartupDeadline(Duration.ofSeconds(1), group::started)))
                .hasMessageStartingWith("The timeout of 1 s has passed while waiting for busy.");
    }

    @Test
    void aDependencyThatHasStoppedEndsTheWait() {
        group.declare(List.of(idle("a", ""), idle("b", "", "a")));

        assertThatThrownBy(() -> new ProcessSupervisor(group).startAndAwait(List.of("b")))
                .hasMessageStartingWith("a has stopped.");
    }

    @Test
    void portsAreKeptWhileStoppedAndFreedWithTheDirectory() {
        int port = group.ports(List.of("p"), name -> ports.claimAny(group.directory()))
                .get("p");

        assertThat(group.ports(List.of("p"), name -> 1)).containsEntry("p", port);
        assertThat(ports.claim(port, temporary)).isFalse();

        group.destroy(ports);
        assertThat(group.directory()).doesNotExist();
        assertThat(ports.claim(port, temporary)).isTrue();
    }

    @Test
    void readsFormatVersionOneAndRefusesALaterOne() {
        String record = """
                {"formatVersion": 1, "ports": {"p": 12345},
                 "declared": [{"name": "a", "command": ["true"], "after": [], "health": {"url": "u", "authorityFile": null}, "revision": "r"}],
                 "started": {"a": {"id": {"pid": 1, "startTicks": 2, "boot": "b"}, "fingerprint": "f", "epochMillis": 3}}}
                """;
        ProcessGroup stored = new ProcessGroup(temporary.resolve("stored"));
        Path file = PrivateFiles.write(stored.directory().resolve("processes.json"), record);

        assertThat(stored.state())
                .isEqualTo(new ProcessGroup.State(
                        Map.of("p", 12345),
                        List.of(new ProcessSpec("a", List.of("true"), List.of(), new HealthCheck("u", null), "r")),
                        Map.of("a", new ProcessGroup.Started(new ProcessId(1, 2, "b"), "f", 3))));

        PrivateFiles.write(file, record.replace("\"formatVersion\": 1", "\"formatVersion\": 2"));
        assertThatThrownBy(stored::state).hasMessageContaining("has format version 2");
    }

    @Test
    void theFingerprintIsPinnedSinceAnotherWouldRestartEveryGuest() {
        assertThat(idle("a", "r").fingerprint())
                .isEqualTo("7871b7c49c558f93eff311a77d6d6ae41ee0e5b777741fb79d0ba499d547c02b");
    }
}
