package io.hostplane.e2e.lab;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Operation;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.e2e.Command;
import io.hostplane.local.management.LocalClients;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The running lab, as its administrator sees it. A test gets it from {@link InLab}, and runs in the lab's network,
 * where the addresses of the node, of Services and of pods are reachable.
 */
final class Lab implements AutoCloseable {
    /** The Helm release's name, and its namespace. */
    static final String RELEASE = "hostplane";

    static final String NODE = "management";

    /** Also the name of its one PersistentVolume. */
    static final String SECOND_NODE = "management-2";

    /** For tests' own pods. Without a command it waits to be stopped. */
    static final String BUSYBOX = "lab.test/busybox:1";

    /** Where tests run. It is outside the management cluster. */
    static final String HUB = "10.99.0.1";

    private static final String EXAMPLE_ADDRESS = "127.0.0.1";
    private static final Map<String, String> MADE_BY_A_TEST = Map.of("lab.test/made-by", "test");

    private final Path directory = Path.of(variable("HOSTPLANE_LAB"));
    private final KubernetesClient management = LocalClients.open(directory.resolve("kubeconfig"), "test");
    private final Set<String> ownNamespaces = new HashSet<>();
    private final List<Path> ownMachines = new ArrayList<>();

    KubernetesClient management() {
        return management;
    }

    String nodeIpv4() {
        return variable("LAB_NODE_IPV4");
    }

    /** Without brackets. */
    String nodeIpv6() {
        return variable("LAB_NODE_IPV6");
    }

    /** Whether it was started with kube-router, and so also without IPv6. */
    boolean enforcesPolicies() {
        return Files.exists(directory.resolve(NODE).resolve("log/kube-router.log"));
    }

    /** Resolves to {@link #nodeIpv4}, for tests and for pods. */
    String nodeDnsName() {
        return variable("LAB_NODE_DNS_NAME");
    }

    /** A node that {@code tests/lab/node} creates in a folder of this directory is removed with the lab. */
    Path directory() {
        return directory;
    }

    Command kubectl(String... arguments) {
        return run("", List.of("kubectl"), arguments);
    }

