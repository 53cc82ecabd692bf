package io.hostplane.e2e;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.hostplane.api.ConditionTypes;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.process.ProcessId;
import io.hostplane.testing.Actuator;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The public contract of the two commands. Each test has an installation of its own. */
class UpAndDownIT {
    private final LocalHostplane hostplane = new LocalHostplane();
    private final Path directory = hostplane.directory();

    @AfterEach
    void purge() {
        hostplane.close();
    }

    @Test
    void theGuestsDataAndEveryPortOutliveDownAndPurgeRemovesAll() throws IOException {
        String output = hostplane.up().succeeded();
        assertThat(Files.getPosixFilePermissions(directory)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
        assertThat(directory.resolve("management.kubeconfig")).content().contains("token:");
        assertThat(directory.resolve("audit.log")).doesNotExist();
        String suggested = output.lines()
                .filter(line -> line.endsWith("get namespaces"))
                .findFirst()
                .orElseThrow();
        assertThat(Command.run(
                                Map.of(
                                        "KUBECACHEDIR",
                                        directory.resolveSibling("kubectl").toString()),
                                "",
                                List.of("sh", "-c", suggested))
                        .succeeded())
                .contains("kube-system");
        String kubeconfig = Files.readString(directory.resolve("demo.kubeconfig"));
        Actuator actuator = hostplane.actuator(LocalHostplane.CLUSTERS);
        hostplane.kubectl("demo.kubeconfig", "", "create", "configmap", "kept").succeeded();

        List<ProcessId> running = List.of(
                hostplane.service(LocalHostplane.CLUSTERS),
                hostplane.guest(hostplane.demo()).running("etcd").orElseThrow());
        hostplane.up().succeeded();
        assertThat(running).allMatch(ProcessId::alive);

        hostplane.down().succeeded();
        assertThat(LocalHostplane.processesIn(directory)).isEmpty();

        hostplane.up("--no-demo").succeeded();
        if (hostplane.demo().condition(ConditionTypes.AVAILABLE).holds()) {
            hostplane.kubectl("demo.kubeconfig", "", "get", "--raw=/readyz").succeeded();
        }

        hostplane.up().succeeded();
        assertThat(directory.resolve("demo.kubeconfig")).hasContent(kubeconfig);
        assertThat(actuator.isReady()).isTrue();
        hostplane.kubectl("demo.kubeconfig", "", "get", "configmap", "kept").succeeded();

        assertThat(hostplane.up("--set", "hostplane.controller.workers=0").failed())
                .contains("service did not start", "workers must be 1 or more", "Going back");
        LocalHostplane.SERVICES.forEach(hostplane::awaitLeading);

        hostplane.down("--purge").succeeded();
        assertThat(LocalHostplane.processesIn(directory)).isEmpty();
        assertThat(directory).doesNotExist();
    }

    @Test
    void aFailureNamesThePartShowsItsLogAndLeavesNothingRunning() {
        String output =
                hostplane.up("--set", "hostplane.processes.concurrent-starts=0").failed();

        assertThat(output)
                .contains(
                        "control-plane-service did not start",
                        "logs/control-plane-service.log",
                        "concurrent-starts must be 1 or more");
        assertThat(LocalHostplane.processesIn(directory)).isEmpty();
    }

    @Test
    void soDoesAnInterrupt() throws Exception {
        ProcessBuilder builder = new ProcessBuilder(hostplane.commandLine("up"))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().putAll(hostplane.environment());
        Process up = builder.start();
        eventually(() -> assertThat(LocalHostplane.processesIn(directory)).hasSizeGreaterThan(1));

        up.destroy();

        assertThat(up.waitFor()).isNotZero();
        assertThat(LocalHostplane.processesIn(directory)).isEmpty();
    }

    @Test
    void somebodysOwnDirectoryIsNeitherUsedNorPurged() {
        Path file = PrivateFiles.write(directory.resolve("thesis.txt"), "precious");

        assertThat(hostplane.up().failed()).contains("neither an empty directory nor one of Hostplane's");
        hostplane.down("--purge").succeeded();

        assertThat(PrivateFiles.list(directory)).containsExactly(file);
    }

    @ParameterizedTest
    @CsvSource({
        "--set, hostplane.local.audit=yes, neither true nor false",
        "--set, server.port=1, up chooses this itself",
        "--crds, /absent, /absent does not exist"
    })
    void aWrongOptionIsRefusedBeforeAnythingIsMade(String option, String value, String message) {
        assertThat(hostplane.up(option, value).failed()).contains(message);
        assertThat(directory).doesNotExist();
    }

    @Test
    void itRunsOnHyperShiftsOwnCrdsAndLeavesThemAlone() {
        Path crds = Workspace.upstream("crds/hypershift");
        hostplane
                .up("--no-demo", "--crds", crds.toString(), "--set", "hostplane.local.audit=true")
                .succeeded();
        assertThat(hostplane.demo().get()).isNull();

        hostplane.up().succeeded();

        CustomResourceDefinition crd = hostplane
                .management()
                .resources(CustomResourceDefinition.class)
                .withName("hostedclusters.hypershift.openshift.io")
                .get();
        assertThat(crd.getMetadata().getGeneration()).isEqualTo(1);
        assertThat(crd.getMetadata().getAnnotations()).containsKey("release.openshift.io/feature-set");
        assertThat(hostplane
                        .demo()
                        .awaitSettled()
                        .condition(ConditionTypes.ALL_FIELDS_APPLIED)
                        .holds())
                .isTrue();
        AuditLog audit = hostplane.audit();
        LocalHostplane.SERVICES.forEach(
                service -> hostplane.restart(service, process -> process.end(Duration.ofSeconds(30))));
        throughout(
                Duration.ofSeconds(2),
                () -> assertThat(audit.writes("hostplane-")).isEmpty());
        hostplane.demo().deleteAndAwait();
    }
}
