package io.hostplane.e2e;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.hostplane.api.ConditionTypes;
import io.hostplane.local.process.ProcessId;
import io.hostplane.testing.Actuator;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * The life of one installation, from the {@link Archive}, and on HyperShift's CRDs where those are at hand. Each test
 * goes on where the last has ended, since every start of the services is costly. As the longest class, it starts first.
 */
@Order(1)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Lengthy
class UpAndDownIT {
    private static final String THEIR_CRDS = "crds/hypershift";

    private static LocalHostplane hostplane;
    private static Path directory;
    private static Archive archive;
    private static List<Path> shipped;

    @BeforeAll
    static void unpack(@TempDir Path machine) throws IOException {
        hostplane = new LocalHostplane();
        directory = hostplane.directory();
        archive = new Archive(machine, hostplane);
        shipped = archive.files();
    }

    @AfterAll
    static void purge() {
        hostplane.close();
    }

    @Test
    @Order(1)
    void theArchiveMakesAPrivateInstallationInTheCurrentDirectory() {
        assertThat(shipped).contains(Path.of("charts/hostplane/Chart.yaml"));
        assertThat(archive.hostplane("--version").succeeded()).contains(Archive.VERSION);
        List<String> up = new ArrayList<>(List.of("up", "--no-demo", LocalHostplane.TWO_SERVICES));
        Workspace.upstreamRoot().ifPresent(root -> up.add("--crds=" + root.resolve(THEIR_CRDS)));

        archive.hostplane(up.toArray(String[]::new)).succeeded();

        assertThat(hostplane.services()).containsOnlyKeys(LocalHostplane.CLUSTERS, LocalHostplane.CONTROL_PLANES);
        assertThat(hostplane.demo().get()).isNull();
        assertThat(directory.resolve("management.kubeconfig")).content().contains("token:");
        assertThat(directory.resolve("audit.log")).doesNotExist();
    }

    @Test
    @Order(2)
    void upAddsWhatIsMissingRestartsNothingAndSuggestsACommandThatWorks() throws IOException {
        List<ProcessId> running = List.copyOf(hostplane.services().values());

        String suggested = archive.hostplane("up", "--dir", directory.toString())
                .succeeded()
                .lines()
                .filter(line -> line.endsWith("get namespaces"))
                .findFirst()
                .orElseThrow();

        assertThat(archive.shell(suggested).succeeded()).contains("kube-system");
        assertThat(Files.getPosixFilePermissions(directory)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
        assertThat(running).allMatch(ProcessId::alive);
    }

    @Test
    @Order(3)
    void theGuestsDataAndEveryPortOutliveDown() throws IOException {
        String kubeconfig = Files.readString(directory.resolve("demo.kubeconfig"));
        Actuator actuator = hostplane.actuator(LocalHostplane.CLUSTERS);
        hostplane.kubectl("demo.kubeconfig", "", "create", "configmap", "kept").succeeded();

        archive.hostplane("down").succeeded();
        assertThat(LocalHostplane.processesIn(directory)).isEmpty();

        archive.hostplane("up", "--no-demo", "--set", "hostplane.local.audit=true")
                .succeeded();
        if (hostplane.demo().condition(ConditionTypes.AVAILABLE).holds()) {
            hostplane.kubectl("demo.kubeconfig", "", "get", "--raw=/readyz").succeeded();
        }
        List<ProcessId> guest = hostplane.processesOf(hostplane.demo().awaitSettled());

        archive.hostplane("up").succeeded();
        assertThat(guest).allMatch(ProcessId::alive);
        assertThat(directory.resolve("demo.kubeconfig")).hasContent(kubeconfig);
        assertThat(actuator.isReady()).isTrue();
        hostplane.kubectl("demo.kubeconfig", "", "get", "configmap", "kept").succeeded();
    }

    @Test
    @Order(4)
    void aFailedUpGoesBackAndTheRestartedServicesWriteNothing() {
        hostplane.demo().awaitSettled();
        Map<String, ProcessId> before = hostplane.services();
        AuditLog audit = hostplane.audit();

        assertThat(archive.hostplane("up", "--set", "hostplane.controller.workers=0")
                        .failed())
                .contains("service did not start", "workers must be 1 or more", "Going back");

        before.forEach(hostplane::awaitSuccessor);
        before.keySet().forEach(hostplane::awaitLeading);
        throughout(
                Duration.ofSeconds(2),
                () -> assertThat(before.keySet())
                        .flatMap(service -> audit.writes("hostplane-" + service))
                        .isEmpty());
    }

    @Test
    @Order(5)
    void theServicesThatWereLeftOutAreAddedAndTheOthersRunOn() {
        Map<String, ProcessId> before = hostplane.services();

        archive.hostplane("up", "--set", "hostplane.local.without=").succeeded();

        assertThat(hostplane.services())
                .containsOnlyKeys(LocalHostplane.SERVICES)
                .containsAllEntriesOf(before);
        hostplane.awaitDemoAtRest();
    }

    @Test
    @Order(6)
    void itRunsOnHyperShiftsOwnCrdsAndLeavesThemAlone() {
        assertThat(Workspace.upstream(THEIR_CRDS)).isDirectory();

        CustomResourceDefinition crd = hostplane
                .management()
                .resources(CustomResourceDefinition.class)
                .withName("hostedclusters.hypershift.openshift.io")
                .get();
        assertThat(crd.getMetadata().getGeneration()).isEqualTo(1);
        assertThat(crd.getMetadata().getAnnotations()).containsKey("release.openshift.io/feature-set");
        assertThat(hostplane
                        .management()
                        .resources(CustomResourceDefinition.class)
                        .withName("hostedcontrolplanes.hypershift.openshift.io")
                        .require()
                        .getMetadata()
                        .getLabels())
                .containsEntry("cluster.x-k8s.io/v1beta1", "v1beta1");
        assertThat(hostplane
                        .demo()
                        .awaitSettled()
                        .condition(ConditionTypes.ALL_FIELDS_APPLIED)
                        .holds())
                .isTrue();
        hostplane.demo().deleteAndAwait();
    }

    @Test
    @Order(7)
    void purgeRemovesAllAndTheArchiveIsAsItWasShipped() throws IOException {
        ClusterHandle cluster = hostplane.create("last", "{}");
        eventually(() ->
                assertThat(hostplane.guest(cluster).running("kube-apiserver")).isPresent());

        archive.hostplane("down", "--purge").succeeded();

        assertThat(LocalHostplane.processesIn(directory)).isEmpty();
        assertThat(directory).doesNotExist();
        assertThat(archive.files()).isEqualTo(shipped);
    }
}