    /** With the admin kubeconfig that Hostplane wrote for the guest. */
    Command kubectl(ClusterHandle guest, String... arguments) {
        try {
            Path kubeconfig = Files.createTempFile("hostplane-test-", ".kubeconfig");
            try {
                Files.writeString(kubeconfig, guest.kubeconfig());
                return run("", List.of("kubectl", "--kubeconfig", kubeconfig.toString()), arguments);
            } finally {
                Files.delete(kubeconfig);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Command hostplane(String input, String... arguments) {
        return run(input, List.of(Workspace.checkout().resolve("hostplane").toString()), arguments);
    }

    Command apply(String manifests) {
        return run(manifests, List.of("kubectl"), "apply", "--filename", "-");
    }

    /** In the release's namespace. */
    Command helm(String... arguments) {
        return run("", List.of("helm", "--namespace", RELEASE), arguments);
    }

    /** Upgrades the release to the checkout's chart, with its present values and these flags, and waits for it. */
    Command upgrade(String... flags) {
        String chart = Workspace.checkout().resolve("charts/hostplane").toString();
        return run(
                "",
                List.of("helm", "--namespace", RELEASE, "upgrade", RELEASE, chart, "--reuse-values", "--wait"),
                flags);
    }

    /** Runs a command as root on the management cluster's node. */
    Command onNode(String... command) {
        return run("", List.of(script("node"), "exec", directory.resolve(NODE).toString()), command);
    }

    /** A machine at 10.99.0.N, which is removed after the test. No two tests may share a name or a number. */
    Machine newMachine(String name, int number) {
        return newMachine(name, number, 1);
    }

    Machine newMachine(String name, int number, int majorOfContainerd) {
        Path machine = directory.resolve(name);
        // A failed run leaves its own.
        destroy(machine);
        ownMachines.add(machine);
        run("", List.of(script("run"), "worker", name, Integer.toString(number), Integer.toString(majorOfContainerd)))
                .succeeded();
        return new Machine(machine);
    }

    /** For a test that is {@link InLab.Alone}. The node is removed after the test, also after a failure. */
    void addSecondNode() {
        secondNode("add");
    }

    /** As if its power were cut. */
    void killSecondNode() {
        secondNode("kill");
    }

    /** With its Node, its pods and its volume. */
    void removeSecondNode() {
        if (Files.exists(directory.resolve(SECOND_NODE))) {
            secondNode("remove");
        }
    }

    private static void secondNode(String action) {
        run("", List.of(script("run"), "second-node", action)).succeeded();
    }

    static String script(String name) {
        return Workspace.checkout().resolve("tests/lab").resolve(name).toString();
    }

    /** The services that the release runs. */
    List<InstalledService> services() {
        return InstalledService.all(management);
    }

    InstalledService service(String name) {
        return new InstalledService(management, name);
    }

    /** A namespace with the example's pull Secret. It is removed after the test. */
    String newNamespace() {
        String name = management
                .resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withGenerateName("test-")
                        .withLabels(MADE_BY_A_TEST)
                        .endMetadata()
                        .build())
                .create()
                .getMetadata()
                .getName();
        ownNamespaces.add(name);
        management.resource(Examples.pullSecret(name)).create();
        return name;
    }

    /** Applies the example's file with kubectl, as a user does after putting the node's address in. */
    ClusterHandle applyExample() {
        ownNamespaces.add("clusters");
        try {
            apply(Files.readString(Workspace.example()).replace(EXAMPLE_ADDRESS, nodeIpv4()))
                    .succeeded();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new ClusterHandle(management, "clusters", "demo");
    }

    /**
     * The example's HostedCluster in a new namespace, published at the address, and not yet created.
     *
     * @param specPatch a JSON merge patch for its spec, in YAML
     */
    HostedCluster cluster(String name, String address, String specPatch) {
        var json = management.getKubernetesSerialization();
        String cluster = json.asJson(Examples.cluster(newNamespace(), name, specPatch));
        return json.unmarshal(cluster.replace('"' + EXAMPLE_ADDRESS + '"', json.asJson(address)), HostedCluster.class);
    }

    ClusterHandle create(HostedCluster cluster) {
        return ClusterHandle.create(management, cluster);
    }

    /** Creates a {@link #cluster} at the node's IPv4 address. */
    ClusterHandle create(String name, String specPatch) {
        return create(cluster(name, nodeIpv4(), specPatch));
    }

    /** Deletes this test's machines, its HostedClusters, and then its namespaces. */
    void clear() {
        ownMachines.forEach(Lab::destroy);
        clear(ownNamespaces::contains);
    }

    void clearEarlierRuns() {
        clear(namespace -> true);
    }

    private void clear(Predicate<String> namespaces) {
        removeSecondNode();
        // Tests leave clusters that can take no backup.
        clustersIn(namespaces).forEach(cluster -> {
            MergePatch.annotate(management, cluster, Operation.SKIP_LAST_BACKUP, "true");
            management.resource(cluster).delete();
        });
        eventually(() -> assertThat(clustersIn(namespaces))
                .extracting(cluster -> cluster.getMetadata().getName())
                .as("Deleted HostedClusters")
                .isEmpty());
        management.namespaces().withLabels(MADE_BY_A_TEST).list().getItems().stream()
                .filter(namespace -> namespaces.test(namespace.getMetadata().getName()))
                .filter(namespace -> !namespace.isMarkedForDeletion())
                .forEach(namespace -> management.resource(namespace).delete());
    }

    private List<HostedCluster> clustersIn(Predicate<String> namespaces) {
        return management.resources(HostedCluster.class).inAnyNamespace().list().getItems().stream()
                .filter(cluster -> namespaces.test(cluster.getMetadata().getNamespace()))
                .toList();
    }

    @Override
    public void close() {
        management.close();
    }

    private static void destroy(Path machine) {
        run("", List.of(script("node"), "destroy", machine.toString())).succeeded();
    }

    private static Command run(String input, List<String> start, String... rest) {
        return Command.run(
                Map.of(), input, Stream.concat(start.stream(), Stream.of(rest)).toList());
    }

    private static String variable(String name) {
        String value = System.getenv(name);
        if (value == null) {
            throw new IllegalStateException(
                    name + " is not set. Run this test in a lab: tests/lab/run up && tests/lab/run test");
        }
        return value;
    }
}
