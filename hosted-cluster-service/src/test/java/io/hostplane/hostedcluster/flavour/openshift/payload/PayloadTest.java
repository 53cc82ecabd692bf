package io.hostplane.hostedcluster.flavour.openshift.payload;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.rbac.ClusterRole;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBinding;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.fabric8.openshift.api.model.Route;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Secrets;
import io.hostplane.hostedcluster.RunningService;
import io.hostplane.hostedcluster.clusterapi.V1Beta1;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.pki.Pem;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.Registry;
import io.hostplane.testing.pod.DanglingReferences;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every platform through the running service, under the chart's permissions. The server checks each field strictly. */
class PayloadTest {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);
    private static final String SERVICE = "hostplane-";
    private static final List<Class<? extends HasMetadata>> PLATFORM_KINDS = List.of(
            V1Beta1.Cluster.class,
            ExternalResource.AwsCluster.class,
            ExternalResource.AgentCluster.class,
            ExternalResource.AzureCluster.class,
            ExternalResource.AzureClusterIdentity.class,
            ExternalResource.KubevirtCluster.class,
            ExternalResource.IbmPowerVsCluster.class);
    private static final List<Class<? extends HasMetadata>> OTHER_KINDS = List.of(
            Namespace.class,
            Secret.class,
            ConfigMap.class,
            HostedControlPlane.class,
            Deployment.class,
            Service.class,
            ServiceAccount.class,
            NetworkPolicy.class,
            Role.class,
            RoleBinding.class,
            ClusterRole.class,
            ClusterRoleBinding.class,
            ExternalResource.PodMonitor.class,
            ExternalResource.SecretProviderClass.class);

    private static ApiServer server;
    private static KubernetesClient client;
    private static RunningService service;
    private static AuditLog wholeRun;

    /** A server of its own, since what it serves is under test. */
    @BeforeAll
    static void start() {
        RunningService.release("4.20.0");
        server = ApiServer.start();
        client = server.client();
        wholeRun = server.audit();
        server.install("cluster-api", PLATFORM_KINDS);
        server.install(ExternalResource.PodMonitor.class, "monitoring");
        server.install(ExternalResource.AwsEndpointService.class, "hypershift");
        server.install(Route.class, "openshift");
        server.installSchemaless(ExternalResource.SecretProviderClass.class);
        server.publishEndpoints();
        service = new RunningService(server, "--hostplane.openshift.kubevirt-provider-image=example/kubevirt:1");
    }

    @AfterAll
    static void stop() {
        if (service != null) {
            service.close();
            List<AuditLog.Request> forbidden = wholeRun.forbidden(SERVICE);
            server.close();
            assertThat(forbidden).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "agent", "aws"})
    void theObjectsAreHyperShiftsButForTheDocumentedDifferences(String name) throws IOException {
        List<ObjectNode> expected = new ArrayList<>(Observed.read(name + ".output"));
        List.of("clusters", "agents")
                .forEach(namespace -> client.resource(new NamespaceBuilder()
                                .withNewMetadata()
                                .withName(namespace)
                                .endMetadata()
                                .build())
                        .serverSideApply());
        for (ObjectNode input : Observed.read(name + ".input")) {
            if (input.get("kind").asText().equals("HostedCluster")) {
                input.withObject("/spec").set("clusterID", expected.get(0).at("/spec/clusterID"));
            }
            give(input);
        }
        ClusterHandle cluster = new ClusterHandle(client, "clusters", name);
        eventually(() -> assertSame(cluster, expected));

        Observed.read(name + "-up.input").forEach(PayloadTest::give);
        expected.addAll(Observed.read(name + "-up.output"));
        eventually(() -> assertSame(cluster, expected));
    }

    @Test
    @Lengthy
    void everyPlatformGetsItsObjectsAndASecondReconciliationWritesNothing() {
        String namespace = service.newNamespace();
        client.resource(Specs.credentials(namespace)).create();
        String oldOperator =
                "release: {image: '%s'}".formatted(Registry.shared().pushRelease("4.19.91", Set.of()));
        Map<ClusterHandle, List<String>> expected = new LinkedHashMap<>();
        BiConsumer<String, String> create = (name, objects) ->
                expected.put(service.createOpenShift(namespace, name, Specs.of(name)), List.of(objects.split(", ")));
        create.accept("agent", "AgentCluster agent, Deployment capi-provider");
        create.accept(
                "aws", "AWSCluster aws, Secret kms-creds, NetworkPolicy management-kas, Deployment capi-provider");
        create.accept(
                "azure-workload",
                "AzureCluster azure-workload, AzureClusterIdentity azure-workload, Secret azure-ingress-credentials, Secret azure-kms-config, Deployment capi-provider");
        create.accept(
                "azure-managed",
                "AzureCluster azure-managed, SecretProviderClass managed-azure-kms, Deployment capi-provider");
        create.accept(
                "kubevirt",
                "NetworkPolicy virt-launcher, ClusterRole " + namespace
                        + "-kubevirt-kubevirt-csi-cluster, Deployment capi-provider");
        create.accept("kubevirt-remote", "Secret kubevirt-infra-credentials, Deployment capi-provider");
        create.accept("powervs", "IBMPowerVSCluster powervs, Secret cloud, Deployment capi-provider");
        expected.put(
                service.createOpenShift(
                        namespace,
                        "ibmcloud",
                        Specs.of("ibmcloud")
                                .replace("{type: IBMCloud}", "{type: IBMCloud, ibmcloud: {providerType: UPI}}")),
                List.of("Secret cloud"));
        ClusterHandle old = service.createOpenShift(
                namespace, "old", oldOperator + "\ncontrollerAvailabilityPolicy: HighlyAvailable");
        expected.put(
                old,
                List.of(
                        "Deployment cluster-autoscaler",
                        "Deployment machine-approver",
                        "Service machine-config-server",
                        "ConfigMap ignition-server-order"));
        old.awaitCondition(ConditionTypes.PLATFORM_CREDENTIALS_FOUND, "True");
        old.controlPlane()
                .subresource("status")
                .patch(MERGE, "{\"status\":{\"kubeConfig\":{\"name\":\"admin-kubeconfig\",\"key\":\"kubeconfig\"}}}");
        ClusterHandle agent = new ClusterHandle(client, namespace, "agent");
        agent.awaitCondition(ConditionTypes.PLATFORM_CREDENTIALS_FOUND, "True");
        client.resource(ignitionService(agent)).create();

        expected.forEach((cluster, objects) -> eventually(() -> {
            assertThat(names(cluster))
                    .as("%s", cluster.get().status().conditions())
                    .containsAll(objects)
                    .contains("Deployment control-plane-operator");
            assertThat(cluster.condition(ConditionTypes.RECONCILIATION_SUCCEEDED)
                            .message())
                    .doesNotContain("is invalid", "strict decoding", "not declared", "orbidden");
            assertThat(cluster.condition(ConditionTypes.PLATFORM_CREDENTIALS_FOUND)
                            .status())
                    .isEqualTo("True");
            assertThat(names(cluster)
                            .contains("Cluster " + cluster.get().getSpec().infraID()))
                    .as("%s has a Cluster", cluster.name())
                    .isEqualTo(!Set.of("ibmcloud", "old").contains(cluster.name()));
        }));

        expected.keySet()
                .forEach(cluster -> eventually(() -> assertThat(danglingReferences(cluster))
                        .as(cluster.name())
                        .isEmpty()));

        List<AuditLog> audit = new ArrayList<>();
        service.whileStopped(() -> {
            // The conditions' return shows that a reconciliation has run.
            expected.keySet()
                    .forEach(cluster -> client.resource(cluster.get())
                            .subresource("status")
                            .patch(MERGE, "{\"status\":{\"conditions\":null}}"));
            audit.add(server.audit());
        });
        expected.keySet().forEach(cluster -> cluster.awaitCondition(ConditionTypes.PLATFORM_CREDENTIALS_FOUND, "True"));
        assertThat(objectWrites(audit.get(0)))
                .filteredOn(write -> !write.resource().equals("hostedclusters/status"))
                .isEmpty();

        old.annotate(
                "hypershift.openshift.io/control-plane-operator-image",
                Registry.shared().host() + "/ocp/hypershift:4.20.0");
        eventually(() -> assertThat(names(old)).doesNotContain("ConfigMap ignition-server-order"));
    }

    @Test
    void aKubeVirtGuestsIngressPassesThroughUnderTheManagementClustersDomain() {
        server.install(ExternalResource.OpenShiftIngress.class, "openshift");
        var ingress = client.resource(JSON.unmarshal(
                "metadata: {name: cluster}\nspec: {domain: apps.management.test}",
                ExternalResource.OpenShiftIngress.class));
        ingress.create();
        try {
            ClusterHandle cluster = service.createOpenShift(
                    service.newNamespace(),
                    "through",
                    "platform: {type: KubeVirt, kubevirt: {baseDomainPassthrough: true}}");

            eventually(() -> assertThat(
                            cluster.controlPlane().get().getSpec().dns().baseDomain())
                    .isEqualTo("apps.management.test"));
            client.resource(cluster.get()).delete();
        } finally {
            ingress.delete();
        }
    }

    @Test
    void thePoliciesFollowTheManagementApiServers() {
        String namespace = service.newNamespace();
        client.resource(Specs.credentials(namespace)).create();
        ClusterHandle cluster = service.createOpenShift(namespace, "moving", Specs.of("aws"));
        Consumer<String> awaitClosed = address -> Stream.of("management-kas", "private-router", "egress")
                .forEach(name -> eventually(() -> assertThat(JSON.asJson(client.resources(NetworkPolicy.class)
                                .inNamespace(cluster.controlPlaneNamespace())
                                .withName(name)
                                .require()
                                .getSpec()))
                        .contains(address + "/32")));
        awaitClosed.accept("192.0.2.1");
        // A reconciliation that is still to come would find the new address without any watch.
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        eventually(() -> {
            long reconciliations = service.actuator().passes("hosted-cluster");
            throughout(
                    Duration.ofSeconds(1),
                    () -> assertThat(service.actuator().passes("hosted-cluster"))
                            .isEqualTo(reconciliations));
        });

        try {
            client.endpoints()
                    .inNamespace("default")
                    .withName("kubernetes")
                    .patch(
                            MERGE,
                            "{\"subsets\":[{\"addresses\":[{\"ip\":\"192.0.2.77\"}],\"ports\":[{\"port\":6443}]}]}");
            awaitClosed.accept("192.0.2.77");
        } finally {
            server.publishEndpoints();
        }
        awaitClosed.accept("192.0.2.1");
    }

    @Test
    void onK3sAPayloadIsNotGivenTheChanceToTakeTheManagementApisPort() {
        HasMetadata node = client.resource(
                        "apiVersion: v1\nkind: Node\nmetadata: {name: k3s}\nspec: {providerID: 'k3s://a'}")
                .create();
        try {
            ClusterHandle cluster = service.createOpenShift(
                    service.newNamespace(), "balanced", Examples.services("{type: LoadBalancer}"));

            assertThat(cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "False")
                            .message())
                    .contains("ServiceLB", "own API server");
            assertThat(names(cluster)).isEmpty();
        } finally {
            client.resource(node).delete();
        }
    }

    @Test
    void aClusterOnNoneTakesFewWrites() {
        String namespace = service.newNamespace();
        client.resource(Secrets.of(namespace, "ssh", Map.of("id_rsa.pub", "ssh-ed25519 AAAA")))
                .create();
        client.resource(Secrets.of(namespace, "etcd", Map.of("key", "0123456789abcdef")))
                .create();
        AuditLog audit = server.audit();

        ClusterHandle cluster = service.createOpenShift(
                namespace,
                "few",
                "{sshKey: {name: ssh}, secretEncryption: {type: aescbc, aescbc: {activeKey: {name: etcd}}}}");

        assertThat(cluster.awaitCondition(ConditionTypes.PAYLOAD_APIS_SERVED, "False")
                        .message())
                .contains("controlplanecomponents", "./install-crds openshift");
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        throughout(
                Duration.ofSeconds(1),
                () -> assertThat(objectWrites(audit))
                        .filteredOn(write -> (write.namespace() + write.name()).contains(namespace))
                        .hasSizeBetween(32, 38));
        assertThat(DanglingReferences.in(client, cluster.controlPlaneNamespace()))
                .isEmpty();
    }

    @Test
    void theKubernetesFlavourGetsOnlyWhatItsPlatformNeeds() {
        String namespace = service.newNamespace();
        ClusterHandle none = ClusterHandle.create(client, Examples.cluster(namespace, "none", "{}"));
        ClusterHandle kubevirt = ClusterHandle.create(
                client, Examples.cluster(namespace, "kubevirt", "{infraID: vms, platform: {type: KubeVirt}}"));
        ClusterHandle agent = ClusterHandle.create(client, Examples.cluster(namespace, "agent", Specs.of("agent")));

        none.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        kubevirt.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        assertThat(names(none))
                .containsExactlyInAnyOrder(
                        "Namespace " + namespace + "-none", "Secret pull-secret", "HostedControlPlane none");
        assertThat(names(kubevirt))
                .containsExactlyInAnyOrder(
                        "Namespace " + namespace + "-kubevirt",
                        "Secret pull-secret",
                        "HostedControlPlane kubevirt",
                        "KubevirtCluster vms",
                        "Cluster vms");
        assertThat(agent.awaitCondition(ConditionTypes.SUPPORTED, "False").message())
                .contains("Agent", "None, AWS and KubeVirt");
        assertThat(names(agent)).isEmpty();
    }

    @Test
    void theInfrastructureGetsTheApiServersFirstAddressAndKeepsIt() {
        String namespace = service.newNamespace();
        Map.of("vms", ExternalResource.KubevirtCluster.class, "aws", ExternalResource.AwsCluster.class)
                .forEach((name, kind) -> {
                    ClusterHandle cluster = ClusterHandle.create(
                            client,
                            Examples.cluster(
                                    namespace,
                                    name,
                                    "infraID: " + name + "\n"
                                            + (name.equals("aws") ? Specs.AWS : Specs.of("kubevirt"))));
                    cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");

                    for (String host : List.of("first.test", "second.test")) {
                        cluster.controlPlane()
                                .subresource("status")
                                .patch(
                                        MERGE,
                                        "{\"status\":{\"controlPlaneEndpoint\":{\"host\":\"%s\",\"port\":6443}}}"
                                                .formatted(host));

                        eventually(() -> assertThat(cluster.get()
                                        .status()
                                        .controlPlaneEndpoint()
                                        .host())
                                .isEqualTo(host));
                        assertThat(client.resources(kind)
                                        .inNamespace(cluster.controlPlaneNamespace())
                                        .withName(name)
                                        .require()
                                        .spec()
                                        .get("controlPlaneEndpoint"))
                                .hasToString("{\"host\":\"first.test\",\"port\":6443}");
                    }
                });
    }

    @Test
    void aMissingCrdNamesTheStepAndTheClusterGoesOnOnceItIsThere() {
        String namespace = service.newNamespace();
        ClusterHandle cluster = service.createOpenShift(namespace, "vpc", "platform: {type: IBMCloud}");

        assertThat(cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "False")
                        .message())
                .contains("ibmvpcclusters", "./install-crds ibmcloud");
        assertThat(names(cluster)).isEmpty();

        server.install(ExternalResource.IbmVpcCluster.class, "cluster-api");
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        assertThat(client.resources(ExternalResource.IbmVpcCluster.class)
                        .inNamespace(cluster.controlPlaneNamespace())
                        .withName("vpc")
                        .require()
                        .status()
                        .path("ready")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void aClusterGetsNoMachinesWhileAnotherManagerWouldTakeThemToo() {
        String home = server.newNamespace();
        String label = "cluster.x-k8s.io/provider";
        client.namespaces()
                .withName(home)
                .patch(MERGE, "{\"metadata\":{\"labels\":{\"%s\":\"cluster-api\"}}}".formatted(label));
        Consumer<String> runManager = argument ->
                client.resource("""
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: theirs, namespace: %s, labels: {%s: cluster-api}}
        spec:
          selector: {matchLabels: {app: a}}
          template:
            metadata: {labels: {app: a}}
            spec: {containers: [{name: manager, image: unused, args: [%s]}]}
        """.formatted(home, label, argument)).serverSideApply();
        runManager.accept("--leader-elect");
        ClusterHandle cluster =
                service.createOpenShift(service.newNamespace(), "shared", "{infraID: vms, platform: {type: KubeVirt}}");
        try {
            assertThat(cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "False")
                            .message())
                    .contains(home + "/theirs", "--watch-filter");
            assertThat(names(cluster)).doesNotContain("Cluster vms", "KubevirtCluster vms");
        } finally {
            runManager.accept("--watch-filter=theirs");
        }

        cluster.annotate("example.test/brings", "a reconciliation");
        eventually(() -> assertThat(names(cluster)).contains("Cluster vms", "KubevirtCluster vms"));
    }

    @Test
    @Lengthy
    void machinesGoFirstEvenWhenPausedAndNothingClusterWideRemains() {
        String namespace = service.newNamespace();
        ClusterHandle cluster =
                service.createOpenShift(namespace, "gone", "{infraID: vms, platform: {type: KubeVirt}}");
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        var machines = client.resources(V1Beta1.Cluster.class)
                .inNamespace(cluster.controlPlaneNamespace())
                .withName("vms");
        machines.patch(MERGE, "{\"metadata\":{\"finalizers\":[\"example.com/machines\"]}}");
        ExternalResource.AwsEndpointService endpoint = new ExternalResource.AwsEndpointService();
        endpoint.start(new ObjectMetaBuilder()
                        .withNamespace(cluster.controlPlaneNamespace())
                        .withName("router")
                        .withFinalizers("example.com/endpoint")
                        .build())
                .put("networkLoadBalancerName", "a");
        client.resource(endpoint).create();
        var manager = client.apps()
                .deployments()
                .inNamespace(cluster.controlPlaneNamespace())
                .withName("cluster-api");
        manager.patch(MERGE, "{\"metadata\":{\"finalizers\":[\"hypershift.openshift.io/component-finalizer\"]}}");

        for (boolean paused : List.of(true, false, true)) {
            cluster.patchSpec("{\"pausedUntil\":\"" + paused + "\"}");
            eventually(() -> assertThat(machines.require().spec().path("paused").asBoolean())
                    .isEqualTo(paused));
        }
        client.resource(cluster.get()).delete();

        eventually(() -> assertThat(cluster.condition(ConditionTypes.DESTROYED).message())
                .contains("example.com/machines"));
        assertThat(machines.require().spec().path("paused").asBoolean()).isFalse();
        assertThat(cluster.controlPlane().require().getMetadata().getAnnotations())
                .as("Cluster API now deletes it, as the control plane of its Cluster")
                .containsEntry("hypershift.openshift.io/cleanup-cloud-resources", "true");
        assertThat(client.resource(endpoint).require().isMarkedForDeletion()).isFalse();
        machines.patch(MERGE, "{\"metadata\":{\"finalizers\":null}}");
        eventually(() -> assertThat(cluster.condition(ConditionTypes.DESTROYED).message())
                .contains("example.com/endpoint"));
        assertThat(cluster.controlPlane().require().isMarkedForDeletion()).isFalse();
        client.resource(endpoint).patch(MERGE, "{\"metadata\":{\"finalizers\":null}}");

        eventually(() -> assertThat(cluster.get()).isNull());
        eventually(() -> assertThat(Stream.concat(
                        client.rbac().clusterRoles().list().getItems().stream(),
                        client.rbac().clusterRoleBindings().list().getItems().stream()))
                .extracting(Metadata::key)
                .contains("hypershift-cluster-api")
                .noneMatch(name -> name.contains(cluster.controlPlaneNamespace())));
    }

    private static void assertSame(ClusterHandle cluster, List<ObjectNode> observed) {
        List<String> theirs = Observed.facts(observed);
        List<String> ours = Observed.facts(objects(cluster)
                .map(object -> JSON.convertValue(object, ObjectNode.class))
                .toList());
        assertThat(Stream.concat(
                        theirs.stream().filter(fact -> !ours.contains(fact)).map(fact -> "theirs: " + fact),
                        ours.stream().filter(fact -> !theirs.contains(fact)).map(fact -> "ours: " + fact)))
                .isEmpty();
        assertThat(ours).hasSizeGreaterThan(500);
    }

    /** Creates a recorded input, with values for those that the record leaves out. */
    private static void give(ObjectNode object) {
        String time = Instant.EPOCH.toString();
        if (object.get("kind").asText().equals("Secret")) {
            Map<String, String> values = Map.of(
                    Names.PULL_SECRET_KEY,
                    Registry.shared().pullSecret(),
                    "service-account.pub",
                    Pem.write(Registry.shared().authority().key().getPublic()));
            object.remove("data")
                    .fieldNames()
                    .forEachRemaining(key ->
                            object.withObject("/stringData").put(key, values.getOrDefault(key, "0123456789abcdef")));
        }
        JsonNode status = object.remove("status");
        var resource = client.resource(JSON.convertValue(object, GenericKubernetesResource.class));
        if (object.get("kind").asText().equals("HostedControlPlane")) {
            status.path("conditions").forEach(condition -> ((ObjectNode) condition).put("lastTransitionTime", time));
            status.at("/versionStatus/history")
                    .forEach(update ->
                            ((ObjectNode) update).put("startedTime", time).put("completionTime", time));
            resource.subresource("status")
                    .patch(
                            PatchContext.of(PatchType.JSON),
                            "[{\"op\":\"add\",\"path\":\"/status\",\"value\":" + status + "}]");
        } else {
            // The cases were recorded one by one, and here share their node ports.
            object.findParents("nodePort").stream()
                    .filter(port -> port.get("nodePort").isInt())
                    .forEach(port -> client.services().inAnyNamespace().list().getItems().stream()
                            .filter(other -> other.getSpec().getPorts().stream()
                                    .anyMatch(used -> Objects.equals(
                                            used.getNodePort(),
                                            port.get("nodePort").asInt())))
                            .forEach(other -> client.resource(other).delete()));
            resource.forceConflicts().serverSideApply();
        }
    }

    /** But for the guest's kubeconfigs, which the payload's operator makes. */
    private static Stream<String> danglingReferences(ClusterHandle cluster) {
        String namespace = cluster.controlPlaneNamespace();
        List<String> ofThePayload = List.of(
                ": Secret service-network-admin-kubeconfig",
                ": Secret " + cluster.get().getSpec().infraID() + "-kubeconfig");
        return DanglingReferences.in(
                        client,
                        namespace,
                        client.resources(ExternalResource.SecretProviderClass.class)
                                .inNamespace(namespace)
                                .list()
                                .getItems())
                .stream()
                .filter(missing -> ofThePayload.stream().noneMatch(missing::endsWith));
    }

    private static Service ignitionService(ClusterHandle cluster) {
        return JSON.unmarshal("""
                apiVersion: v1
                kind: Service
                metadata: {namespace: %s, name: ignition-server-proxy}
                spec: {type: NodePort, ports: [{port: 443}]}
                """.formatted(cluster.controlPlaneNamespace()), Service.class);
    }

    private static List<AuditLog.Request> objectWrites(AuditLog audit) {
        return audit.writes(SERVICE).stream()
                .filter(write -> !write.resource().equals("events"))
                .toList();
    }

    private static List<String> names(ClusterHandle cluster) {
        return objects(cluster)
                .map(object -> object.getKind() + " " + object.getMetadata().getName())
                .toList();
    }

    private static Stream<HasMetadata> objects(ClusterHandle cluster) {
        return Stream.concat(PLATFORM_KINDS.stream(), OTHER_KINDS.stream())
                .<HasMetadata>flatMap(
                        kind -> client
                                .resources(kind)
                                .inAnyNamespace()
                                .withLabel(Metadata.CONTROLLER_LABEL)
                                .list()
                                .getItems()
                                .stream())
                .filter(object -> Metadata.annotation(object, Metadata.OWNER)
                        .equals(Optional.of(cluster.namespace() + "/" + cluster.name())));
    }
}
