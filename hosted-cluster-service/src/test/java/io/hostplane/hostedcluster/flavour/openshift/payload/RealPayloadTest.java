package io.hostplane.hostedcluster.flavour.openshift.payload;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.hostedcluster.RunningService;
import io.hostplane.hostedcluster.clusterapi.V1Beta1;
import io.hostplane.hostedcluster.platform.spi.MachineKinds;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.Programs;
import io.hostplane.testing.Registry;
import io.hostplane.testing.Workspace;
import io.hostplane.testing.pod.ClusterApiConverter;
import io.hostplane.testing.pod.DanglingReferences;
import io.hostplane.testing.pod.DeploymentProcess;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * OpenShift clusters under HyperShift's real control-plane-operator and the real Cluster API manager, with just what our Deployments
 * give them. {@link PayloadPods} reports for the other pods.
 */
@Lengthy
class RealPayloadTest {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final String OPERATOR = "control-plane-operator";
    private static final List<Case> CASES = Stream.of(
                    System.getProperty("hostplane.clusters", "none-4-20,agent-4-20,none-5-0,agent-5-0")
                            .split(","))
            .map(Case::new)
            .toList();
    private static final Duration REST = Duration.ofSeconds(Long.getLong("hostplane.rest", 120));

    /** What the operator looks up in a release, besides the usual ones. It reports missing ones in a random order, and so never rests. */
    private static final String FURTHER_COMPONENTS = """
            apiserver-network-proxy cloud-credential-operator cloud-network-config-controller cluster-authentication-operator
            cluster-config-api cluster-csi-snapshot-controller-operator cluster-dns-operator cluster-etcd-operator
            cluster-image-registry-operator cluster-ingress-operator cluster-network-operator cluster-node-tuning-operator
            cluster-policy-controller cluster-storage-operator cluster-version-operator container-networking-plugins coredns
            csi-snapshot-controller deployer docker-builder docker-registry egress-router-cni etcd haproxy-router-haproxy28
            haproxy-router-haproxy32 hyperkube kube-proxy kube-rbac-proxy kube-storage-version-migrator metallb-frr
            multus-admission-controller multus-cni multus-networkpolicy multus-route-override-cni multus-whereabouts-ipam-cni
            network-interface-bond-cni network-metrics-daemon networking-console-plugin oauth-apiserver oauth-server
            openshift-apiserver openshift-controller-manager operator-lifecycle-manager operator-registry ovn-kubernetes
            route-controller-manager tools
            """;

    /** A cluster's name, such as {@code agent-4-20}, gives its platform and its release. */
    private record Case(String name) {
        String platform() {
            return name.split("-", 2)[0];
        }

        String minorVersion() {
            return name.split("-", 2)[1].replace('-', '.');
        }

        /** This release's own build of a program. The newest has no suffix. */
        String program(String plainName) {
            return minorVersion().equals("5.0") ? plainName : plainName + "-" + minorVersion();
        }
    }

    @Group("monitoring.coreos.com")
    @Version("v1")
    static final class ServiceMonitor extends ExternalResource implements Namespaced {}

    @Group("monitoring.coreos.com")
    @Version("v1")
    static final class PrometheusRule extends ExternalResource implements Namespaced {}

    @Group("capi-provider.agent-install.openshift.io")
    @Version("v1beta1")
    static final class AgentMachine extends ExternalResource implements Namespaced {}

    private final List<DeploymentProcess> programs = new ArrayList<>();
    private ApiServer server;
    private KubernetesClient client;
    private ClusterApiConverter converter;
    private RunningService service;

    @BeforeEach
    void start() {
        Programs.require(ClusterApiConverter.PROGRAM);
        for (Case it : CASES) {
            Programs.require(it.program(OPERATOR));
            Programs.require(it.program(ClusterApiConverter.PROGRAM));
        }
        Workspace.upstream("crds");
        Registry.shared();
        server = ApiServer.start();
        client = server.client();
        server.install(
                "cluster-api",
                List.of(
                        ExternalResource.AgentCluster.class,
                        MachineKinds.AgentMachineTemplate.class,
                        AgentMachine.class));
        converter = ClusterApiConverter.start(server);
        server.install(
                "monitoring", List.of(ExternalResource.PodMonitor.class, ServiceMonitor.class, PrometheusRule.class));
        server.install(ExternalResource.ControlPlaneComponent.class, "hypershift");
        server.publishEndpoints();
        service = new RunningService(server, "--hostplane.openshift.cvo-metrics-access=true");
    }

