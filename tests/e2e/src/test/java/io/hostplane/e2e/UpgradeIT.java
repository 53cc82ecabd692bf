package io.hostplane.e2e;

import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.NodeBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.contract.PoolRecord;
import io.hostplane.api.contract.UserData;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.apply.Secrets;
import io.hostplane.hostedcluster.clusterapi.CapiVersion;
import io.hostplane.hostedcluster.clusterapi.V1Beta1;
import io.hostplane.hostedcluster.platform.spi.PoolPlatform;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.local.management.LocalClients;
import io.hostplane.local.process.ProcessId;
import io.hostplane.pki.Pem;
import io.hostplane.support.etcd.EtcdClient;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Minio;
import io.hostplane.testing.Mirror;
import io.hostplane.testing.Workspace;
import io.hostplane.testing.fault.Fate;
import io.hostplane.testing.fault.FaultyProxy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * {@code up} takes over a running installation of the previous release, with two clusters in the middle of operations:
 * one rotates its CAs, and the other is being restored. Each test goes on where the last has ended.
 */
@Order(1)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class UpgradeIT {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final String NAMESPACE = "clusters";
    private static final String BUCKET = "upgrade";
    private static final String LATE_NODE = "late";

    @AutoClose
    private final LocalHostplane hostplane = new LocalHostplane();

    private FaultyProxy bucket;
    private PreviousRelease previous;
    private ClusterHandle rotating;
    private ClusterHandle restoring;

    // What the previous release gave out.
    private final Map<ClusterHandle, String> kubeconfigs = new HashMap<>();
    private String backup;
    private UserData userData;
    private List<Object> machineIdentity;

    @BeforeAll
    void upgrade(@TempDir Path crds) throws IOException {
        bucket = FaultyProxy.plain(Minio.shared().endpoint().getPort());
        previous = PreviousRelease.build();
        startPreviousRelease(crds);
        rotating = hostplane.demo();
        restoring = createEncryptedCluster();
        backUpAndRestoreOnce();
        beginRotation();
        beginRestore();
        createPools();
        Map<String, ProcessId> services = hostplane.services();

        hostplane.up().succeeded();

        assertThat(services.values()).isNotEmpty().noneMatch(ProcessId::alive);
        bucket.follow(FaultyProxy.Rule.NO_FAULT);
    }

    @AfterAll
    void closeBucket() {
        if (bucket != null) {
            bucket.close();
        }
    }

    @Test
    @Order(1)
    void theRotationWaitsForTheSameNodeAndEndsWithoutIt() {
        hostplane.awaitLeading(LocalHostplane.CONTROL_PLANES);
        assertThat(stepOf(rotating, Operation.ROTATE_CA)).isEqualTo("AWAIT_NODES");

        try (KubernetesClient guest = connectAsBefore(rotating)) {
            eventually(() -> guest.nodes().withName(LATE_NODE).delete());
        }

        rotating.awaitCondition(Operation.ROTATE_CA.condition(), "True");
        assertThat(Pem.readCertificates(Secrets.text(
                                rotating.controlPlaneSecret(Operation.ROOT_CA).require(), "ca.crt")
                        .orElseThrow()))
                .hasSize(1);
    }

    @Test
    @Order(2)
    void theHalfDoneRestoreEndsAndItsEncryptedSecretsOpen() {
        restoring.awaitCondition(Operation.RESTORE.condition(), "True");

        assertHolds(restoring, "backed-up");
    }

    @Test
    @Order(3)
    void aRestoreThatThePreviousReleaseCarriedOutIsNotRepeated() {
        rotating.awaitSettled();

        assertHolds(rotating, "backed-up", "after-the-restore");
    }

    @Test
    @Order(4)
    void bothClustersTakeOnTheSafeDefaultsByThemselves() {
        for (ClusterHandle cluster : List.of(rotating, restoring)) {
            cluster.awaitCondition(ConditionTypes.KUBELETS_VERIFIED, "True");
            cluster.awaitCondition(Operation.ROTATE_ENCRYPTION_KEY.condition(), "True");
            cluster.awaitSettled();

            assertThat(secretsInEtcd(cluster)).isNotEmpty().allMatch(value -> value.startsWith("k8s:enc:"));
        }
    }

    @Test
    @Order(5)
    void aBackupOfThePreviousReleaseIsListedAndRestored() {
        assertThat(hostplane.run("", "backup", "demo", "--list").succeeded()).contains(backup);

        hostplane.run("", "restore", "demo", "--from", backup, "--yes").succeeded();

        assertHolds(rotating, "backed-up");
    }

    @Test
    @Order(6)
    void noMachineIsReplacedAndEarlierUserDataStillBoots() {
        // A change that replaces nothing shows that the new release has passed over each pool.
        pool("workers").patch(PatchContext.of(PatchType.JSON_MERGE), "{\"spec\":{\"nodeLabels\":{\"a\":\"b\"}}}");
        pool("vms").patch(PatchContext.of(PatchType.JSON_MERGE), "{\"spec\":{\"replicas\":4}}");
        eventually(() -> {
            assertThat(poolRecord(rotating, "workers").labels()).containsKey("a");
            assertThat(machineDeployment().path("replicas").asInt()).isEqualTo(4);
        });

        assertThat(machineIdentity()).isEqualTo(machineIdentity);
        eventually(() ->
                assertThat(WorkersIT.fetch(userData, "/ignition").statusCode()).isEqualTo(200));
    }

    @Test
    @Order(7)
    void noServiceLogsAnErrorOrLacksAPermission() {
        assertThat(LocalHostplane.SERVICES)
                .flatMap(service -> hostplane.log(service).lines().toList())
                .noneMatch(line -> line.toString().contains(" ERROR "));
        assertThat(hostplane.newlyForbidden()).isEmpty();
    }

    private void startPreviousRelease(Path crds) throws IOException {
        List<Class<? extends HasMetadata>> clusterApi = new ArrayList<>(
                List.of(V1Beta1.Machine.class, V1Beta1.Cluster.class, ExternalResource.KubevirtCluster.class));
        clusterApi.addAll(CapiVersion.V1BETA1.poolKinds());
        clusterApi.addAll(PoolPlatform.KUBERNETES_KINDS);
        for (Class<? extends HasMetadata> kind : clusterApi) {
            Files.writeString(crds.resolve(kind.getSimpleName() + ".json"), JSON.asJson(ApiServer.schemaless(kind)));
        }
        Map<String, String> properties = new HashMap<>(Minio.shared().createBackupBucket(BUCKET));
        properties.put("hostplane.backup.endpoint", "http://" + bucket.host());

        List<String> up = new ArrayList<>(List.of("up", "--dir=" + hostplane.directory(), "--crds=" + crds));
        up.addAll(List.of(LocalHostplane.FOR_TESTS));
        properties.forEach((name, value) -> up.add("--set=" + name + "=" + value));
        Mirror.shared().properties().forEach(property -> up.add("--set=" + property.substring("--".length())));
        previous.run(hostplane, up.toArray(String[]::new)).succeeded();
    }

    private ClusterHandle createEncryptedCluster() {
        hostplane
                .management()
                .resource(Secrets.of(NAMESPACE, "key", Map.of("key", "sixteen bytes...")))
                .create();
        return hostplane.create(
                "virtual",
                "{platform: {type: KubeVirt}, secretEncryption: {type: aescbc, aescbc: {activeKey: {name: key}}}}");
    }

    /** Leaves the annotations of both requests on the cluster. */
    private void backUpAndRestoreOnce() {
        store(rotating, "backed-up");
        previous.run(hostplane, "backup", "demo").succeeded();
        backup = previous.run(hostplane, "backup", "demo", "--list").succeeded().strip();
        previous.run(hostplane, "restore", "demo", "--from", "latest", "--yes").succeeded();
        store(rotating, "after-the-restore");
    }

    /** The rotation stops at a Node that never rejoins. The kubeconfig of that step is to outlive it. */
    private void beginRotation() {
        try (KubernetesClient guest = rotating.connect()) {
            guest.resource(new NodeBuilder()
                            .withNewMetadata()
                            .withName(LATE_NODE)
                            .endMetadata()
                            .build())
                    .create();
        }
        previous.run(hostplane, "rotate", "ca", "demo", "--no-wait").succeeded();
        eventually(() -> assertThat(stepOf(rotating, Operation.ROTATE_CA)).isEqualTo("AWAIT_NODES"));
        eventually(() -> assertThat(rotating.kubeconfig())
                .isEqualTo(Secrets.text(
                                rotating.controlPlaneSecret("admin-kubeconfig").require(), "kubeconfig")
                        .orElseThrow()));
        kubeconfigs.put(rotating, rotating.kubeconfig());
    }

    /** The bucket fails once etcd has its new storage, so the restore stops with no data and no API server. */
    private void beginRestore() {
        restoring.awaitSettled().awaitCondition(Operation.ROTATE_ENCRYPTION_KEY.condition(), "True");
        kubeconfigs.put(restoring, restoring.kubeconfig());
        store(restoring, "backed-up");
        previous.run(hostplane, "backup", "virtual").succeeded();
        store(restoring, "after-the-backup");
        AtomicBoolean failed = new AtomicBoolean();
        bucket.follow(request -> {
            if (request.path().contains("/virtual/")
                    && stepOf(restoring, Operation.RESTORE).equals("LOAD")) {
                failed.set(true);
                return Fate.status(503);
            }
            return new Fate.Relayed(request);
        });
        previous.run(hostplane, "restore", "virtual", "--from", "latest", "--yes", "--no-wait")
                .succeeded();
        eventually(() -> assertThat(failed).isTrue());
    }

    private void createPools() throws IOException {
        String pools = Files.readString(Workspace.checkout().resolve("examples/pool.yaml")) + """
                ---
                apiVersion: hypershift.openshift.io/v1beta1
                kind: NodePool
                metadata: {namespace: clusters, name: vms}
                spec:
                  clusterName: virtual
                  replicas: 3
                  release: {image: "registry.k8s.io/kube-apiserver:v1.34.3"}
                  management: {upgradeType: Replace}
                  platform:
                    type: KubeVirt
                    kubevirt:
                      rootVolume: {persistent: {size: 8Gi}, diskImage: {containerDiskImage: "example.test/flatcar:1"}}
                """;
        hostplane.kubectl("management.kubeconfig", pools, "apply", "-f", "-").succeeded();
        eventually(() -> machineIdentity = machineIdentity());
        eventually(() -> userData =
                UserData.read(previous.run(hostplane, "user-data", "workers").succeeded()));
    }

    /** All whose change would replace a machine, or ask for that. */
    private List<Object> machineIdentity() {
        List<String> userDataNames = Stream.of(rotating, restoring)
                .flatMap(cluster ->
                        hostplane
                                .management()
                                .secrets()
                                .inNamespace(cluster.controlPlaneNamespace())
                                .list()
                                .getItems()
                                .stream())
                .map(secret -> secret.getMetadata().getName())
                .filter(name -> name.startsWith("user-data-"))
                .toList();
        assertThat(userDataNames).hasSize(2);
        return List.of(
                userDataNames,
                poolRecord(rotating, "workers").hash(),
                poolRecord(restoring, "vms").hash(),
                machineDeployment().required("template"));
    }

    private Resource<NodePool> pool(String name) {
        return hostplane
                .management()
                .resources(NodePool.class)
                .inNamespace(NAMESPACE)
                .withName(name);
    }

    private PoolRecord poolRecord(ClusterHandle cluster, String pool) {
        return PoolRecord.read(hostplane
                .management()
                .configMaps()
                .inNamespace(cluster.controlPlaneNamespace())
                .withName(PoolRecord.configMap(pool))
                .require());
    }

    /** Its spec. */
    private JsonNode machineDeployment() {
        return hostplane
                .management()
                .resources(V1Beta1.MachineDeployment.class)
                .inNamespace(restoring.controlPlaneNamespace())
                .withName("vms")
                .require()
                .getSpec();
    }

    /** As the ledger stores it; empty if the operation does not run. */
    private String stepOf(ClusterHandle cluster, Operation operation) {
        String ledger = hostplane
                .management()
                .configMaps()
                .inNamespace(cluster.controlPlaneNamespace())
                .withName(Operation.LEDGER)
                .require()
                .getData()
                .get("state.json");
        return JSON.unmarshal(ledger, JsonNode.class)
                .at("/tasks/" + operation.name() + "/step")
                .asText();
    }

    private List<String> secretsInEtcd(ClusterHandle cluster) {
        List<String> values = new ArrayList<>();
        EtcdClient.of(
                        "https://127.0.0.1:"
                                + hostplane.guest(cluster).state().ports().get("etcd-client"),
                        Secrets.text(cluster.controlPlaneSecret("etcd-signer").require(), "ca.crt")
                                .orElseThrow(),
                        Secrets.credential(
                                cluster.controlPlaneSecret("etcd-client-tls").require()),
                        () -> {})
                .scan("/registry/secrets/", 0, entry -> values.add(new String(entry.value(), UTF_8)));
        return values;
    }

    private KubernetesClient connectAsBefore(ClusterHandle cluster) {
        return LocalClients.open(kubeconfigs.get(cluster), "test");
    }

    private static void store(ClusterHandle cluster, String secret) {
        try (KubernetesClient guest = cluster.connect()) {
            eventually(() -> guest.namespaces().withName("default").require());
            Guests.store(guest, secret, secret);
        }
    }

    /** The guest has these Secrets alone, for the kubeconfig that the previous release gave out. */
    private void assertHolds(ClusterHandle cluster, String... secrets) {
        try (KubernetesClient guest = connectAsBefore(cluster)) {
            eventually(() -> assertThat(
                            guest.secrets().inNamespace("default").list().getItems())
                    .map(secret -> Secrets.text(secret, "value").orElseThrow())
                    .containsExactlyInAnyOrder(secrets));
        }
    }
}
