package io.hostplane.guestconfig;

import static io.hostplane.guestconfig.Plane.json;
import static io.hostplane.guestconfig.RunningService.USER_AGENT;
import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import io.fabric8.kubernetes.api.model.rbac.ClusterRole;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBinding;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.Shards;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.BootstrapToken;
import io.hostplane.api.contract.Names;
import io.hostplane.api.contract.PoolNodes;
import io.hostplane.api.contract.PoolRecord;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.NodePoolSpec;
import io.hostplane.common.apply.Secrets;
import io.hostplane.guestconfig.node.Requests;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.remote.Session;
import io.hostplane.pki.Pki;
import io.hostplane.pki.Sha256;
import io.hostplane.support.spec.KonnectivityEndpoint;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.StallingProxy;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.core.io.ClassPathResource;

/** The service against a real guest, which each test's control plane has to itself. */
@ExtendWith(RunningService.Shared.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class KubernetesGuestTest {
    private static final String CONFIGURED = ConditionTypes.GUEST_CONFIGURED;
    private static final String DESTROYED = ConditionTypes.CLOUD_RESOURCES_DESTROYED;
    private static final String SYSTEM = "kube-system";
    private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);

    private final RunningService service;
    private final ApiServer server = ApiServer.start();
    private final KubernetesClient guest = server.client();
    private Plane plane;

    KubernetesGuestTest(RunningService service) {
        this.service = service;
    }

    @BeforeEach
    void create() {
        plane = service.newPlane().create(server, "{}").awaitConfigured();
    }

    @AfterEach
    void delete() {
        plane.close();
        guest.admissionRegistration().v1().validatingWebhookConfigurations().delete();
    }

    @AfterAll
    void stop() {
        server.close();
    }

    @Test
    void aGuestIsAsKubeadmLeavesIt() {
        assertThat(configMap("kube-public", "cluster-info").get("kubeconfig"))
                .contains(
                        "https://api.example.test:6443",
                        guest.getConfiguration().getCaCertData().substring(0, 40))
                .doesNotContain("token");
        assertThat(configMap(SYSTEM, "kubeadm-config").get("ClusterConfiguration"))
                .contains("kubeadm.k8s.io/v1beta4", "v1.34.3", "10.132.0.0/14", "registry.example/k8s");
        assertThat(configMap(SYSTEM, "kubelet-config").get("kubelet")).contains("10.96.0.10");
        assertThat(guest.services()
                        .inNamespace(SYSTEM)
                        .withName("kube-dns")
                        .require()
                        .getSpec()
                        .getClusterIP())
                .isEqualTo("10.96.0.10");
        assertThat(image(coreDns().require().getSpec().getTemplate()))
                .isEqualTo("registry.example/k8s/coredns/coredns:v1.12.1");
        assertThat(image(daemonSet("kube-proxy").require().getSpec().getTemplate()))
                .isEqualTo("registry.example/k8s/kube-proxy:v1.34.3");
        String token = "system:bootstrappers:kubeadm:default-node-token";
        eventually(() -> assertThat(List.of(
                        allows("system:anonymous", "none", "get", "", "configmaps", "kube-public", "cluster-info"),
                        allows("joining", token, "get", "", "configmaps", SYSTEM, "kubelet-config"),
                        allows(
                                "joining",
                                token,
                                "create",
                                "certificates.k8s.io",
                                "certificatesigningrequests/nodeclient",
                                null,
                                null),
                        allows(
                                "node",
                                "system:nodes",
                                "create",
                                "certificates.k8s.io",
                                "certificatesigningrequests/selfnodeclient",
                                null,
                                null),
                        allows("kube-apiserver-kubelet-client", "none", "create", "", "nodes/proxy", null, null)))
                .containsOnly(true));
        assertThat(allows("joining", token, "get", "", "secrets", SYSTEM, "konnectivity-agent"))
                .isFalse();
    }

    @Test
    void everyObjectComesBackAndTheAdminsFieldsStay() {
        List<HasMetadata> ours = ours();
        assertThat(ours).hasSize(28);
        ours.forEach(object -> guest.resource(object).delete());
        eventually(() -> assertThat(ours())
                .extracting(Metadata::describe)
                .isEqualTo(ours.stream().map(Metadata::describe).toList()));

        coreDns()
                .patch(
                        MERGE,
                        json(
                                "{metadata: {labels: {team: a}}, spec: {replicas: 5, template: {spec: {priorityClassName: null}}}}"));
        guest.configMaps()
                .inNamespace(SYSTEM)
                .withName("coredns")
                .patch(MERGE, json("{data: {Corefile: broken, mine: kept}}"));
        guest.rbac()
                .clusterRoles()
                .withName("system:coredns")
                .patch(MERGE, json("{metadata: {labels: null}, rules: []}"));
        // Its role cannot be changed back, so it has to be replaced.
        ClusterRoleBinding binding = guest.rbac()
                .clusterRoleBindings()
                .withName("kubeadm:node-proxier")
                .require();
        plane.patch("spec: {pausedUntil: 'true'}");
        plane.await(CONFIGURED, "Unknown", "spec.pausedUntil");
        guest.resource(binding).delete();
        guest.resource(binding.edit()
                        .editMetadata()
                        .withResourceVersion(null)
                        .withManagedFields(List.of())
                        .endMetadata()
                        .editRoleRef()
                        .withName("view")
                        .endRoleRef()
                        .build())
                .create();
        plane.patch("spec: {pausedUntil: null}");

        eventually(() -> {
            assertThat(coreDns().require().getSpec().getTemplate().getSpec().getPriorityClassName())
                    .isEqualTo("system-cluster-critical");
            assertThat(configMap(SYSTEM, "coredns").get("Corefile")).contains("kubernetes cluster.local");
            assertThat(guest.rbac()
                            .clusterRoles()
                            .withName("system:coredns")
                            .require()
                            .getRules())
                    .hasSize(2);
            assertThat(guest.resource(binding).require().getRoleRef().getName()).isEqualTo("system:node-proxier");
        });
        assertThat(coreDns().require().getSpec().getReplicas()).isEqualTo(5);
        assertThat(coreDns().require().getMetadata().getLabels()).containsEntry("team", "a");
        assertThat(configMap(SYSTEM, "coredns")).containsEntry("mine", "kept");
    }

    @Test
    void aRestartWritesNothingAndRestAsksNothing() {
        awaitGuestAtRest();
        List<AuditLog> sinceStop = new ArrayList<>();
        service.whileStopped(
                () -> sinceStop.addAll(List.of(server.audit(), service.server().audit())));
        AuditLog ofGuest = sinceStop.get(0);
        AuditLog ofManagement = sinceStop.get(1);
        eventually(() -> assertThat(ofGuest.requests(USER_AGENT))
                .anyMatch(request ->
                        request.verb().equals("get") && request.resource().equals("deployments")));
        // The controller of nodes opens its watches in its own time.
        eventually(() -> assertThat(ofGuest.requests(USER_AGENT))
                .filteredOn(request -> request.verb().equals("watch"))
                .extracting(AuditLog.Request::resource)
                .contains("nodes", "certificatesigningrequests"));
        awaitGuestAtRest();

        AuditLog atRest = server.audit();
        plane.annotate("example.test/brings", "a pass");
        throughout(Duration.ofSeconds(2), () -> assertOnlyProbesAndWatches(atRest));
        assertThat(ofGuest.writes(USER_AGENT)).isEmpty();
        assertThat(ofManagement.writes(USER_AGENT)).isEmpty();
        assertThat(ofManagement.forbidden(USER_AGENT)).isEmpty();
    }

    private void awaitGuestAtRest() {
        eventually(() -> {
            AuditLog lately = server.audit();
            throughout(Duration.ofSeconds(1), () -> assertOnlyProbesAndWatches(lately));
        });
    }

    private static void assertOnlyProbesAndWatches(AuditLog audit) {
        assertThat(audit.requests(USER_AGENT))
                .allMatch(request ->
                        request.resource().isEmpty() || request.verb().equals("watch"));
    }

    @Test
    void addonsCanBeSwitchedOffAndTheAdminsOwnAreLeftAlone() {
        plane.annotate(GuestOptions.KUBE_PROXY, " False ");
        plane.annotate(GuestOptions.CORE_DNS, "no");
        plane.await(CONFIGURED, "False", "[coredns] The annotation hostplane.io/coredns is 'no'");
        eventually(() -> assertThat(daemonSet("kube-proxy").get()).isNull());
        assertThat(coreDns().get()).isNotNull();

        plane.annotate(GuestOptions.CORE_DNS, "false");
        plane.awaitConfigured();
        assertThat(ours()).hasSize(16);

        ConfigMap own = guest.resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withNamespace(SYSTEM)
                        .withName("coredns")
                        .endMetadata()
                        .addToData("Corefile", "mine")
                        .build())
                .create();
        plane.annotate(GuestOptions.CORE_DNS, null);
        plane.await(CONFIGURED, "False", "ConfigMap kube-system/coredns that Hostplane did not make");
        assertThat(configMap(SYSTEM, "coredns")).containsEntry("Corefile", "mine");
        guest.resource(own).delete();
        plane.awaitConfigured();
    }

    @Test
    void theAgentFollowsTheTunnelAndImagesFollowTheRelease() {
        plane.put(
                Secrets.of(plane.namespace(), Names.KONNECTIVITY_AGENT, Map.of("tls.crt", "first", "tls.key", "key")));
        plane.putConfigMap(
                KonnectivityEndpoint.CONFIG_MAP,
                Map.of("formatVersion", "1", "host", "fd00::1", "port", "30091", "ca.crt", "authority"));
        eventually(() -> assertThat(agent().getSpec().getContainers().get(0).getArgs())
                .contains("--proxy-server-host=fd00::1", "--proxy-server-port=30091"));
        assertThat(image(agent())).isEqualTo("registry.example/k8s/kas-network-proxy/proxy-agent:v0.34.0");
        Map<String, String> before = agent().getMetadata().getAnnotations();
        plane.put(Secrets.of(
                plane.namespace(), Names.KONNECTIVITY_AGENT, Map.of("tls.crt", "renewed", "tls.key", "key")));
        eventually(() -> assertThat(agent().getMetadata().getAnnotations()).isNotEqualTo(before));

        String next = "registry.example/k8s/kube-apiserver:v1.35.0";
        plane.patchStatus("releaseImage: " + Plane.RELEASE);
        plane.patch("spec: {releaseImage: '%s'}".formatted(next));
        plane.await(CONFIGURED, "Unknown", "has moved from", next);
        assertThat(image(daemonSet("kube-proxy").require().getSpec().getTemplate()))
                .endsWith("v1.34.3");
        plane.patchStatus("releaseImage: " + next);
        plane.awaitConfigured();
        assertThat(image(daemonSet("kube-proxy").require().getSpec().getTemplate()))
                .endsWith("v1.35.0");
        assertThat(image(agent())).endsWith("v0.35.0");

        plane.annotate(GuestOptions.KONNECTIVITY_AGENT, "false");
        eventually(() -> assertThat(daemonSet("konnectivity-agent").get()).isNull());
        plane.annotate(GuestOptions.KONNECTIVITY_AGENT, null);
        eventually(this::agent);

        plane.management()
                .configMaps()
                .inNamespace(plane.namespace())
                .withName(KonnectivityEndpoint.CONFIG_MAP)
                .delete();
        eventually(() -> assertThat(ours())
                .noneMatch(object -> object.getMetadata().getName().equals("konnectivity-agent")));
    }

    @Test
    void aPoolsTokenOpensTheGuestAndOutlivesItsSuccessorsArrival() {
        ConfigMap pool = plane.put(new PoolRecord("a.b", "hash", Map.of(), List.of()).toConfigMap(plane.namespace()));
        BootstrapToken first = awaitToken("a.b");
        assertThat(first.server()).isEqualTo("https://api.example.test:6443");
        assertThat(first.expires()).isBefore(Instant.now().plus(Duration.ofHours(2)));

        plane.patch("spec: {pausedUntil: 'true'}");
        plane.await(CONFIGURED, "Unknown");
        // Under a pause too, or no machine could boot after an hour.
        BootstrapToken aged = new BootstrapToken(
                "a.b",
                first.token(),
                Instant.now()
                        .plus(Duration.ofHours(1))
                        .plusSeconds(2)
                        .truncatedTo(ChronoUnit.SECONDS)
                        .toString(),
                first.server(),
                first.authority());
        eventually(() -> {
            if (awaitToken("a.b").equals(first)) {
                plane.put(aged.toSecret(plane.namespace()));
            }
            assertThat(awaitToken("a.b").token()).isNotEqualTo(first.token());
        });
        BootstrapToken second = awaitToken("a.b");
        plane.patch("spec: {pausedUntil: null}");
        plane.awaitConfigured();
        assertThat(guest.resource(first.toGuestSecret()).get()).isNotNull();

        plane.management().resource(pool).delete();
        eventually(() -> assertThat(Stream.of(first, second)
                        .map(token -> guest.resource(token.toGuestSecret()).get()))
                .containsOnlyNulls());
    }

    @Test
    void aNewAuthorityBringsANewTokenAndADroppedOneDoesNot() {
        ConfigMap pool = plane.put(new PoolRecord("ca", "hash", Map.of(), List.of()).toConfigMap(plane.namespace()));
        BootstrapToken first = awaitToken("ca");
        String both = Pki.withDefaults(Clock.systemUTC()).newAuthority("next").certificatePem() + first.authority();
        String kubeconfig = Plane.kubeconfigOf(server.kubeconfig());

        plane.setKubeconfig(kubeconfig.replaceFirst(
                "certificate-authority-data: .*",
                "certificate-authority-data: " + Base64.getEncoder().encodeToString(both.getBytes(UTF_8))));
        eventually(() -> assertThat(awaitToken("ca").authority()).isEqualTo(both));
        String second = awaitToken("ca").token();
        assertThat(second).isNotEqualTo(first.token());
        assertThat(guest.resource(first.toGuestSecret()).get()).isNotNull();

        plane.setKubeconfig(kubeconfig);
        eventually(() -> assertThat(awaitToken("ca").authority()).isEqualTo(first.authority()));
        assertThat(awaitToken("ca").token()).isEqualTo(second);
        plane.management().resource(pool).delete();
    }

    @Test
    void aNodeGetsItsPoolsLabelsAndItsOwnServingCertificate() {
        NodePoolSpec.Taint taint = new NodePoolSpec.Taint("gpu", "yes", "NoSchedule");
        plane.put(new PoolRecord(
                        "pool", "hash", Map.of("node-role.kubernetes.io/worker", "", "team", "a"), List.of(taint))
                .toConfigMap(plane.namespace()));
        plane.put(new PoolRecord("other", "hash", Map.of("secret", "yes"), List.of()).toConfigMap(plane.namespace()));
        String request =
                "{apiVersion: certificates.k8s.io/v1, kind: CertificateSigningRequest, metadata: {name: %s}, spec: {signerName: kubernetes.io/%s, usages: [digital signature, %s auth], request: %s}}";
        String subject = "O=system:nodes,CN=system:node:worker";
        try (KubernetesClient joining = clientWith(config -> config.withImpersonateUsername("system:bootstrap:abcdef")
                        .withImpersonateGroups(Secrets.text(awaitToken("pool").toGuestSecret(), "auth-extra-groups")
                                .orElseThrow()
                                .split(",", -1)));
                KubernetesClient kubelet = clientWith(config -> config.withImpersonateUsername("system:node:worker")
                        .withImpersonateGroups("system:nodes", "system:masters"))) {
            HasMetadata join = joining.resource(json(
                            request.formatted("join", "kube-apiserver-client-kubelet", "client", Requests.of(subject))))
                    .create();
            guest.certificates()
                    .v1()
                    .certificateSigningRequests()
                    .withName(join.getMetadata().getName())
                    .approve();
            kubelet.resource(json(request.formatted(
                            "own", "kubelet-serving", "server", Requests.of(subject, "worker", "192.0.2.1"))))
                    .create();
            kubelet.resource(json(request.formatted(
                            "greedy", "kubelet-serving", "server", Requests.of(subject, "10.96.7.7"))))
                    .create();
        }
        Resource<Node> node = guest.nodes().withName("worker");
        apply(
                "{apiVersion: v1, kind: Node, metadata: {name: worker, labels: {mine: kept}}, spec: {taints: [{key: mine, effect: NoSchedule}]}, status: {addresses: [{type: Hostname, address: worker}, {type: InternalIP, address: 192.0.2.1}, {type: ExternalIP, address: 10.96.7.7}], nodeInfo: {kubeletVersion: v1.34.3}, conditions: [{type: Ready, status: 'True'}]}}");
        apply("{apiVersion: v1, kind: Node, metadata: {name: stray}, status: {nodeInfo: {kubeletVersion: v1.35.0}}}");
        var requests = guest.certificates().v1().certificateSigningRequests();
        eventually(() -> {
            assertThat(node.require().getMetadata().getLabels())
                    .containsEntry(BootNames.NODE_POOL, "pool")
                    .containsEntry("team", "a")
                    .containsKey("node-role.kubernetes.io/worker");
            assertThat(node.require().getSpec().getTaints()).extracting("key").contains("mine", "gpu");
            assertThat(requests.withName("own").require().getStatus().getConditions())
                    .extracting("type")
                    .containsExactly("Approved");
            assertThat(requests.withName("greedy")
                            .require()
                            .getMetadata()
                            .getAnnotations()
                            .get("hostplane.io/not-approved"))
                    .contains("10.96.7.7 is the API server's, or a Service's");
            assertThat(PoolNodes.read(plane.management()
                                    .configMaps()
                                    .inNamespace(plane.namespace())
                                    .withName(PoolNodes.CONFIG_MAP)
                                    .require())
                            .pools())
                    .isEqualTo(Map.of(
                            "pool",
                            List.of(new PoolNodes.Count("v1.34.3", 1, 0)),
                            PoolNodes.NO_POOL,
                            List.of(new PoolNodes.Count("v1.35.0", 0, 1))));
            assertThat(plane.get().status().nodeCount()).isEqualTo(2);
        });
        guest.nodes().withName("stray").delete();
        assertThat(requests.withName("greedy").require().getStatus().getConditions())
                .isEmpty();
        requests.delete();

        plane.put(new PoolRecord("pool", "hash", Map.of("zone", "b"), List.of()).toConfigMap(plane.namespace()));
        eventually(() -> assertThat(node.require().getMetadata().getLabels())
                .containsKeys("zone", "mine")
                .doesNotContainKey("team"));
        assertThat(node.require().getSpec().getTaints())
                .extracting("key")
                .contains("mine")
                .doesNotContain("gpu");

        // All that a kubelet may write.
        node.patch(
                MERGE,
                json("metadata: {labels: {%s: other}, annotations: {hostplane.io/from-pool: 'mine,mine=:NoSchedule'}}"
                        .formatted(BootNames.NODE_POOL)));
        eventually(
                () -> assertThat(node.require().getMetadata().getLabels()).containsEntry(BootNames.NODE_POOL, "pool"));
        assertThat(node.require().getMetadata().getLabels()).containsKey("mine").doesNotContainKey("secret");
        assertThat(node.require().getSpec().getTaints()).extracting("key").contains("mine");
        node.delete();
    }

    @Test
    void theUsersManifestsAreKeptAndASlipLosesNothing() {
        String widget =
                "{apiVersion: example.test/v1, kind: Widget, metadata: {namespace: cni, name: w}, spec: {size: 1}}";
        plane.putConfigMap("cni", Map.of("a.yaml", widget, "twin.yaml", widget, "b.yaml", """
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.test}
spec:
  group: example.test
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
---
{apiVersion: v1, kind: Secret, metadata: {name: key}, stringData: {text: "ünï"}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: kube-system, name: kube-proxy}, data: {config.conf: mine}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: cni}}
"""));
        plane.annotate(GuestOptions.MANIFESTS, " cni, ");
        var made = guest.genericKubernetesResources(new ResourceDefinitionContext.Builder()
                        .withGroup("example.test")
                        .withVersion("v1")
                        .withPlural("widgets")
                        .withNamespaced(true)
                        .build())
                .inNamespace("cni")
                .withName("w");
        var secret = guest.secrets().inNamespace("default").withName("key");
        eventually(made::require);
        plane.awaitConfigured();
        assertThat(Secrets.text(secret.require(), "text")).contains("ünï");
        assertThat(configMap(SYSTEM, "kube-proxy")).containsOnly(Map.entry("config.conf", "mine"));
        made.patch(MERGE, json("spec: {size: 2}"));
        eventually(() -> assertThat(made.require().<Integer>get("spec", "size")).isEqualTo(1));

        plane.putConfigMap("cni", Map.of("a.yaml", widget, "b.yaml", "kind: Secret\nmetadata: [\n"));
        plane.await(CONFIGURED, "False", "[guest-manifests]", "'b.yaml' of ConfigMap cni", "line 3");
        coreDns().delete();
        eventually(coreDns()::require);
        assertThat(secret.get()).isNotNull();
        assertThat(configMap(SYSTEM, "kube-proxy")).containsEntry("config.conf", "mine");

        plane.annotate(GuestOptions.MANIFESTS, null);
        plane.awaitConfigured();
        assertThat(Stream.of(made.get(), secret.get())).containsOnlyNulls();
        assertThat(configMap(SYSTEM, "kube-proxy").get("config.conf")).contains("KubeProxyConfiguration");
        assertThat(guest.namespaces().withName("cni").require().isMarkedForDeletion())
                .isFalse();
        assertThat(guest.apiextensions()
                        .v1()
                        .customResourceDefinitions()
                        .withName("widgets.example.test")
                        .get())
                .isNotNull();
    }

    @Test
    @Lengthy
    void anAddonsControllersKeepTheirFieldsAndOtherDriftIsRepaired() throws IOException {
        String real = authority("real");
        String addon = new ClassPathResource("addon.yaml", getClass())
                .getContentAsString(UTF_8)
                .replace("PLACEHOLDER", authority("placeholder"));
        plane.putConfigMap("addon", Map.of("addon.yaml", addon));
        plane.annotate(GuestOptions.MANIFESTS, "addon");
        String webhooks = "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/addon";
        String definition = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/peers.addon.test";
        String api = "/apis/apiregistration.k8s.io/v1/apiservices/v1.metrics.addon.test";
        String secret = "/api/v1/namespaces/addon/secrets/certificate";
        String settings = "/api/v1/namespaces/addon/configmaps/settings";
        String role = "/apis/rbac.authorization.k8s.io/v1/clusterroles/addon";
        String deployment = "/apis/apps/v1/namespaces/addon/deployments/controller";
        String peer = "/apis/addon.test/v1/peers/addon";
        awaitField(peer, "/spec/pools/0/cidr", "10.0.0.0/8");
        plane.awaitConfigured();

        // A bundle that no controller has written follows the manifest.
        plane.putConfigMap("addon", Map.of("addon.yaml", addon.replace("Cg==", "Cgo=")));
        awaitField(api, "/spec/caBundle", "Cgo=");

        List<Field> taken = List.of(
                new Field(webhooks, "/webhooks/0/clientConfig/caBundle", real),
                new Field(webhooks, "/webhooks/1/clientConfig/caBundle", real),
                new Field(webhooks, "/webhooks/1/failurePolicy", "Fail"),
                new Field(webhooks, "/webhooks/1/rules/0/scope", "Namespaced"),
                new Field(definition, "/spec/conversion/webhook/clientConfig/caBundle", real),
                new Field(api, "/spec/caBundle", real),
                new Field(secret, "/data/tls.crt", real));
        taken.forEach(field -> write("injector", field));
        write("autoscaler", new Field(deployment + "/scale", "/spec/replicas", 7));
        Runnable stillTaken = () -> {
            taken.forEach(field -> assertThat(read(field.object(), field.pointer()))
                    .as("%s %s", field.object(), field.pointer())
                    .isEqualTo(field.value()));
            assertThat(read(deployment, "/spec/replicas")).isEqualTo("7");
            assertThat(read(role, "/rules/0/resources/0")).isEqualTo("peers");
        };
        awaitField(role, "/rules/0/resources/0", "peers");

        // Each repair applies the whole object anew.
        List<Field> drift = new ArrayList<>(List.of(
                new Field(webhooks, "/webhooks/0/failurePolicy", "Ignore"),
                new Field(webhooks, "/webhooks/0/rules/0/scope", "Cluster"),
                new Field(secret, "/data/user", real),
                new Field(settings, "/data/mode", "other"),
                new Field(peer, "/spec/pools/0/cidr", "0.0.0.0/0")));
        Stream.of(definition, api, role, deployment)
                .forEach(object -> drift.add(new Field(object, "/metadata/labels/app", "other")));
        for (Field field : drift) {
            String wanted = read(field.object(), field.pointer());
            write("admin", field);
            awaitField(field.object(), field.pointer(), wanted);
        }
        stillTaken.run();

        plane.putConfigMap(
                "addon",
                Map.of("addon.yaml", addon.replace("labels: {app: addon}", "labels: {app: addon, release: next}")));
        Stream.of(webhooks, definition, api, secret, role, deployment, peer)
                .forEach(object -> awaitField(object, "/metadata/labels/release", "next"));
        write("operator", new Field(peer, "/spec/pools/0/blockSize", "26"));
        plane.awaitConfigured();
        assertThatResyncsWriteNothing();
        stillTaken.run();
        assertThat(read(peer, "/spec/pools/0/blockSize")).isEqualTo("26");

        write("kubectl", new Field(deployment + "/scale", "/spec/replicas", 3));
        awaitField(deployment, "/spec/replicas", "1");

        // An APIService that nobody serves would hold up other tests' namespaces.
        plane.annotate(GuestOptions.MANIFESTS, null);
        eventually(() -> assertThat(guest.raw(api)).isNull());
    }

    /** Of a service that has just started, and so knows nothing of the guest. */
    private void assertThatResyncsWriteNothing() {
        awaitGuestAtRest();
        List<AuditLog> sinceStop = new ArrayList<>();
        service.whileStopped(
                () -> sinceStop.addAll(List.of(server.audit(), service.server().audit())),
                "--hostplane.guests.resync-interval=1s");
        try {
            eventually(() -> assertThat(sinceStop.get(0).requests(USER_AGENT))
                    .anyMatch(request ->
                            request.verb().equals("get") && request.resource().equals("apiservices")));
            awaitGuestAtRest();
            AuditLog atRest = server.audit();
            long reconciliations = service.actuator().passes(Shards.GUEST_CONTROLLER);
            eventually(() -> assertThat(service.actuator().passes(Shards.GUEST_CONTROLLER))
                    .isGreaterThanOrEqualTo(reconciliations + 3));
            assertOnlyProbesAndWatches(atRest);
            sinceStop.forEach(audit -> assertThat(audit.writes(USER_AGENT)).isEmpty());
        } finally {
            // Frequent reconciliations would hide a missing watch from the other tests.
            service.whileStopped(() -> {}, "--hostplane.guests.resync-interval=10m");
        }
    }

    @Test
    void aJobRunsOnceForEachVersionOfItsManifest() {
        String manifest =
                """
                {apiVersion: batch/v1, kind: Job, metadata: {name: setup}, spec: {ttlSecondsAfterFinished: 0, template: {spec: POD}}}
                ---
                {apiVersion: v1, kind: Pod, metadata: {name: setup}, spec: POD}
                """.replace("POD", "{restartPolicy: Never, containers: [{name: c, image: i, args: [VERSION]}]}");
        Consumer<String> release =
                version -> plane.putConfigMap("setup", Map.of("a.yaml", manifest.replace("VERSION", version)));
        String job = "/apis/batch/v1/namespaces/default/jobs/setup";
        String pod = "/api/v1/namespaces/default/pods/setup";
        Consumer<String> awaitRunning = version -> {
            awaitField(job, "/spec/template/spec/containers/0/args/0", version);
            awaitField(pod, "/spec/containers/0/args/0", version);
            plane.awaitConfigured();
        };
        var receipt = guest.configMaps().inNamespace("default").withName("hostplane-job-setup");
        release.accept("first");
        plane.annotate(GuestOptions.MANIFESTS, "setup");
        awaitRunning.accept("first");
        // Stored in guests: another hash would run every Job again.
        eventually(() -> assertThat(receipt.require().getData())
                .isEqualTo(Map.of("formatVersion", "1", "manifestHash", "5a6775bafd2792b9c1ddc3e21cf7f1b2")));

        release.accept("{not: text}");
        plane.await(CONFIGURED, "False", "[guest-manifests] Job default/setup");
        assertThat(Stream.of(job, pod).map(guest::raw)).doesNotContainNull();
        release.accept("second");
        awaitRunning.accept("second");

        // They end and are cleaned away unseen, and the control plane is made again without its inventory.
        awaitGuestAtRest();
        service.whileStopped(() -> {
            plane.close();
            plane.management()
                    .configMaps()
                    .inNamespace(plane.namespace())
                    .withName("guest-inventory")
                    .delete();
            Stream.of(job, pod).forEach(path -> guest.raw(path + "?propagationPolicy=Background", "DELETE", null));
            plane.create(server, "metadata: {annotations: {%s: setup}}".formatted(GuestOptions.MANIFESTS));
        });
        plane.awaitConfigured();
        assertThat(Stream.of(job, pod).map(guest::raw)).containsOnlyNulls();

        receipt.delete();
        awaitField(job, "/spec/template/spec/containers/0/args/0", "second");
        release.accept("third");
        awaitRunning.accept("third");

        plane.annotate(GuestOptions.MANIFESTS, null);
        eventually(() -> assertThat(Stream.of(guest.raw(job), guest.raw(pod), receipt.get()))
                .containsOnlyNulls());
    }

    /** A value at a JSON pointer, in the object at a path of the guest's API. */
    private record Field(String object, String pointer, Object value) {}

    private void write(String manager, Field field) {
        eventually(() -> {
            ObjectNode live = tree(field.object());
            JsonFields.put(live, field.pointer(), field.value());
            assertThat(guest.raw(field.object() + "?fieldManager=" + manager, "PUT", live.toString()))
                    .isNotNull();
        });
    }

    private String read(String object, String pointer) {
        return tree(object).at(pointer).asText();
    }

    private ObjectNode tree(String object) {
        return guest.getKubernetesSerialization().unmarshal(guest.raw(object), ObjectNode.class);
    }

    private void awaitField(String object, String pointer, String value) {
        eventually(() ->
                assertThat(read(object, pointer)).as("%s %s", object, pointer).isEqualTo(value));
    }

    private static String authority(String name) {
        return Base64.getEncoder()
                .encodeToString(Pki.withDefaults(Clock.systemUTC())
                        .newAuthority(name)
                        .certificatePem()
                        .getBytes(UTF_8));
    }

    @Test
    void theFirstFormatOfTheInventoryIsReadAndOnlyOurOwnObjectsAreDeleted() {
        apply(
                "{apiVersion: v1, kind: ConfigMap, metadata: {namespace: default, name: old, labels: {hostplane.io/guest-object: 'true'}}}");
        apply("{apiVersion: v1, kind: ConfigMap, metadata: {namespace: default, name: taken-over}}");
        String entry = "{apiVersion: v1, kind: ConfigMap, namespace: default, name: %s}";
        putUntil(
                "guest-inventory",
                Map.of(
                        "formatVersion",
                        "1",
                        "inventory.json",
                        json("{kept: {gone: [%s, %s]}, deletedOnce: []}"
                                .formatted(entry.formatted("old"), entry.formatted("taken-over")))),
                () -> guest.configMaps().inNamespace("default").withName("old").get() == null);
        assertThat(guest.configMaps()
                        .inNamespace("default")
                        .withName("taken-over")
                        .get())
                .isNotNull();

        putUntil(
                "guest-inventory",
                Map.of("formatVersion", "2"),
                () -> plane.condition(CONFIGURED).message().contains("has format 2"));
    }

    @Test
    void webhooksThatPointAtTheControlPlaneAreRemoved() {
        String address = plane.put(service("etcd-client", "{}")).getSpec().getClusterIP();
        plane.put(service("open", "{hypershift.openshift.io/allow-guest-webhooks: ''}"));
        String qualified = "etcd-client." + plane.namespace();
        List<String> forbidden = List.of(
                "etcd-client",
                "ETCD-client:2379",
                qualified,
                qualified + ".svc.:1",
                qualified + ".svc.cluster.local",
                address + ":2379");
        List<String> harmless = List.of(
                "etcd-client.example.com", qualified + ".svc.example.com", "open:443", "example.com/etcd-client:2379");
        Stream.concat(forbidden.stream(), harmless.stream())
                .forEach(host ->
                        apply(webhook("Validating", "w" + Sha256.of(host).substring(0, 9), host, "[]")));
        apply(webhook("Mutating", "held", "etcd-client", "[example.test/hold]"));

        var admission = guest.admissionRegistration().v1();
        eventually(() -> {
            assertThat(admission.validatingWebhookConfigurations().list().getItems())
                    .extracting(it ->
                            it.getWebhooks().get(0).getClientConfig().getUrl().substring("https://".length()))
                    .containsExactlyInAnyOrderElementsOf(harmless);
            assertThat(admission
                            .mutatingWebhookConfigurations()
                            .withName("held")
                            .require()
                            .getWebhooks())
                    .isEmpty();
        });
        plane.put(service("open", "{}"));
        eventually(() -> assertThat(
                        admission.validatingWebhookConfigurations().list().getItems())
                .hasSize(3));

        // As JSON it is too long to be read, which must not hide it or the next.
        apply(webhook("Validating", "huge", "etcd-client/" + "<".repeat(800_000), "[]"));
        apply(webhook("Validating", "next", "etcd-client", "[]"));
        eventually(() -> assertThat(
                        admission.validatingWebhookConfigurations().list().getItems())
                .hasSize(3));

        plane.putConfigMap("hooks", Map.of("a.yaml", webhook("Validating", "mine", "etcd-client", "[]")));
        plane.annotate(GuestOptions.MANIFESTS, "hooks");
        plane.await(
                CONFIGURED,
                "False",
                "[guest-manifests] ValidatingWebhookConfiguration mine",
                "Service of the control plane");
    }

    @Test
    void guestsThatHangOrAreDownOrHugeDisturbNoOther() throws IOException {
        try (StallingProxy hanging = new StallingProxy(server);
                StallingProxy stalling = new StallingProxy(server);
                Plane hung = service.newPlane();
                Plane down = service.newPlane();
                Plane stalled = service.newPlane()) {
            stalled.create(Plane.kubeconfigOf(stalling.kubeconfig()), "{}").awaitConfigured();
            stalling.stallAll();
            hanging.stallAll();
            hung.create(Plane.kubeconfigOf(hanging.kubeconfig()), "{}");
            StallingProxy closed = new StallingProxy(server);
            closed.close();
            down.create(Plane.kubeconfigOf(closed.kubeconfig()), "{}");

            // Even with our label they are neither fetched nor kept. GuestsBenchmark has 50,000.
            AuditLog audit = server.audit();
            String crowd = server.newNamespace();
            IntStream.range(0, 50)
                    .forEach(i -> apply(
                            "{apiVersion: v1, kind: ConfigMap, metadata: {namespace: %s, name: c%d, labels: {hostplane.io/guest-object: 'true'}}}"
                                    .formatted(crowd, i)));
            coreDns().delete();
            eventually(coreDns()::require);
            assertThat(audit.requests(USER_AGENT))
                    .noneMatch(request -> request.namespace().equals(crowd)
                            || (request.verb().equals("list")
                                    && request.resource().equals("configmaps")));
            guest.namespaces().withName(crowd).delete();

            assertThat(down.await(CONFIGURED, "False", "takes no connection").reason())
                    .isEqualTo(Reasons.GUEST_UNREACHABLE);
            hung.await(CONFIGURED, "False", "does not answer in time");
            stalled.await(CONFIGURED, "False", "does not answer in time");
            plane.awaitConfigured();

            stalling.recover();
            down.setKubeconfig(Plane.kubeconfigOf(server.kubeconfig()));
            stalled.awaitConfigured();
            down.awaitConfigured();
        }
    }

    @Test
    void aKubeconfigThatReachesOutIsRefused() {
        String good = Plane.kubeconfigOf(server.kubeconfig());
        plane.setKubeconfig(good.replaceFirst("token: .*", "exec: {command: id}"));
        assertThat(plane.await(CONFIGURED, "False", "has 'exec'").reason()).isEqualTo(Reasons.INVALID_CONFIGURATION);
        plane.setKubeconfig(good.replaceFirst("token: .*", "tokenFile: token.txt"));
        plane.await(CONFIGURED, "False", "has 'tokenFile'");
        plane.setKubeconfig(good.replaceFirst("token: .*", "token: wrong"));
        plane.await(CONFIGURED, "False", "refuses the kubeconfig's credentials");
        plane.setKubeconfig(good);
        plane.awaitConfigured();
    }

    @Test
    void theCleanUpRemovesLoadBalancersAndVolumesAndSaysWhatRemains() {
        String namespace = server.newNamespace();
        String balancer =
                "{apiVersion: v1, kind: Service, metadata: {namespace: %s, name: %s, labels: %s}, spec: {type: LoadBalancer, ports: [{port: 80}]}}";
        HasMetadata web = apply(balancer.formatted(namespace, "web", "{}"));
        HasMetadata router = apply(balancer.formatted(
                namespace, "router", "{ingresscontroller.operator.openshift.io/owning-ingresscontroller: default}"));
        String volume =
                "{apiVersion: v1, kind: PersistentVolume, metadata: {name: %s}, spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], csi: {driver: d, volumeHandle: h}, persistentVolumeReclaimPolicy: %s, claimRef: {namespace: n, name: c, uid: u}}}";
        HasMetadata retained = apply(volume.formatted("retained", "Retain"));
        HasMetadata disk = apply(volume.formatted("disk", "Delete"));
        HasMetadata claim = apply(
                "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {namespace: %s, name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}"
                        .formatted(namespace));
        String pod =
                "{apiVersion: v1, kind: Pod, metadata: {namespace: %s, name: %s, finalizers: %s}, spec: {nodeName: gone, containers: [{name: c, image: i}], volumes: %s}}";
        String mounting = "[{name: v, persistentVolumeClaim: {claimName: data}}]";
        eventually(() -> apply(pod.formatted(namespace, "bystander", "[]", "[]")));
        HasMetadata terminating = apply(pod.formatted(namespace, "terminating", "[]", mounting));
        HasMetadata stuck = apply(pod.formatted(namespace, "stuck", "[example.test/hold]", mounting));
        guest.resource(terminating).delete();

        plane.annotate(GuestOptions.CLEAN_UP_REQUESTED, Instant.now().toString());
        eventually(() -> assertThat(
                        Stream.of(web, terminating).map(it -> guest.resource(it).get()))
                .containsOnlyNulls());
        Condition remaining = plane.await(
                DESTROYED,
                "False",
                "loadbalancers (Service %s/router)".formatted(namespace),
                "PersistentVolume disk",
                "/stuck held by example.test/hold");
        assertThat(remaining.reason()).isEqualTo(Reasons.REMAINING_CLOUD_RESOURCES);
        assertThat(remaining.message()).doesNotContain("retained", "bystander");
        assertThat(guest.resource(claim).require().isMarkedForDeletion()).isTrue();
        eventually(() -> assertThatThrownBy(() -> guest.resource(service("new", "{}"))
                        .inNamespace(namespace)
                        .dryRun()
                        .create())
                .hasMessageContaining("block-resources"));

        // What the guest's own controllers would do.
        Stream.of(router, disk, claim, stuck).forEach(object -> {
            guest.resource(object).delete();
            Optional.ofNullable(guest.resource(object).get())
                    .ifPresent(held -> guest.resource(held).patch(MERGE, json("metadata: {finalizers: null}")));
        });
        plane.await(DESTROYED, "True");
        assertThat(guest.resource(retained).require().isMarkedForDeletion()).isFalse();
        assertThat(guest.pods()
                        .inNamespace(namespace)
                        .withName("bystander")
                        .require()
                        .isMarkedForDeletion())
                .isFalse();

        // Called off under a pause, which must not leave the guest unable to create pods.
        plane.patch("{metadata: {annotations: {%s: null}}, spec: {pausedUntil: 'true'}}"
                .formatted(GuestOptions.CLEAN_UP_REQUESTED));
        eventually(() -> assertThat(guest.admissionRegistration()
                        .v1()
                        .validatingWebhookConfigurations()
                        .list()
                        .getItems())
                .isEmpty());
        plane.await(CONFIGURED, "Unknown", "spec.pausedUntil");
        assertThat(plane.management()
                        .configMaps()
                        .inNamespace(plane.namespace())
                        .withName("guest-cleanup")
                        .get())
                .isNull();
    }

    @Test
    void aCleanUpThatCannotBlockCreationsIsRetriedUntilItsTimeIsUp() {
        // Webhook configurations pass no admission, so it is a finalizer that keeps the blocker from being written.
        HasMetadata squatter =
                apply(webhook("Validating", "hosted-cluster-resource-cleanup", "example.test", "[example.test/hold]"));
        guest.resource(squatter).delete();
        HasMetadata balancer = apply(
                "{apiVersion: v1, kind: Service, metadata: {namespace: default, name: held, finalizers: [example.test/hold]}, spec: {type: LoadBalancer, ports: [{port: 80}]}}");
        plane.annotate(GuestOptions.CLEAN_UP_REQUESTED, Instant.now().toString());
        assertThat(plane.await(DESTROYED, "False", "[creation-blocker]").reason())
                .isEqualTo(Reasons.ERROR_OCCURRED);

        guest.resource(squatter).patch(MERGE, json("metadata: {finalizers: null}"));
        plane.await(DESTROYED, "False", "Remaining: loadbalancers");
        putUntil(
                "guest-cleanup",
                Map.of(
                        "formatVersion",
                        "1",
                        "since",
                        Instant.now().minus(Duration.ofMinutes(30)).toString()),
                () -> plane.condition(DESTROYED).message().contains("given up"));
        assertThat(plane.await(DESTROYED, "False", "not finished within 30 min", "Service default/held")
                        .reason())
                .isEqualTo(Reasons.CLEANUP_TIMED_OUT);
        guest.resource(balancer).patch(MERGE, json("metadata: {finalizers: null}"));
    }

    @Test
    void aRefusedDeletionHoldsUpNoOther() {
        String balancer =
                "{apiVersion: v1, kind: Service, metadata: {namespace: default, name: %s}, spec: {type: LoadBalancer, ports: [{port: 80}]}}";
        HasMetadata guarded = apply(balancer.formatted("a-guarded"));
        HasMetadata free = apply(balancer.formatted("b-free"));
        apply(
                "{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: guard}, spec: {matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [DELETE], resources: [services], resourceNames: [a-guarded]}]}, validations: [{expression: 'false', message: it is guarded}]}}");
        HasMetadata binding = apply(
                "{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: guard}, spec: {policyName: guard, validationActions: [Deny]}}");
        eventually(
                () -> assertThatThrownBy(() -> guest.resource(guarded).dryRun().delete())
                        .hasMessageContaining("it is guarded"));

        plane.annotate(GuestOptions.CLEAN_UP_REQUESTED, Instant.now().toString());

        plane.await(DESTROYED, "False", "it is guarded", "Service default/a-guarded");
        eventually(() -> assertThat(guest.resource(free).get()).isNull());
        guest.resource(binding).delete();
        plane.await(DESTROYED, "True");
    }

    @Test
    void aGuestThatFallsSilentEndsItsCleanUpAndIsSaidToLeak() throws IOException {
        HasMetadata balancer = apply(
                "{apiVersion: v1, kind: Service, metadata: {namespace: default, name: leaks, finalizers: [example.test/hold]}, spec: {type: LoadBalancer, ports: [{port: 80}]}}");
        try (StallingProxy proxy = new StallingProxy(server)) {
            plane.setKubeconfig(Plane.kubeconfigOf(proxy.kubeconfig()));
            plane.annotate(GuestOptions.CLEAN_UP_REQUESTED, Instant.now().toString());
            plane.await(DESTROYED, "False", "Service default/leaks");
        }
        plane.await(DESTROYED, "False", "The clean-up waits for it until");

        service.whileStopped(() -> plane.management()
                .configMaps()
                .inNamespace(plane.namespace())
                .withName("guest-cleanup")
                .patch(
                        MERGE,
                        json("data: {silentSince: '%s'}".formatted(Instant.now().minus(Duration.ofMinutes(5))))));
        assertThat(plane.await(DESTROYED, "False", "no answer for 5 min", "may have leaked", "Service default/leaks")
                        .reason())
                .isEqualTo(Reasons.CLEANUP_SKIPPED);
        eventually(() -> assertThat(plane.management()
                        .v1()
                        .events()
                        .inNamespace(plane.namespace())
                        .list()
                        .getItems())
                .anyMatch(event ->
                        event.getType().equals("Warning") && event.getMessage().contains("may have leaked")));
        guest.resource(balancer).patch(MERGE, json("metadata: {finalizers: null}"));
    }

    /** Writes one of the service's own ConfigMaps until that has its effect, since a reconciliation that is under way overwrites it. */
    private void putUntil(String name, Map<String, String> data, BooleanSupplier effect) {
        eventually(() -> {
            plane.putConfigMap(name, data);
            assertThat(effect.getAsBoolean()).as("The effect of %s", data).isTrue();
        });
    }

    /** Once the guest has it. */
    private BootstrapToken awaitToken(String pool) {
        Supplier<BootstrapToken> stored = () -> BootstrapToken.read(plane.management()
                .secrets()
                .inNamespace(plane.namespace())
                .withName(BootstrapToken.secret(pool))
                .require());
        eventually(() -> guest.resource(stored.get().toGuestSecret()).require());
        return stored.get();
    }

    private KubernetesClient clientWith(UnaryOperator<ConfigBuilder> change) {
        return new KubernetesClientBuilder()
                .withConfig(change.apply(new ConfigBuilder(guest.getConfiguration()))
                        .build())
                .build();
    }

    private List<HasMetadata> ours() {
        return Stream.<Class<? extends HasMetadata>>of(
                        ConfigMap.class,
                        Secret.class,
                        ServiceAccount.class,
                        Service.class,
                        Deployment.class,
                        DaemonSet.class,
                        Role.class,
                        RoleBinding.class,
                        ClusterRole.class,
                        ClusterRoleBinding.class)
                .<HasMetadata>flatMap(kind ->
                        guest.resources(kind).inAnyNamespace().withLabel(Session.LABEL).list().getItems().stream())
                .filter(object -> object.getMetadata().getAnnotations().containsKey(Metadata.APPLIED_HASH))
                // Other tests' pools leave these.
                .filter(object -> !object.getMetadata().getName().startsWith("bootstrap-token-"))
                .toList();
    }

    private HasMetadata apply(String yaml) {
        return guest.resource(json(yaml)).create();
    }

    private Service service(String name, String labels) {
        return guest.getKubernetesSerialization()
                .unmarshal(
                        json(
                                "{apiVersion: v1, kind: Service, metadata: {name: %s, labels: %s}, spec: {ports: [{port: 443}]}}"
                                        .formatted(name, labels)),
                        Service.class);
    }

    /** It has no rules, so it is never called. */
    private static String webhook(String sort, String name, String host, String finalizers) {
        return "{apiVersion: admissionregistration.k8s.io/v1, kind: %sWebhookConfiguration, metadata: {name: %s, finalizers: %s}, webhooks: [{name: a.example.test, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: 'https://%s'}}]}"
                .formatted(sort, name, finalizers, host);
    }

    private boolean allows(
            String user, String group, String verb, String apiGroup, String resource, String namespace, String name) {
        String[] parts = resource.split("/", -1);
        return guest.authorization()
                .v1()
                .subjectAccessReview()
                .create(new SubjectAccessReviewBuilder()
                        .withNewSpec()
                        .withUser(user)
                        .withGroups(group)
                        .withNewResourceAttributes()
                        .withVerb(verb)
                        .withGroup(apiGroup)
                        .withResource(parts[0])
                        .withSubresource(parts.length > 1 ? parts[1] : null)
                        .withNamespace(namespace)
                        .withName(name)
                        .endResourceAttributes()
                        .endSpec()
                        .build())
                .getStatus()
                .getAllowed();
    }

    private Map<String, String> configMap(String namespace, String name) {
        return guest.configMaps()
                .inNamespace(namespace)
                .withName(name)
                .require()
                .getData();
    }

    private Resource<Deployment> coreDns() {
        return guest.apps().deployments().inNamespace(SYSTEM).withName("coredns");
    }

    private Resource<DaemonSet> daemonSet(String name) {
        return guest.apps().daemonSets().inNamespace(SYSTEM).withName(name);
    }

    private PodTemplateSpec agent() {
        return daemonSet("konnectivity-agent").require().getSpec().getTemplate();
    }

    private static String image(PodTemplateSpec template) {
        return template.getSpec().getContainers().get(0).getImage();
    }
}