    @AfterEach
    void stop() {
        programs.forEach(DeploymentProcess::close);
        if (service != null) {
            service.close();
        }
        if (converter != null) {
            converter.close();
        }
        if (server != null) {
            server.close();
        }
    }

    @Test
    void clustersBecomeAvailableRestAndGoWithoutATrace() {
        AuditLog wholeRun = server.audit();
        String namespace = service.newNamespace();
        List<ClusterHandle> clusters =
                CASES.stream().map(it -> create(namespace, it)).toList();
        clusters.forEach(this::runPrograms);

        eventually(() -> {
            clusters.forEach(cluster -> new PayloadPods(cluster).reportReady());
            clusters.forEach(this::assertAvailable);
        });
        clusters.forEach(cluster -> assertThat(DanglingReferences.in(client, cluster.controlPlaneNamespace()))
                .noneMatch(missing ->
                        missing.matches("(control-plane-operator|cluster-api|capi-provider):.*|.*-trusted-ca-bundle")));

        eventually(() -> {
            clusters.forEach(cluster -> new PayloadPods(cluster).reportReady());
            assertMachinesAreCounted();
            assertAtRestFor(Duration.ofSeconds(10));
        });
        assertAtRestFor(REST);
        programs.forEach(DeploymentProcess::assertRunning);

        clusters.forEach(cluster -> client.resource(cluster.get()).delete());
        eventually(() -> {
            clusters.forEach(cluster -> new PayloadPods(cluster).reportCleanedUp());
            assertThat(clusters).allSatisfy(cluster -> assertThat(cluster.get()).isNull());
        });
        eventually(() -> assertThat(whatOutlivesANamespace()).noneMatch(name -> name.contains(namespace + "-")));
        assertThat(refusals(wholeRun)).isEmpty();
    }

    /** But for those of programs whose namespace has been deleted, and which a kubelet would have stopped. */
    private static List<AuditLog.Request> refusals(AuditLog audit) {
        List<AuditLog.Request> refusals = new ArrayList<>();
        Set<String> deleted = new HashSet<>();
        for (AuditLog.Request request : audit.requests("")) {
            if (request.verb().equals("delete") && request.resource().equals("namespaces")) {
                deleted.add(request.name());
            } else if (request.code() == 403
                    && deleted.stream()
                            .noneMatch(name -> request.user().startsWith("system:serviceaccount:" + name + ":"))) {
                refusals.add(request);
            }
        }
        return refusals;
    }

    private static String pushRelease(String version) {
        Set<String> components = Stream.concat(
                        Registry.COMPONENTS.stream(), Stream.of(FURTHER_COMPONENTS.split("\\s+")))
                .collect(Collectors.toSet());
        return Registry.shared().pushRelease(version, Registry.TODAYS_LABELS, components);
    }

    private ClusterHandle create(String namespace, Case of) {
        String name = of.name();
        String platform = of.platform();
        String release = pushRelease(of.minorVersion() + ".50");
        ClusterHandle cluster = service.createOpenShift(namespace, name, """
                release: {image: '%s'}
                dns: {baseDomain: example.test}
                etcd: {managementType: Managed, managed: {storage: {type: PersistentVolume}}}
                """.formatted(release) + Specs.of(platform));
        // The operator would look for Red Hat's catalogs in their own registry.
        Stream.of("certified-operators", "community-operators", "redhat-operators", "redhat-marketplace")
                .forEach(catalog -> cluster.annotate(
                        "hypershift.openshift.io/%s-catalog-image".formatted(catalog),
                        Registry.shared().host() + "/catalog@sha256:" + "0".repeat(64)));
        ObjectNode pool = JSON.convertValue(Examples.pool(namespace, name, name), ObjectNode.class);
        pool.withObject("/spec/management").retain("upgradeType");
        Examples.merge(
                pool.withObject("/spec"),
                "{replicas: 1, release: {image: '%s'}, platform: {type: %s}}"
                        .formatted(release, platform.equals("agent") ? "Agent" : "None"));
        client.resource(pool.toString()).create();
        return cluster;
    }

