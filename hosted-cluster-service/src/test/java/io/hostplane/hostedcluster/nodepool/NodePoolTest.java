package io.hostplane.hostedcluster.nodepool;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.contract.Names;
import io.hostplane.api.contract.PoolNodes;
import io.hostplane.api.contract.UserData;
import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.NodePoolStatus;
import io.hostplane.client.fleet.ClusterSummary;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.Secrets;
import io.hostplane.hostedcluster.RunningService;
import io.hostplane.hostedcluster.clusterapi.CapiVersion;
import io.hostplane.hostedcluster.clusterapi.V1Beta1;
import io.hostplane.hostedcluster.clusterapi.V1Beta2;
import io.hostplane.hostedcluster.platform.spi.PoolPlatform;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.Recreation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Pools through the running service, on Cluster API's CRDs. The tests play the other services, and Cluster API. */
@ExtendWith(RunningService.Shared.class)
class NodePoolTest {
    private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);
    private static final String SERVICE = "hostplane-hosted-cluster-service";
    private static final IgnitionEndpoint ENDPOINT = new IgnitionEndpoint("[fd00::1]:30443", "the CA\n");
    private static final String MOTD =
            "{ignition: {version: 3.2.0}, storage: {files: [{path: /etc/motd, contents: {source: 'data:,%s'}}]}}";
    private static final String ON_KUBEVIRT =
            "{replicas: 2, management: {upgradeType: Replace}, platform: {type: KubeVirt, kubevirt: {rootVolume: {persistent: {size: 8Gi}, diskImage: {containerDiskImage: example.test/flatcar:1}}}}}";

    private static final String AWS =
            "platform: {type: AWS, aws: {region: us-east-1, rolesRef: {controlPlaneOperatorARN: a, imageRegistryARN: a, ingressARN: a, kubeCloudControllerARN: a, networkARN: a, nodePoolManagementARN: a, storageARN: a}}}";
    private static final String ON_AWS =
            "{replicas: 2, management: {upgradeType: Replace}, platform: {type: AWS, aws: {instanceType: m5.large, ami: ami-flatcar, subnet: {id: subnet-1}}}}";

    private final RunningService service;
    private final KubernetesClient client;
    private final String namespace;
    private final AuditLog audit;

    NodePoolTest(RunningService service) {
        this.service = service;
        this.client = service.server().client();
        this.namespace = service.newNamespace();
        this.audit = service.server().audit();
    }

    @BeforeAll
    static void installClusterApi(RunningService service) {
        service.whileStopped(() -> service.server()
                .install(
                        "cluster-api",
                        List.of(
                                V1Beta1.Cluster.class,
                                ExternalResource.KubevirtCluster.class,
                                ExternalResource.AgentCluster.class,
                                ExternalResource.AwsCluster.class,
                                template("AWSMachineTemplate"),
                                V1Beta1.MachineDeployment.class,
                                V1Beta1.MachineSet.class,
                                V1Beta1.Machine.class,
                                V1Beta1.MachineHealthCheck.class,
                                template("KubevirtMachineTemplate"),
                                template("AgentMachineTemplate"))));
    }

    @AfterEach
    void nothingWasRefused() {
        assertThat(audit.forbidden(SERVICE)).isEmpty();
    }

    @Test
    void poolsThatAreDeletedAndMadeAgainAtOnceAreServed() {
        ClusterHandle cluster = publishEndpoint(cluster("platform: {type: KubeVirt}"));
        Recreation.assertAllAreServed(
                client,
                IntStream.range(0, Recreation.COUNT)
                        .mapToObj(i -> PoolHandle.manifest(cluster, "p" + i, ON_KUBEVIRT))
                        .toList(),
                created -> {
                    PoolHandle pool =
                            new PoolHandle(cluster, created.getMetadata().getName());
                    pool.await(PoolConditions.READY, "False", "0 of 2 machines");
                    JsonNode machine = pool.neighbour(V1Beta1.MachineDeployment.class, pool.name())
                            .require()
                            .spec()
                            .at("/template/spec");
                    pool.neighbour(
                                    template("KubevirtMachineTemplate"),
                                    machine.at("/infrastructureRef/name").asText())
                            .require();
                    assertThat(machine.at("/bootstrap/dataSecretName").asText())
                            .isEqualTo(BootNames.userDataSecret(pool.name(), pool.hash()));
                    assertThat(Secrets.text(pool.token(pool.hash()).require(), BootNames.TOKEN_KEY))
                            .contains(pool.userData(pool.hash()).token());
                });
    }

    @Test
    @Lengthy
    void theServiceFollowsClusterApisStoredVersionAndStartsWithoutTheConverter() {
        ClusterHandle cluster = publishEndpoint(cluster("platform: {type: KubeVirt}"));
        PoolHandle pool = PoolHandle.create(cluster, "pool", ON_KUBEVIRT);
        IntConsumer scale = replicas -> {
            pool.resource().scale(replicas);
            pool.await(PoolConditions.READY, "False", "0 of %d machines".formatted(replicas));
        };
        scale.accept(2);
        ExternalResource before =
                pool.neighbour(V1Beta1.MachineDeployment.class, "pool").require();
        JsonNode machine = before.spec().at("/template/spec");
        asClusterApi(pool, new V1Beta1.Machine(), "running", machine);
        ClusterApiCrds crds = new ClusterApiCrds(client);
        try {
            // This is the state after someone has applied only the CRDs.
            AuditLog unconverted = service.server().audit();
            crds.serveBoth(CapiVersion.V1BETA1, ClusterApiCrds.NO_CONVERTER);
            awaitList(unconverted, "/v1beta1/machinedeployments");
            scale.accept(3);

            // As install-crds leaves them, while no replica of the converter runs.
            service.whileStopped(() -> crds.serveBoth(CapiVersion.V1BETA1, ClusterApiCrds.ABSENT_CONVERTER));
            ClusterHandle.create(client, Examples.cluster(service.newNamespace(), "without-machines", "{}"))
                    .awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
            scale.accept(5);
            assertThat(unconverted.requests(SERVICE))
                    .noneMatch(request -> request.path().startsWith("/apis/cluster.x-k8s.io/v1beta2/"));

            // An upgrade replaces the CRDs first, and the manager that converts them later.
            crds.serveBoth(CapiVersion.V1BETA2, ClusterApiCrds.ABSENT_CONVERTER);
            awaitList(unconverted, "/apis/cluster.x-k8s.io/v1beta2/clusters");
            crds.serveBoth(CapiVersion.V1BETA2, ClusterApiCrds.NO_CONVERTER);
            awaitList(unconverted, "/v1beta2/machinedeployments");
            scale.accept(4);
            pool.await(PoolConditions.ALL_MACHINES_READY, "False", "running");
            ExternalResource after =
                    pool.neighbour(V1Beta2.MachineDeployment.class, "pool").require();
            assertThat(after.getMetadata().getUid())
                    .isEqualTo(before.getMetadata().getUid());
            assertThat(after.spec().at("/rollout/strategy"))
                    .isEqualTo(before.spec().path("strategy"));
            for (String field : List.of("/version", "/bootstrap", "/infrastructureRef/name")) {
                assertThat(after.spec().at("/template/spec" + field)).isEqualTo(machine.at(field));
            }
            Resource<V1Beta2.Cluster> owner = pool.neighbour(
                    V1Beta2.Cluster.class, cluster.get().getSpec().infraID());
            eventually(() -> assertThat(owner.require()
                            .spec()
                            .at("/controlPlaneRef/apiGroup")
                            .asText())
                    .isEqualTo(Metadata.GROUP));
            assertThat(audit.writes(SERVICE))
                    .noneMatch(write ->
                            write.verb().equals("delete") && write.namespace().startsWith(namespace));

            pool.neighbour(V1Beta2.Machine.class, "running").delete();
            cluster.deleteAndAwait();
        } finally {
            crds.remove();
            installClusterApi(service);
        }
    }

    /** A controller lists its kinds when it starts. */
    private static void awaitList(AuditLog log, String path) {
        eventually(() -> assertThat(log.requests(SERVICE))
                .anyMatch(request ->
                        request.verb().equals("list") && request.path().contains(path)));
    }

    @Test
    void userDataFollowsTheTokenAndAnOldVersionExpires() {
        ClusterHandle cluster = cluster("{}");
        putConfig("first");
        PoolHandle pool = PoolHandle.create(cluster, "pool", "{config: [{name: motd}]}");
        assertThat(pool.await(ConditionTypes.IGNITION_AVAILABLE, "False").reason())
                .isEqualTo(Reasons.IGNITION_ENDPOINT_MISSING);
        publishEndpoint(cluster);
        pool.await(PoolConditions.READY, "False", "hostplane user-data pool");
        eventually(() -> assertThat(cluster.get().status().ignitionEndpoint()).isEqualTo(ENDPOINT.address()));
        String first = pool.hash();
        String token =
                Secrets.text(pool.token(first).require(), BootNames.TOKEN_KEY).orElseThrow();
        assertThat(pool.userData(first))
                .isEqualTo(new UserData(ENDPOINT, token, namespace + "/pool", first, WorkerConfig.Proxy.NONE));

        // The test plays ignition-service, which rotates the token and reports on the payload.
        rotate(pool, first, "second token");
        pool.token(first)
                .patch(
                        MERGE,
                        json("{metadata: {annotations: {%s: 'True'}}, stringData: {reason: AsExpected}}"
                                .formatted(BootNames.REACHED)));
        pool.await(PoolConditions.REACHED_IGNITION, "True");
        pool.await(PoolConditions.VALID_PAYLOAD, "True");
        assertThat(pool.userData(first).token()).isEqualTo("second token");

        pool.patch("spec: {nodeLabels: {team: a}, taints: [{key: gpu, effect: NoSchedule}]}");
        eventually(() -> assertThat(config(pool, first).labels()).containsEntry("team", "a"));
        assertThat(pool.hash()).isEqualTo(first);

        // A version whose payload cannot be built is given to no machine.
        putConfig("second");
        pool.await(PoolConditions.UPDATING_CONFIG, "True");
        String second = pool.objects(Secret.class).stream()
                .map(name -> name.substring(name.lastIndexOf('-') + 1))
                .filter(hash -> !hash.equals(first))
                .findFirst()
                .orElseThrow();
        pool.token(second).patch(MERGE, json("stringData: {reason: InvalidConfig, message: The mirror lacks it.}"));
        pool.await(PoolConditions.READY, "False", "The mirror lacks it.");
        assertThat(pool.hash()).isEqualTo(first);
        assertThat(pool.expiry(first)).isEmpty();

        pool.token(second).patch(MERGE, json("stringData: {reason: AsExpected}"));
        assertThat(pool.awaitHashOtherThan(first)).isEqualTo(second);
        eventually(() -> assertThat(pool.expiry(first).map(Instant::parse).orElseThrow())
                .isBetween(
                        Instant.now().plus(Duration.ofMinutes(110)),
                        Instant.now().plus(Duration.ofHours(2))));
        putConfig("first");
        eventually(() -> assertThat(pool.expiry(first)).isEmpty());
        assertThat(pool.userData(first).token()).isEqualTo("second token");
        eventually(() -> assertThat(pool.expiry(second)).isPresent());
        MergePatch.annotate(
                client,
                pool.token(second).require(),
                BootNames.TOKEN_EXPIRES,
                Instant.now().plusSeconds(1).toString());
        eventually(() -> assertThat(pool.objects(Secret.class))
                .containsExactly(BootNames.tokenSecret("pool", first), BootNames.userDataSecret("pool", first)));

        pool.resource().delete();
        eventually(() -> assertThat(pool.resource().get()).isNull());
        assertThat(Stream.of(Secret.class, ConfigMap.class).flatMap(kind -> pool.objects(kind).stream()))
                .isEmpty();
    }

    @Test
    void aRotationOfTheCaChangesTheHashOnceAndItsLossNever() {
        ClusterHandle cluster = publishEndpoint(cluster("{}"));
        PoolHandle pool = PoolHandle.create(cluster, "pool", "{}");
        pool.await(PoolConditions.VALID_MACHINE_CONFIG, "True");
        String unrotated = pool.hash();
        Consumer<Map<String, String>> putAuthority =
                entries -> client.resource(Secrets.of(cluster.controlPlaneNamespace(), Operation.ROOT_CA, entries))
                        .serverSideApply();

        putAuthority.accept(Map.of("ca.crt", "both", Operation.ROTATION_ENTRY, "1"));
        String rotated = pool.awaitHashOtherThan(unrotated);

        MergePatch.annotate(client, cluster.controlPlane().require(), Metadata.INITIALIZED, "true");
        cluster.controlPlaneSecret(Operation.ROOT_CA).delete();
        pool.await(PoolConditions.VALID_MACHINE_CONFIG, "False", "root-ca", "Restore it");
        assertThat(pool.hash()).isEqualTo(rotated);
        assertThat(pool.expiry(rotated)).isEmpty();

        putAuthority.accept(Map.of("ca.crt", "the new one", Operation.ROTATION_ENTRY, "1"));
        pool.await(PoolConditions.VALID_MACHINE_CONFIG, "True");
        assertThat(pool.hash()).isEqualTo(rotated);
    }

    @Test
    void aWrongSpecIsNamedAndTheLastGoodVersionStaysBootable() {
        ClusterHandle cluster = publishEndpoint(cluster("{}"));
        putConfig("good");
        PoolHandle pool = PoolHandle.create(cluster, "pool", "{config: [{name: motd}]}");
        pool.await(PoolConditions.VALID_MACHINE_CONFIG, "True");
        String good = pool.hash();

        put(new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace(namespace)
                .withName("motd")
                .endMetadata()
                .addToData("config", "ignition: {version: 3.2.0}\nstorage: [\n")
                .build());
        assertThat(pool.await(
                                PoolConditions.VALID_MACHINE_CONFIG,
                                "False",
                                "ConfigMap %s/motd".formatted(namespace),
                                "line 3")
                        .reason())
                .isEqualTo(Reasons.VALIDATION_FAILED);
        pool.await(PoolConditions.READY, "False", "line 3");
        rotate(pool, good, "rotated");
        eventually(() -> assertThat(pool.userData(good).token()).isEqualTo("rotated"));
        putConfig("good");

        cluster.patchSpec(json("pullSecret: {name: misspelt}"));
        pool.await(PoolConditions.VALID_MACHINE_CONFIG, "False", "misspelt");
        cluster.patchSpec(json("pullSecret: {name: pull-secret}"));

        pool.patch("spec: {nodeLabels: {'a b': c}, nodeDrainTimeout: 5 minutes, tuningConfig: [{name: motd}]}");
        pool.await(PoolConditions.VALID_MACHINE_CONFIG, "False", "spec.nodeLabels has 'a b=c'");
        pool.await(PoolConditions.UPDATE_MANAGEMENT, "False", "spec.nodeDrainTimeout is '5 minutes'");
        pool.await(PoolConditions.VALID_TUNING_CONFIG, "False", "spec.tuningConfig");
        Map.of("v1.35.0", "Upgrade the HostedCluster first", "v1.30.9", "more than 3 minor versions")
                .forEach((version, words) -> {
                    pool.patch("spec: {nodeLabels: null, release: {image: 'registry.k8s.io/kube-apiserver:%s'}}"
                            .formatted(version));
                    assertThat(pool.await(PoolConditions.SUPPORTED_SKEW, "False", words)
                                    .reason())
                            .isEqualTo(Reasons.UNSUPPORTED_SKEW);
                });
        pool.patch("spec: {release: {image: 'example.test/ocp-release:4.20.0'}}");
        pool.await(ConditionTypes.VALID_RELEASE_IMAGE, "False", "not of its cluster's flavour");
        pool.patch("spec: {pausedUntil: 'true', release: {image: 'registry.k8s.io/kube-apiserver:v1.31.0'}}");
        pool.await(PoolConditions.SUPPORTED_SKEW, "True");
        pool.await(ConditionTypes.RECONCILIATION_ACTIVE, "False");
        assertThat(pool.hash()).isEqualTo(good);
        assertThat(pool.expiry(good)).isEmpty();

        pool.patch("spec: {pausedUntil: null}");
        assertThat(config(pool, pool.awaitHashOtherThan(good)).version()).isEqualTo("v1.31.0");
    }

    @Test
    void nodesThatJoinByHandAreCounted() {
        ClusterHandle cluster = publishEndpoint(cluster("{}"));
        PoolHandle pool = PoolHandle.create(cluster, "pool", "{replicas: 2}");
        PoolHandle orphan = new PoolHandle(cluster, "orphan");
        client.resource(Examples.pool(namespace, "orphan", "absent")).create();
        orphan.await(PoolConditions.READY, "False", "HostedCluster %s/absent".formatted(namespace), "spec.clusterName");

        put(new PoolNodes(Map.of(
                        "pool",
                        List.of(
                                new PoolNodes.Count("v1.33.1", 1, 0),
                                new PoolNodes.Count("v1.34.3", 1, 0),
                                new PoolNodes.Count("nonsense", 0, 1))))
                .toConfigMap(cluster.controlPlaneNamespace()));
        pool.await(PoolConditions.READY, "False", "2 of 3 nodes");
        pool.await(PoolConditions.UPDATING_VERSION, "True", "2 nodes are not on 1.34.3");
        assertThat(pool.status().nodesInfo().nodeVersions())
                .extracting(NodePoolStatus.NodeVersion::kubeletVersion)
                .containsExactly("v1.33.1", "v1.34.3");

        put(new PoolNodes(Map.of("pool", List.of(new PoolNodes.Count("v1.34.3", 2, 0))))
                .toConfigMap(cluster.controlPlaneNamespace()));
        pool.await(PoolConditions.READY, "True");
        pool.await(PoolConditions.UPDATING_VERSION, "False");
        assertThat(pool.status())
                .extracting(NodePoolStatus::replicas, NodePoolStatus::version)
                .containsExactly(2, "1.34.3");
    }

    @Test
    void machinesAreReplacedOnlyForANewVersionAndNoneIsCutOff() {
        ClusterHandle cluster = publishEndpoint(cluster("platform: {type: KubeVirt}"));
        put(Secrets.of(cluster.controlPlaneNamespace(), Names.ADMIN_KUBECONFIG, Map.of(Names.KUBECONFIG_KEY, "admin")));
        cluster.controlPlane()
                .subresource("status")
                .patch(MERGE, json("status: {kubeConfig: {name: admin-kubeconfig, key: kubeconfig}}"));
        PoolHandle pool = PoolHandle.create(cluster, "pool", ON_KUBEVIRT);
        Resource<V1Beta1.MachineDeployment> group = pool.neighbour(V1Beta1.MachineDeployment.class, "pool");
        pool.await(PoolConditions.READY, "False", "0 of 2 machines");
        eventually(() -> assertThat(Secrets.text(
                        cluster.controlPlaneSecret(cluster.get().getSpec().infraID() + "-kubeconfig")
                                .require(),
                        "value"))
                .contains("admin"));
        String first = pool.hash();
        JsonNode template = group.require().spec().at("/template/spec");
        assertThat(template.at("/bootstrap/dataSecretName").asText())
                .isEqualTo(BootNames.userDataSecret("pool", first));
        HasMetadata oldSet = asClusterApi(
                pool,
                new V1Beta1.MachineSet(),
                "old",
                group.require().spec().<ObjectNode>deepCopy().without("strategy"));
        HasMetadata booting = asClusterApi(pool, new V1Beta1.Machine(), "booting", template);
        patchStatus(
                booting,
                "{addresses: [{type: InternalIP, address: 10.132.0.9}], conditions: [{type: Ready, status: 'False', reason: 'NoCapacity @ Vm/a', message: no node fits, lastTransitionTime: '2026-01-01T00:00:00Z'}]}");
        assertThat(pool.await(PoolConditions.ALL_MACHINES_READY, "False", "Machine booting", "no node fits")
                        .reason())
                .isEqualTo("NoCapacity");
        pool.await(PoolConditions.NETWORK_CONFLICT, "True", "booting");
        finishRollout(group);
        pool.await(PoolConditions.UPDATING_VERSION, "False");
        assertThat(pool.status())
                .extracting(NodePoolStatus::replicas, NodePoolStatus::version)
                .containsExactly(2, "1.34.3");

        rotate(pool, first, "rotated");
        pool.patch(
                "{metadata: {annotations: {hypershift.openshift.io/machine-health-check-timeout: 3M}}, spec: {nodeLabels: {team: a}, management: {autoRepair: true}}}");
        pool.await(PoolConditions.AUTO_REPAIR, "False", "once a machine has fetched");
        MergePatch.annotate(client, pool.token(first).require(), BootNames.REACHED, "True");
        pool.await(PoolConditions.AUTO_REPAIR, "True");
        assertThat(pool.neighbour(V1Beta1.MachineHealthCheck.class, "pool")
                        .require()
                        .spec()
                        .at("/unhealthyConditions/0/timeout")
                        .asText())
                .isEqualTo("3m");
        assertThat(group.require().spec().at("/template/spec")).isEqualTo(template);

        putConfig("new");
        pool.patch(
                "spec: {config: [{name: motd}], nodeDrainTimeout: 90s, platform: {kubevirt: {compute: {cores: 4}}}}");
        pool.await(PoolConditions.UPDATING_CONFIG, "True");
        pool.await(PoolConditions.UPDATING_TEMPLATE, "True");
        assertThat(group.require().spec().at("/template/spec/nodeDrainTimeout").asText())
                .isEqualTo("90s");
        assertThat(pool.objects(template("KubevirtMachineTemplate"))).hasSize(2);
        client.resource(oldSet).delete();
        eventually(() -> assertThat(pool.objects(template("KubevirtMachineTemplate")))
                .containsExactly(group.require()
                        .spec()
                        .at("/template/spec/infrastructureRef/name")
                        .asText()));
        finishRollout(group);
        pool.await(PoolConditions.UPDATING_CONFIG, "False");
        assertThat(pool.expiry(first)).as("While a machine boots from it").isEmpty();
        patchStatus(booting, "{nodeRef: {name: a}}");
        eventually(() -> assertThat(pool.expiry(first)).isPresent());

        // The reconciliation that has set the expiry may have yet to write its status.
        eventually(() -> {
            AuditLog atRest = service.server().audit();
            pool.patch("metadata: {annotations: {example.test/brings: pass %s}}".formatted(UUID.randomUUID()));
            throughout(
                    Duration.ofSeconds(1),
                    () -> assertThat(atRest.writes(SERVICE))
                            .noneMatch(request -> request.namespace().startsWith(namespace)));
        });

        pool.patch("spec: {pausedUntil: 'true'}");
        eventually(() ->
                assertThat(group.require().getMetadata().getAnnotations()).containsKey("cluster.x-k8s.io/paused"));
        pool.resource().delete();
        eventually(() -> assertThat(group.get()).isNull());
        pool.await(PoolConditions.READY, "False", "Machine %s/booting".formatted(cluster.controlPlaneNamespace()));
        assertThat(pool.objects(Secret.class)).hasSize(4);
        client.resource(booting).delete();
        eventually(() -> assertThat(pool.resource().get()).isNull());
        assertThat(Stream.of(Secret.class, V1Beta1.MachineHealthCheck.class, template("KubevirtMachineTemplate"))
                        .flatMap(kind -> pool.objects(kind).stream()))
                .isEmpty();
    }

    @Test
    void theAutoscalerIsNotFoughtAndAPoolOutlivesItsClusterByNothing() {
        ClusterHandle cluster = publishEndpoint(cluster("platform: {type: KubeVirt}"));
        PoolHandle pool = PoolHandle.create(cluster, "pool", ON_KUBEVIRT);
        Resource<V1Beta1.MachineDeployment> group = pool.neighbour(V1Beta1.MachineDeployment.class, "pool");
        IntConsumer awaitReplicas = wanted -> eventually(() ->
                assertThat(group.require().spec().path("replicas").asInt()).isEqualTo(wanted));
        awaitReplicas.accept(2);
        pool.resource().scale(3);
        awaitReplicas.accept(3);

        pool.patch("spec: {replicas: null, autoScaling: {min: 1, max: 9}}");
        pool.await(PoolConditions.AUTOSCALING, "True");
        assertThat(group.require().getMetadata().getAnnotations())
                .containsEntry("cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size", "9");
        awaitReplicas.accept(3);
        group.patch(MERGE, json("spec: {replicas: 7}"));
        pool.await(PoolConditions.READY, "False", "0 of 7 machines");
        pool.patch("spec: {autoScaling: {max: 5}, config: [{name: absent}]}");
        pool.await(PoolConditions.VALID_MACHINE_CONFIG, "False", "absent");
        awaitReplicas.accept(5);

        // No controller is left to remove this machine.
        asClusterApi(
                pool, new V1Beta1.Machine(), "stranded", group.require().spec().at("/template/spec"));
        pool.await(PoolConditions.ALL_MACHINES_READY, "False", "stranded");
        pool.resource().delete();
        pool.await(PoolConditions.READY, "False", "stranded");
        client.resource(cluster.get()).delete();
        eventually(() ->
                assertThat(Stream.of(pool.resource().get(), cluster.get())).containsOnlyNulls());
    }

    @Test
    void aPoolThatIsDeletedWithItsPausedClusterKeepsItsMachinesUntilTheCleanUpEnds() {
        ClusterHandle cluster = publishEndpoint(cluster("platform: {type: KubeVirt}"));
        PoolHandle pool = PoolHandle.create(cluster, "pool", ON_KUBEVIRT);
        Resource<V1Beta1.MachineDeployment> group = pool.neighbour(V1Beta1.MachineDeployment.class, "pool");
        eventually(group::require);
        Consumer<String> report = condition -> cluster.controlPlane()
                .subresource("status")
                .patch(
                        MERGE,
                        json(
                                "status: {initialized: true, nodeCount: 2, conditions: [{%s, message: '', lastTransitionTime: '2030-01-01T00:00:00Z'}]}"
                                        .formatted(condition)));
        report.accept("type: GuestConfigured, status: 'True', reason: AsExpected");
        cluster.awaitCondition(ConditionTypes.GUEST_CONFIGURED, "True");
        cluster.patchSpec("{\"pausedUntil\":\"true\"}");

        pool.resource().delete();
        pool.await(PoolConditions.READY, "False", "is deleted too");
        client.resource(cluster.get()).delete();

        pool.await(PoolConditions.READY, "False", "stays until the cloud resources");
        eventually(
                () -> assertThat(Metadata.annotation(cluster.controlPlane().require(), GuestOptions.CLEAN_UP_REQUESTED))
                        .isPresent());
        assertThat(group.require().isMarkedForDeletion()).isFalse();

        report.accept("type: CloudResourcesDestroyed, status: 'False', reason: " + Reasons.CLEANUP_SKIPPED);
        eventually(() -> assertThat(Stream.of(group.get(), pool.resource().get(), cluster.get()))
                .containsOnlyNulls());
    }

    @Test
    void aKubeletOutsideTheSkewPolicyIsAConditionAndHoldsNoRolloutUp() {
        ClusterHandle cluster = publishEndpoint(cluster("{}"));
        PoolHandle pool = PoolHandle.create(cluster, "pool", "{}");
        Consumer<String> runKubelet =
                version -> put(new PoolNodes(Map.of("pool", List.of(new PoolNodes.Count(version, 1, 0))))
                        .toConfigMap(cluster.controlPlaneNamespace()));

        runKubelet.accept("v1.35.0+vendor.1");
        assertThat(pool.await(
                                PoolConditions.SUPPORTED_SKEW,
                                "False",
                                "1 node runs kubelet v1.35.0",
                                "Downgrade to kubelet v1.34.3")
                        .reason())
                .isEqualTo(PoolConditions.UNSUPPORTED_KUBELET);
        pool.await(PoolConditions.READY, "True", "Downgrade");
        Unstructured seen = new Unstructured(
                client.getKubernetesSerialization().convertValue(pool.resource().require(), JsonNode.class));
        Unstructured itsCluster =
                new Unstructured(PoolHandle.tree("metadata: {namespace: %s, name: c}".formatted(namespace)));
        assertThat(ClusterSummary.ofAll(List.of(itsCluster), List.of(seen))
                        .get(0)
                        .problem())
                .startsWith("NodePool pool: 1 node runs kubelet");

        runKubelet.accept("v1.30.9");
        pool.await(
                PoolConditions.SUPPORTED_SKEW,
                "False",
                "more than 3 minor versions behind",
                "Upgrade to kubelet v1.34.3");
        String before = pool.hash();
        pool.patch("spec: {release: {image: 'registry.k8s.io/kube-apiserver:v1.33.4'}}");
        pool.awaitHashOtherThan(before);

        for (String supported : List.of("v1.31.0", "v1.34.9")) {
            runKubelet.accept(supported);
            eventually(() -> assertThat(pool.status().nodesInfo().nodeVersions())
                    .extracting(NodePoolStatus.NodeVersion::kubeletVersion)
                    .containsExactly(supported));
            pool.await(PoolConditions.SUPPORTED_SKEW, "True");
        }
    }

    @Test
    void aKubeletThatIsInNoPoolIsTheClustersCondition() {
        ClusterHandle cluster = cluster("{}");

        put(new PoolNodes(Map.of(PoolNodes.NO_POOL, List.of(new PoolNodes.Count("v1.35.0", 1, 1))))
                .toConfigMap(cluster.controlPlaneNamespace()));
        assertThat(cluster.awaitCondition(PoolConditions.SUPPORTED_SKEW, "False")
                        .message())
                .contains("2 nodes run kubelet v1.35.0", "Downgrade to kubelet v1.34.3");

        put(new PoolNodes(Map.of()).toConfigMap(cluster.controlPlaneNamespace()));
        eventually(() -> assertThat(Condition.find(cluster.get().status().conditions(), PoolConditions.SUPPORTED_SKEW))
                .isEmpty());
    }

    @Test
    void anAwsPoolOfAnEarlierReleaseGetsImdsV2WithItsNextRollout() {
        ClusterHandle cluster = publishEndpoint(cluster("{infraID: infra, %s}".formatted(AWS)));
        PoolHandle pool = PoolHandle.create(cluster, "workers", ON_AWS);
        Resource<V1Beta1.MachineDeployment> group = pool.neighbour(V1Beta1.MachineDeployment.class, "workers");
        Supplier<String> name = () -> group.require()
                .spec()
                .at("/template/spec/infrastructureRef/name")
                .asText();
        Supplier<String> metadataOptions = () -> pool.neighbour(template("AWSMachineTemplate"), name.get())
                .require()
                .spec()
                .at("/template/spec/instanceMetadataOptions")
                .toString();
        pool.await(PoolConditions.READY, "False", "0 of 2 machines");
        assertThat(metadataOptions.get()).contains("required", "HopLimit\":1");

        // The name that release 11c4374 gave this pool's template.
        String earlier = "workers-c86ae876";
        pool.patch("spec: {pausedUntil: 'true'}");
        pool.await(ConditionTypes.RECONCILIATION_ACTIVE, "False");
        group.patch(
                MERGE,
                json("spec: {replicas: 7, template: {spec: {infrastructureRef: {name: %s}}}}".formatted(earlier)));
        pool.await(PoolConditions.READY, "False", "0 of 7 machines");
        JsonNode machines = group.require().spec().at("/template/spec");
        pool.patch("spec: {pausedUntil: null, replicas: 3}");

        pool.await(PoolConditions.READY, "False", "0 of 3 machines");
        pool.await(PoolConditions.VALID_TEMPLATE, "True", "next rollout");
        assertThat(metadataOptions.get()).contains("optional", "HopLimit\":2");

        // Nor does a rotation of the Ignition CA replace a machine.
        put(new IgnitionEndpoint(ENDPOINT.address(), "both CAs").toConfigMap(cluster.controlPlaneNamespace()));
        eventually(() ->
                assertThat(pool.userData(pool.hash()).endpoint().authority()).isEqualTo("both CAs"));
        assertThat(group.require().spec().at("/template/spec")).isEqualTo(machines);

        putConfig("new");
        pool.patch("spec: {config: [{name: motd}]}");
        eventually(() -> assertThat(metadataOptions.get()).contains("required", "HopLimit\":1"));
    }

    private ClusterHandle cluster(String specPatch) {
        ClusterHandle cluster = ClusterHandle.create(client, Examples.cluster(namespace, "c", specPatch));
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        return cluster;
    }

    private ClusterHandle publishEndpoint(ClusterHandle cluster) {
        put(ENDPOINT.toConfigMap(cluster.controlPlaneNamespace()));
        return cluster;
    }

    private void putConfig(String text) {
        put(new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace(namespace)
                .withName("motd")
                .endMetadata()
                .addToData("config", MOTD.formatted(text))
                .build());
    }

    private void put(HasMetadata object) {
        client.resource(object).forceConflicts().serverSideApply();
    }

    private HasMetadata asClusterApi(PoolHandle pool, ExternalResource object, String name, JsonNode spec) {
        object.start(new ObjectMetaBuilder()
                        .withNamespace(pool.cluster().controlPlaneNamespace())
                        .withName(name)
                        .addToLabels("cluster.x-k8s.io/cluster-name", "c")
                        .addToAnnotations(BootNames.NODE_POOL, namespace + "/" + pool.name())
                        .build())
                .setAll((ObjectNode) spec);
        return client.resource(object).create();
    }

    private void finishRollout(Resource<V1Beta1.MachineDeployment> group) {
        V1Beta1.MachineDeployment live = group.require();
        patchStatus(
                live,
                "{observedGeneration: %d, replicas: 2, updatedReplicas: 2, availableReplicas: 2}"
                        .formatted(live.getMetadata().getGeneration()));
    }

    private void patchStatus(HasMetadata object, String yaml) {
        client.resource(object).subresource("status").patch(MERGE, json("status: " + yaml));
    }

    private static void rotate(PoolHandle pool, String hash, String token) {
        pool.token(hash).patch(MERGE, json("stringData: {token: '%s'}".formatted(token)));
    }

    private static WorkerConfig config(PoolHandle pool, String hash) {
        return WorkerConfig.decode(
                Secrets.bytes(pool.token(hash).require(), BootNames.CONFIG_KEY).orElseThrow());
    }

    private static Class<? extends ExternalResource> template(String kind) {
        return Stream.concat(PoolPlatform.KUBERNETES_KINDS.stream(), PoolPlatform.OPENSHIFT_KINDS.stream())
                .filter(it -> HasMetadata.getKind(it).equals(kind))
                .findFirst()
                .orElseThrow();
    }

    private static String json(String yaml) {
        return PoolHandle.json(yaml);
    }
}
