package io.hostplane.e2e;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.local.process.ProcessId;
import io.hostplane.local.process.ProcessSpec;
import io.hostplane.pki.Credential;
import io.hostplane.testing.Actuator;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.text.DocumentReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One cluster's life through the command. The tests are its stages. */
@SharedHostplane.Together
// It is the longest of those that run together, so it begins first.
@Order(3)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OperatingIT {
    private static final String NAMESPACE = "operated";
    private static final String NAME = NAMESPACE + "/shop";
    private static final String PASSPHRASE = "correct-horse-battery-staple-123";
    private static final int FOUND = 3;

    /** By kind and name, as the user's file has them. */
    private static final Map<String, ObjectNode> manifests = new LinkedHashMap<>();

    private final LocalHostplane hostplane;
    private final KubernetesClient management;
    private final ClusterHandle shop;

    OperatingIT(LocalHostplane hostplane) {
        this.hostplane = hostplane;
        this.management = hostplane.management();
        this.shop = new ClusterHandle(management, NAMESPACE, "shop");
    }

    @Test
    @Order(1)
    void aClusterIsCreatedShownAndOpened(@TempDir Path directory) throws IOException {
        assertThat(hostplane
                        .run("", "create", "cluster", "Shop", "-n", NAMESPACE)
                        .succeeded())
                .containsSubsequence("etcd is healthy", "kube-apiserver answers", "Available at https://127.0.0.1:");
        shop.awaitSettled().awaitCondition(ConditionTypes.GUEST_CONFIGURED, "True");
        assertThat(hostplane.run("", "status", "-A").succeeded())
                .containsPattern("operated +shop +Available +1\\.34\\.3 +https://\\S+ +0/0 +364d +-");

        Path alice = Files.writeString(
                directory.resolve("alice"),
                hostplane
                        .run("", "kubeconfig", NAME, "--user=alice", "--group=dev", "--ttl=15m")
                        .succeeded()
                        .replaceFirst("This works until.*", ""));
        assertThat(hostplane.kubectl(alice.toString(), "", "auth", "whoami").succeeded())
                .contains("alice", "[dev system:authenticated]");
        Credential held = Credential.read(decoded(alice, "client-certificate-data"), decoded(alice, "client-key-data"));
        assertThat(held.certificate().getNotAfter().toInstant())
                .isBefore(Instant.now().plus(Duration.ofMinutes(16)));
        assertThat(hostplane
                        .run("", "kubeconfig", NAME, "--user=alice", "--group=system:masters")
                        .failed())
                .contains("no binding limits system:masters");

        Path admin = Files.writeString(
                directory.resolve("admin"),
                hostplane.run("", "kubeconfig", NAME).succeeded().replaceFirst("This works until.*", ""));
        Path published = Files.writeString(
                directory.resolve("published"),
                hostplane.run("", "kubeconfig", NAME, "--long-lived").succeeded());
        assertThat(Credential.read(decoded(admin, "client-certificate-data"), decoded(admin, "client-key-data"))
                        .certificate()
                        .getNotAfter()
                        .toInstant())
                .isBefore(Instant.now().plus(Duration.ofHours(9)));
        assertThat(hostplane.kubectl(admin.toString(), "", "get", "namespaces").succeeded())
                .contains("kube-system");
        assertThat(hostplane.run("", "revoke-kubeconfig", NAME).succeeded()).contains("no rights any more");
        for (Path revoked : List.of(admin, published)) {
            assertThat(hostplane
                            .kubectl(revoked.toString(), "", "get", "namespaces")
                            .failed())
                    .contains("Forbidden");
        }

        String rendered =
                hostplane.run("", "create", "cluster", NAME, "--render").succeeded();
        DocumentReader.read(rendered, "--render")
                .forEach(object -> manifests.put(
                        object.get("kind").asText() + " "
                                + object.at("/metadata/name").asText(),
                        (ObjectNode) object));
        assertThat(hostplane
                        .run("\uFEFF# Mine\r\n" + rendered.replace("\n", "\r\n"), "plan", "-f", "-")
                        .succeeded())
                .isEqualTo("Nothing would change.\n");

        assertThat(as("as: carol, as-groups: [system:masters]", directory, rendered, "plan", "-f", "-")
                        .succeeded())
                .isEqualTo("Nothing would change.\n");
        assertThat(as("as: viewer", directory, "", "create", "nodepool", NAMESPACE + "/p", "--cluster=shop")
                        .failed())
                .contains("User \"viewer\" cannot");
    }

    /** Runs the command with the administrator's token and these further fields of the user. */
    private Command as(String fields, Path directory, String input, String... arguments) throws IOException {
        JsonNode config = DocumentReader.read(
                        Files.readString(hostplane.directory().resolve("management.kubeconfig")), "")
                .get(0);
        Examples.merge((ObjectNode) config.at("/users/0/user"), "{" + fields + "}");
        Path file = Files.writeString(directory.resolve("impersonating"), config.toString());
        return hostplane.run(
                input,
                Stream.concat(Stream.of(arguments), Stream.of("--kubeconfig=" + file))
                        .toArray(String[]::new));
    }

    @ParameterizedTest
    @Order(2)
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            HostedCluster shop | metadata: {labels: {team: a}}                                                                  | |
            HostedCluster shop | metadata: {annotations: {hostplane.io/coredns: 'false'}}                                       | |
            HostedCluster shop | {metadata: {annotations: {hostplane.io/coredns: null}}, spec: {pausedUntil: 'true'}}           | |
            HostedCluster shop | spec: {pausedUntil: null}                                                                      | |
            HostedCluster shop | metadata: {annotations: {hostplane.io/components: tuning}} | {kind: ConfigMap, metadata: {name: tuning}, data: {components.yaml: '{formatVersion: 1, components: {kube-scheduler: {arguments: [{name: v, value: 3}]}}}'}} | kube-scheduler
            ConfigMap tuning   | data: {components.yaml: '{formatVersion: 1, components: {kube-controller-manager: {arguments: [{name: v, value: 1}]}}}'} | | kube-controller-manager kube-scheduler
            HostedCluster shop | spec: {secretEncryption: {type: aescbc, aescbc: {activeKey: {name: aes}}}} | {kind: Secret, metadata: {name: aes}, stringData: {key: correct-horse-battery-staple-123}} | kube-apiserver
            NodePool workers   | {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: workers}, spec: {clusterName: shop, release: {image: 'registry.k8s.io/kube-apiserver:v1.34.3'}, platform: {type: None}, management: {upgradeType: InPlace}}} | |
            NodePool workers   | spec: {nodeLabels: {disk: fast}}                                                               | |
            HostedCluster shop | spec: {sshKey: {name: ssh}} | {kind: Secret, metadata: {name: ssh}, stringData: {id_rsa.pub: ssh-ed25519 AAAA}} |
            """)
    void whatAPlanSaysIsWhatThenHappens(String object, String patch, String added, String restarts) {
        Examples.merge(manifests.computeIfAbsent(object, unused -> JsonNodeFactory.instance.objectNode()), patch);
        if (added != null) {
            ObjectNode file =
                    ((ObjectNode) DocumentReader.read(added, "the file").get(0)).put("apiVersion", "v1");
            manifests.put(
                    file.get("kind").asText() + " " + file.at("/metadata/name").asText(), file);
        }
        // What a cluster names comes before it, so that no service sees one half of the change.
        String text = manifests.values().stream()
                .sorted(Comparator.comparing(
                        manifest -> manifest.get("apiVersion").asText().contains("/")))
                .map(ObjectNode::toString)
                .collect(joining("\n---\n", "---\n", "\n"));
        Map<String, ProcessId> before = processes();
        AuditLog audit = hostplane.audit();

        Command planned = hostplane.run(text, "plan", "-f", "-", "-n", NAMESPACE, "-o", "json");

        assertThat(planned.exitCode()).as(planned.output()).isEqualTo(FOUND);
        assertThat(planned.output())
                .doesNotContain(PASSPHRASE, Base64.getEncoder().encodeToString(PASSPHRASE.getBytes(UTF_8)));
        assertThat(writes(audit)).isEmpty();
        JsonNode plan = DocumentReader.read(planned.output(), "the plan").get(0);
        Set<String> expectedRestarts = restarts == null ? Set.of() : Set.of(restarts.split(" ", -1));
        assertThat(plan.get("restarts"))
                .extracting(JsonNode::asText)
                .containsExactlyInAnyOrderElementsOf(expectedRestarts);
        boolean rotates = patch.contains("secretEncryption");
        assertThat(plan.get("notes").toString().contains("This starts the rotation of the encryption key"))
                .isEqualTo(rotates);
        Set<String> foretold = plan.get("changes")
                .valueStream()
                .filter(change -> !change.get("inGuest").asBoolean()
                        && !change.get("name").asText().startsWith(NAMESPACE + "/"))
                .map(change -> change.get("kind").asText().toLowerCase(Locale.ROOT) + "s "
                        + change.get("name").asText())
                .collect(toSet());

        hostplane
                .kubectl("management.kubeconfig", text, "apply", "-n", NAMESPACE, "-f", "-")
                .succeeded();

        eventually(() -> {
            assertThat(writes(audit)).isEqualTo(foretold);
            Map<String, ProcessId> now = processes();
            assertThat(now.keySet().stream().filter(name -> !now.get(name).equals(before.get(name))))
                    .containsExactlyInAnyOrderElementsOf(expectedRestarts);
        });
        if (rotates) {
            shop.awaitCondition(Operation.ROTATE_ENCRYPTION_KEY.condition(), "True");
        }
        if (shop.get().getSpec().pausedUntil() == null) {
            shop.awaitSettled().awaitCondition(ConditionTypes.GUEST_CONFIGURED, "True");
        }
        try (KubernetesClient guest = shop.connect()) {
            plan.get("changes")
                    .valueStream()
                    .filter(change -> change.get("inGuest").asBoolean()
                            && change.get("kind").asText().equals("Deployment"))
                    .forEach(change -> eventually(() -> assertThat(guest.apps()
                                            .deployments()
                                            .inNamespace("kube-system")
                                            .withName(
                                                    change.get("name").asText().split("/", 2)[1])
                                            .get()
                                    == null)
                            .isEqualTo(change.get("action").asText().equals("delete"))));
        }
        eventually(() -> {
            AuditLog lately = hostplane.audit();
            throughout(Duration.ofMillis(700), () -> assertThat(writes(lately)).isEmpty());
        });
        assertThat(writes(audit)).isEqualTo(foretold);
    }

    @Test
    @Order(3)
    void aChangeThatWouldBeRefusedSaysWhy() {
        ObjectNode wrong = manifests.get("HostedCluster shop").deepCopy();
        Examples.merge(wrong, "spec: {sshKey: {name: absent}}");
        assertThat(hostplane.run(wrong.toString(), "plan", "-f", "-").failed())
                .contains("Refused: Secret operated/absent, which spec.sshKey names, does not exist");

        Examples.merge(wrong, "spec: {sshKeys: a}");
        assertThat(hostplane.run("# One\n# Two\n" + wrong, "plan", "-f", "-").failed())
                .contains("the standard input, line 3", "spec.sshKeys");
    }

    @Test
    @Order(4)
    void aDumpHoldsNoSecret(@TempDir Path directory) throws IOException {
        Path file = directory.resolve("dump.zip");
        hostplane.run("", "dump", NAME, "--file", file.toString()).succeeded();

        StringBuilder all = new StringBuilder();
        try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : zip.stream().toList()) {
                all.append(entry.getName())
                        .append(new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
            }
        }
        assertThat(all.toString())
                .contains("control-plane/logs/etcd.log", "services/control-plane-service.log", "root-ca", "ca.key")
                .doesNotContain(PASSPHRASE, "clusters/demo");
        assertThat(management
                        .secrets()
                        .inNamespace(shop.controlPlaneNamespace())
                        .list()
                        .getItems())
                .flatMap(secret -> secret.getData().values())
                .noneMatch(value -> value.length() > 12 && all.indexOf(value) >= 0);
    }

    @Test
    @Order(5)
    void theFirstLineOfAnExplanationIsTheRootCauseAndItsCommandMendsIt() {
        try (KubernetesClient guest = shop.connect()) {
            guest.resource("""
                    apiVersion: v1
                    kind: Node
                    metadata: {name: bare, labels: {hypershift.openshift.io/nodePool: workers}}
                    status:
                      nodeInfo: {kubeletVersion: v1.34.3}
                      conditions: [{type: Ready, status: "False", message: "container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady"}]
                    """).create();
            assertThat(explained(NAME, "has no network plugin (CNI)"))
                    .contains("AllNodesHealthy is False", "apply -f CNI.yaml");
        }

        shop.annotate("hostplane.io/guest-manifests", "addons");
        explained(NAME, "ConfigMap operated/addons");
        shop.annotate("hostplane.io/guest-manifests", "");

        Secret authority = shop.controlPlaneSecret("root-ca").get();
        shop.controlPlaneSecret("root-ca")
                .edit(stored -> stored.edit().removeFromData("ca.key").build());
        assertThat(explained(NAME, "Secret operated-shop/root-ca"))
                .containsSubsequence(
                        "HostedCluster operated/shop: Degraded", "HostedControlPlane operated-shop/shop: Degraded");
        shop.controlPlaneSecret("root-ca")
                .edit(stored -> stored.edit().withData(authority.getData()).build());
        shop.awaitCondition(ConditionTypes.DEGRADED, "False");

        shop.patchSpec("{\"pausedUntil\":\"true\"}");
        obey(explained(NAME, "spec.pausedUntil holds"));
        shop.awaitCondition(ConditionTypes.RECONCILIATION_ACTIVE, "True");
    }

    @Test
    @Order(6)
    void soItIsForClustersThatCannotStart() {
        management
                .resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName("operated-taken")
                        .endMetadata()
                        .build())
                .create();
        String secret = "pullSecret: {name: shop-pull-secret}, ";
        String old = "release: {image: 'registry.k8s.io/kube-apiserver:v1.32.1'}";
        List<ClusterHandle> clusters = Map.of(
                        "secretless", "{pullSecret: {name: absent}, %s}".formatted(old),
                        "overlapping", "{%snetworking: {serviceNetwork: [{cidr: 10.132.0.0/16}]}}".formatted(secret),
                        "taken", "{%s}".formatted(secret))
                .entrySet()
                .stream()
                .map(entry ->
                        ClusterHandle.create(management, Examples.cluster(NAMESPACE, entry.getKey(), entry.getValue())))
                .toList();

        explained("operated/overlapping", "overlaps spec.networking.serviceNetwork[0]");
        explained(
                "operated/taken", "Namespace operated-taken, which this cluster's control plane needs, already exists");
        obey(explained("operated/secretless", "Secret operated/absent, which spec.pullSecret names, does not exist"));
        assertThat(explained("operated/secretless", "v1.32.1, which spec.release.image asks for, is not installed"))
                .contains("Next:\n  ./hostplane install-programs v1.32.1");
        clusters.forEach(cluster -> management.resource(cluster.get()).delete());
    }

    @Test
    @Order(7)
    void aDeletionIsAskedForAndExplained() {
        assertThat(hostplane.run("y\n", "delete", "cluster", NAME).failed()).contains("Nothing was deleted");
        management
                .resources(NodePool.class)
                .inNamespace(NAMESPACE)
                .withName("workers")
                .accept(pool -> pool.addFinalizer("example.test/backup"));
        shop.annotate(Metadata.PROTECT, "true");
        assertThat(hostplane.run("", "delete", "cluster", NAME, "--yes").failed())
                .contains(Metadata.PROTECT);
        assertThat(hostplane
                        .kubectl("management.kubeconfig", "", "delete", "hc", "shop", "-n", NAMESPACE, "--wait=false")
                        .failed())
                .contains("is protected");
        eventually(() -> assertThat(hostplane
                        .kubectl("management.kubeconfig", "", "delete", "ns", NAMESPACE, "--dry-run=server")
                        .output())
                .contains("holds the protected HostedCluster " + NAME));
        assertThat(shop.get().isMarkedForDeletion()).isFalse();

        shop.annotate(Metadata.PROTECT, "false");
        management.resource(shop.get()).delete();
        eventually(() -> assertThat(management
                        .resources(NodePool.class)
                        .inNamespace(NAMESPACE)
                        .withName("workers")
                        .require()
                        .getFinalizers())
                .hasSize(1));
        obey(explained(NAME, "NodePool operated/workers waits for the finalizer example.test/backup"));

        assertThat(hostplane.run("", "delete", "cluster", NAME).succeeded())
                .contains("Waiting for the deletion of Namespace operated-shop", "It is gone");
    }

    /** The actuator is cheaper to wait on, and the command must then say the same. */
    private String explained(String cluster, String cause) {
        Actuator actuator = hostplane
                .actuator(LocalHostplane.CLUSTERS)
                .as(management.getConfiguration().getAutoOAuthToken());
        eventually(() -> assertThat(DocumentReader.read(actuator.get("/explain/" + cluster), "the answer")
                        .get(0)
                        .path("cause")
                        .asText())
                .contains(cause));
        Command explained = hostplane.run("", "explain", cluster);
        assertThat(explained.exitCode()).isEqualTo(FOUND);
        assertThat(explained.output().lines()).first().asString().contains(cause);
        return explained.output();
    }

    private void obey(String explanation) {
        Command.run(
                        Map.of(
                                "PATH",
                                hostplane.directory().resolve("bin") + ":" + System.getenv("PATH"),
                                "KUBECONFIG",
                                hostplane
                                        .directory()
                                        .resolve("management.kubeconfig")
                                        .toString(),
                                "KUBECACHEDIR",
                                hostplane.directory().resolve("kubectl").toString()),
                        "",
                        List.of(
                                "sh",
                                "-ec",
                                explanation.substring(explanation.indexOf("Next:\n") + "Next:\n".length())))
                .succeeded();
    }

    /** What the services have changed in the control plane's namespace. */
    private Set<String> writes(AuditLog audit) {
        return audit.writes("hostplane-").stream()
                .filter(write -> write.namespace().equals(shop.controlPlaneNamespace())
                        && !write.resource().matches("events|.*/status")
                        && !write.name().equals(Operation.LEDGER))
                .map(write -> "%s %s/%s".formatted(write.resource(), write.namespace(), write.name()))
                .collect(toSet());
    }

    private Map<String, ProcessId> processes() {
        ProcessGroup guest = hostplane.guest(shop);
        return guest.state().declared().stream()
                .collect(toMap(
                        ProcessSpec::name, spec -> guest.running(spec.name()).orElseThrow()));
    }

    private static String decoded(Path kubeconfig, String field) throws IOException {
        return new String(
                Base64.getDecoder()
                        .decode(DocumentReader.read(Files.readString(kubeconfig), field)
                                .get(0)
                                .findValue(field)
                                .asText()),
                UTF_8);
    }
}