    private void runPrograms(ClusterHandle cluster) {
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        Case of = new Case(cluster.name());
        int registry = URI.create("https://" + Registry.shared().host()).getPort();
        programs.add(DeploymentProcess.start(
                of.program(OPERATOR),
                server,
                cluster.controlPlaneNamespace(),
                OPERATOR,
                new DeploymentProcess.Ports(List.of(registry), List.of())));
        programs.add(DeploymentProcess.start(
                of.program(ClusterApiConverter.PROGRAM),
                server,
                cluster.controlPlaneNamespace(),
                MachineControllers.MANAGER,
                DeploymentProcess.Ports.NONE));
    }

    private void assertAvailable(ClusterHandle cluster) {
        assertThat(List.of(
                        ConditionTypes.AVAILABLE,
                        "ValidReleaseInfo",
                        ConditionTypes.RECONCILIATION_SUCCEEDED,
                        ConditionTypes.PAYLOAD_APIS_SERVED,
                        ConditionTypes.IGNITION_AVAILABLE))
                .as(cluster.name())
                .map(cluster::condition)
                .allMatch(Condition::holds);
        assertThat(cluster.kubeconfig())
                .contains(cluster.get().status().controlPlaneEndpoint().url());
        assertThat(client.resources(NodePool.class)
                        .inNamespace(cluster.namespace())
                        .withName(cluster.name())
                        .require()
                        .getStatus()
                        .conditions())
                .anyMatch(it -> it.type().equals(PoolConditions.VALID_MACHINE_CONFIG)
                        && it.status().equals("True"));
        assertThat(client.resources(AgentMachine.class)
                        .inNamespace(cluster.controlPlaneNamespace())
                        .list()
                        .getItems())
                .as("What Cluster API has made for the pool")
                .hasSize(cluster.name().startsWith("agent") ? 1 : 0);
    }

    /** Cluster API leaves a Machine out of this condition for its first 10 s, and then writes the MachineSet's status once more. */
    private void assertMachinesAreCounted() {
        assertThat(client.resources(V1Beta1.MachineSet.class)
                        .inAnyNamespace()
                        .list()
                        .getItems())
                .allSatisfy(set -> assertThat(set.status().at("/v1beta2/conditions"))
                        .filteredOn(it -> it.path("type").asText().equals("MachinesUpToDate"))
                        .singleElement()
                        .matches(it -> !it.path("reason").asText().equals("NoReplicas")));
    }

    /** The operator sends its status every minute, changed or not. So Hostplane must send nothing, and the others must change nothing. */
    private void assertAtRestFor(Duration period) {
        long version = Long.parseLong(
                client.configMaps().inNamespace("default").list().getMetadata().getResourceVersion());
        AuditLog audit = server.audit();
        throughout(period, () -> assertThat(audit.writes("hostplane-")).isEmpty());
        assertThat(audit.writes(""))
                .filteredOn(write -> write.code() < 300)
                .allMatch(write -> Set.of("patch", "update").contains(write.verb()) && versionOf(write) <= version);
    }

    private long versionOf(AuditLog.Request write) {
        return JSON.unmarshal(client.raw(write.path()), JsonNode.class)
                .at("/metadata/resourceVersion")
                .asLong();
    }

    private Stream<String> whatOutlivesANamespace() {
        return Stream.of(
                        client.namespaces().list(),
                        client.rbac().clusterRoles().list(),
                        client.rbac().clusterRoleBindings().list(),
                        client.rbac().roles().inAnyNamespace().list(),
                        client.rbac().roleBindings().inAnyNamespace().list())
                .<HasMetadata>flatMap(list -> list.getItems().stream())
                .map(Metadata::key);
    }
}
