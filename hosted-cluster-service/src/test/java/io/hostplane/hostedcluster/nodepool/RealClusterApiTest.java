package io.hostplane.hostedcluster.nodepool;

import static io.hostplane.hostedcluster.nodepool.PoolHandle.json;
import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.fabric8.openshift.api.model.Route;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.contract.Names;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.Secrets;
import io.hostplane.hostedcluster.RunningService;
import io.hostplane.hostedcluster.clusterapi.CapiVersion;
import io.hostplane.hostedcluster.clusterapi.V1Beta2;
import io.hostplane.hostedcluster.platform.spi.PoolPlatform;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Pki;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Programs;
import io.hostplane.testing.Workspace;
import io.hostplane.testing.pod.ClusterApiConverter;
import io.hostplane.testing.pod.DeploymentProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Pools beside the real Cluster API manager, as a management cluster's own. The test plays the KubeVirt provider and the kubelets,
 * and the management cluster's API server is the guest's too.
 */
class RealClusterApiTest {
    private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);
    private static final String ANYBODY = "";
    private static final String MANAGER = "system:serviceaccount:capi-system:manager";
    private static final String POOL =
            "{replicas: 1, nodeDrainTimeout: 1m30s, management: {upgradeType: %s, autoRepair: true}, platform: {type: KubeVirt, kubevirt: {rootVolume: {persistent: {size: 8Gi}, diskImage: {containerDiskImage: example.test/flatcar:1}}}}}";

    /** What Cluster API makes from a pool's template. */
    @Group("infrastructure.cluster.x-k8s.io")
    @Version("v1alpha1")
    public static final class KubevirtMachine extends ExternalResource implements Namespaced {}

    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private ApiServer server;
    private KubernetesClient client;
    private RunningService service;
    private ClusterHandle cluster;

    @BeforeEach
    void startOnV1Beta1Alone() {
        Programs.require(ClusterApiConverter.PROGRAM);
        Workspace.upstream("crds");
        RunningService.release("4.21.0");
        server = ApiServer.start();
        started.push(server);
        client = server.client();
        ClusterApiConverter.serveV1Beta1Alone(server);
        server.install("cluster-api", List.of(ExternalResource.KubevirtCluster.class));
        server.install("cluster-api", List.copyOf(PoolPlatform.KUBERNETES_KINDS));
        server.install(ExternalResource.PodMonitor.class, "monitoring");
        server.install(ExternalResource.ControlPlaneComponent.class, "hypershift");
        HasMetadata machines = ApiServer.schemaless(KubevirtMachine.class);
        machines.getMetadata().getLabels().put("cluster.x-k8s.io/v1beta1", "v1alpha1");
        client.resource(machines).create();
        server.install(Route.class, "openshift");
        server.publishEndpoints();
        service = new RunningService(
                server,
                "--hostplane.cluster-api.watch-filter=hostplane",
                "--hostplane.openshift.kubevirt-provider-image=example/kubevirt:1");
        started.push(service);
    }

    @AfterEach
    void stop() throws Exception {
        if (service != null) {
            // Before the converter, without which its watches fail.
            started.remove(service);
            service.close();
        }
        for (AutoCloseable part : started) {
            part.close();
        }
    }

    @Test
    void poolsKeepTheirMachinesAcrossTheVersionsAndAnOpenShiftClusterIsLeftToItsOwnManager() throws IOException {
        AuditLog wholeRun = server.audit();
        installOwnClusterApi();
        createCluster();
        List<PoolHandle> pools = List.of(createPool("replace", "Replace"), createPool("inplace", "InPlace"));
        ClusterHandle openShift = service.createOpenShift(
                service.newNamespace(),
                "openshift",
                "{release: {image: '%s'}, platform: {type: KubeVirt}}".formatted(RunningService.release("4.21.0")));
        assertThat(openShift
                        .awaitCondition(ConditionTypes.PAYLOAD_APIS_SERVED, "False")
                        .message())
                .contains("OpenShift 4.21 needs cluster.x-k8s.io/v1beta2");
        PoolHandle waiting = PoolHandle.create(openShift, "waiting", POOL.formatted("Replace"));
        assertThat(waiting.await(ConditionTypes.PAYLOAD_APIS_SERVED, "False", "./install-crds")
                        .reason())
                .isEqualTo(Reasons.CRD_NOT_INSTALLED);

        // Cluster API converts what we wrote in v1beta1, and makes the machines from that.
        Map<String, JsonNode> converted = new HashMap<>();
        service.whileStopped(() -> {
            started.push(ClusterApiConverter.start(server));
            started.push(DeploymentProcess.start(
                    ClusterApiConverter.PROGRAM, server, "capi-system", "manager", DeploymentProcess.Ports.NONE));
            eventually(() -> {
                playProviderAndKubelets();
                assertThat(all(V1Beta2.Machine.class))
                        .extracting(machine -> machine.status().path("phase").asText())
                        .containsExactly("Running", "Running");
            });
            converted.putAll(specs());
        });
        openShift.awaitCondition(ConditionTypes.PAYLOAD_APIS_SERVED, "True");
        awaitReadyAndAtRest(pools);
        assertThat(wholeRun.writes("hostplane-"))
                .noneMatch(write -> write.path().contains("/v1beta2/"));
        assertThat(specs()).isEqualTo(converted);

        new ClusterApiCrds(client).store(CapiVersion.V1BETA2);
        eventually(() -> assertThat(wholeRun.writes("hostplane-"))
                .filteredOn(write -> write.path().contains("/v1beta2/"))
                .extracting(AuditLog.Request::resource)
                .contains("clusters", "machinedeployments", "machinesets", "machinehealthchecks"));
        awaitReadyAndAtRest(pools);
        assertThat(specs()).isEqualTo(converted);

        rollOut(pools.get(0));

        client.resource(cluster.get()).delete();
        eventually(() -> assertThat(cluster.get()).isNull());
        assertThat(CapiVersion.V1BETA2.kinds())
                .allSatisfy(kind -> assertThat(all(kind)).isEmpty());
        assertThat(all(KubevirtMachine.class)).isEmpty();
        assertThat(Stream.of("hostplane-", ClusterApiConverter.PROGRAM)
                        .flatMap(agent -> wholeRun.forbidden(agent).stream()))
                .isEmpty();
        assertThat(wholeRun.requests(ANYBODY))
                .filteredOn(request -> request.user().equals(MANAGER))
                .extracting(AuditLog.Request::namespace)
                .contains(cluster.controlPlaneNamespace())
                .doesNotContain(openShift.controlPlaneNamespace());
    }

    private void rollOut(PoolHandle pool) {
        String before = pool.neighbour(V1Beta2.MachineDeployment.class, pool.name())
                .require()
                .spec()
                .at("/template/spec/infrastructureRef/name")
                .asText();
        pool.patch("spec: {platform: {kubevirt: {compute: {cores: 4}}}}");
        pool.await(PoolConditions.UPDATING_TEMPLATE, "True");
        eventually(() -> {
            playProviderAndKubelets();
            assertThat(all(KubevirtMachine.class))
                    .hasSize(2)
                    .extracting(machine -> Metadata.annotation(machine, "cluster.x-k8s.io/cloned-from-name")
                            .orElseThrow())
                    .doesNotContain(before);
        });
        pool.await(PoolConditions.UPDATING_TEMPLATE, "False");
    }

    private void installOwnClusterApi() throws IOException {
        client.load(getClass().getResourceAsStream("own-cluster-api.yaml")).create();
        String chart =
                Files.readString(Workspace.checkout().resolve("charts/hostplane/templates/cluster-api-role.yaml"));
        client.resource(chart.substring(chart.lastIndexOf("---")).replaceAll(".*\\{\\{.*\n", ""))
                .create();
        Credential unused = Pki.withDefaults(Clock.systemUTC()).newAuthority("webhooks");
        client.resource(Secrets.of(
                        "capi-system",
                        "certificate",
                        Map.of("tls.crt", unused.certificatePem(), "tls.key", unused.keyPem())))
                .create();
    }

    private void createCluster() throws IOException {
        cluster = ClusterHandle.create(
                client, Examples.cluster(service.newNamespace(), "c", "platform: {type: KubeVirt}"));
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        String namespace = cluster.controlPlaneNamespace();
        client.resource(new IgnitionEndpoint("127.0.0.1:30443", "the CA\n").toConfigMap(namespace))
                .create();
        client.resource(Secrets.of(
                        namespace,
                        Names.ADMIN_KUBECONFIG,
                        Map.of(Names.KUBECONFIG_KEY, Files.readString(server.kubeconfig()))))
                .create();
        client.resource(Secrets.of(namespace, Operation.ROOT_CA, Map.of())).create();
        // No other service runs that would answer for the guest.
        cluster.annotate("hypershift.openshift.io/cleanup-cloud-resources", "false");
        patchStatus(
                cluster.controlPlane().require(),
                "{initialized: true, ready: true, externalManagedControlPlane: true, kubeConfig: {name: admin-kubeconfig, key: kubeconfig}}");
        eventually(() -> cluster.controlPlaneSecret(cluster.get().getSpec().infraID() + "-kubeconfig")
                .require());
    }

    private PoolHandle createPool(String name, String upgradeType) {
        PoolHandle pool = PoolHandle.create(cluster, name, POOL.formatted(upgradeType));
        pool.await(PoolConditions.READY, "False", "0 of 1 machines");
        MergePatch.annotate(client, pool.token(pool.hash()).require(), BootNames.REACHED, "True");
        pool.await(PoolConditions.AUTO_REPAIR, "True");
        return pool;
    }

    private void playProviderAndKubelets() {
        for (ExternalResource machine : all(KubevirtMachine.class)) {
            if (!machine.status().path("ready").asBoolean()) {
                String name = machine.getMetadata().getName();
                Node node = client.getKubernetesSerialization()
                        .unmarshal(
                                json("{metadata: {name: %s}, spec: {providerID: 'kubevirt://%s'}}"
                                        .formatted(name, name)),
                                Node.class);
                patchStatus(
                        client.resource(node).serverSideApply(),
                        "{nodeInfo: {kubeletVersion: v1.34.3}, conditions: [{type: Ready, status: 'True'}, {type: MemoryPressure, status: 'False'}, {type: DiskPressure, status: 'False'}, {type: PIDPressure, status: 'False'}]}");
                client.resource(machine).patch(MERGE, json("spec: {providerID: 'kubevirt://%s'}".formatted(name)));
                patchStatus(machine, "{ready: true}");
            }
        }
    }

    private void awaitReadyAndAtRest(List<PoolHandle> pools) {
        for (PoolHandle pool : pools) {
            pool.await(PoolConditions.READY, "True", "1 of 1 machines");
            pool.await(PoolConditions.ALL_MACHINES_READY, "True");
            pool.await(PoolConditions.ALL_NODES_HEALTHY, "True");
            pool.await(PoolConditions.UPDATING_VERSION, "False");
        }
        eventually(() -> {
            AuditLog lately = server.audit();
            throughout(
                    Duration.ofSeconds(5),
                    () -> assertThat(lately.writes(ANYBODY))
                            .noneMatch(write -> write.namespace().startsWith(cluster.namespace())));
        });
        // Two controllers that fight over a field also stop writing, but then an UpdateLoop is reported.
        pools.forEach(pool -> pool.await(PoolConditions.VALID_TEMPLATE, "True"));
    }

    /** By name, so a replaced Machine shows. The conversion drops {@code paused: false}, which means the same. */
    private Map<String, JsonNode> specs() {
        return CapiVersion.V1BETA2.kinds().stream()
                .flatMap(kind -> all(kind).stream())
                .collect(toMap(Metadata::describe, object -> ((ObjectNode) object.spec()).without("paused")));
    }

    private List<? extends ExternalResource> all(Class<? extends ExternalResource> kind) {
        return client.resources(kind)
                .inNamespace(cluster.controlPlaneNamespace())
                .list()
                .getItems();
    }

    private void patchStatus(HasMetadata object, String yaml) {
        client.resource(object).subresource("status").patch(MERGE, json("status: " + yaml));
    }
}
