package io.hostplane.hostedcluster.operate;

import static io.hostplane.hostedcluster.Installation.json;
import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.certificates.v1.CertificateSigningRequest;
import io.fabric8.kubernetes.api.model.certificates.v1.CertificateSigningRequestBuilder;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBinding;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.hostedcluster.Installation;
import io.hostplane.hostedcluster.clusterapi.CapiVersion;
import io.hostplane.hostedcluster.clusterapi.V1Beta1;
import io.hostplane.hostedcluster.platform.spi.PoolPlatform;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.local.management.LocalClients;
import io.hostplane.pki.CertificateRequest;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.IdentityProof;
import io.hostplane.pki.Kubeconfig;
import io.hostplane.pki.Pki;
import io.hostplane.testing.Actuator;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Waiting;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ActuatorTest {
    @RegisterExtension
    static final Installation installation = new Installation(
            "--management.endpoints.web.exposure.include=*", "--management.endpoint.heapdump.access=unrestricted");

    private final KubernetesClient client = installation.client();
    private final Actuator admin = installation.service().actuator();

    @Test
    void aCallerNeedsATokenAndSeesItsOwnNamespaceAlone() {
        ClusterHandle own = installation.cluster("own", "{}", "pullSecret: {name: absent}");
        String cluster = "/" + own.namespace() + "/own";
        String plan = request(own.get());
        Actuator tenant = tenantOf(own.namespace());
        Actuator stranger = tenantOf(installation.server().newNamespace());
        Function<Actuator, List<Integer>> codes = caller -> Stream.of(
                        caller.ask("/fleet"),
                        caller.ask("/controllers"),
                        caller.ask("/explain" + cluster),
                        caller.post("/plan", plan),
                        caller.post("/reconcile" + cluster, "{}"),
                        caller.ask("/loggers"))
                .map(HttpResponse::statusCode)
                .toList();

        eventually(() -> assertThat(codes.apply(tenant)).containsExactly(200, 200, 200, 200, 200, 403));
        assertThat(codes.apply(stranger)).containsExactly(200, 200, 403, 403, 403, 403);
        assertThat(codes.apply(admin.as(""))).containsOnly(401);
        assertThat(codes.apply(admin.as("guessed"))).containsOnly(401);
        assertThat(json(stranger.get("/fleet"))).isEqualTo(json("{total: 0, clusters: []}"));
        eventually(() -> assertThat(json(tenant.get("/fleet")).get("clusters"))
                .singleElement()
                .satisfies(row -> {
                    assertThat(row.get("phase").asText()).isEqualTo("Blocked");
                    assertThat(row.get("problem").asText()).contains("/absent, which spec.pullSecret names");
                }));
        assertThat(Stream.of("/health", "/info", "/prometheus", "/metrics"))
                .allMatch(path -> admin.as("").ask(path).statusCode() == 200);
        assertThat(Stream.of("/heapdump", "/env", "/configprops"))
                .allMatch(path -> admin.ask(path).statusCode() == 404);
        assertThat(admin.ask("/loggers").statusCode()).isEqualTo(200);
    }

    @Test
    void aCertificatesHolderHasItsOwnRightsByItsProof() {
        ClusterHandle own = installation.cluster("own", "{}", "pullSecret: {name: absent}");
        installation.create(Role.class, """
                metadata: {namespace: %s, name: team}
                rules: [{apiGroups: [hypershift.openshift.io], resources: [hostedclusters], verbs: [patch]}]
                """.formatted(own.namespace()));
        installation.create(RoleBinding.class, """
                metadata: {namespace: %s, name: team}
                roleRef: {kind: Role, name: team}
                subjects: [{kind: Group, name: team}]
                """.formatted(own.namespace()));
        installation.create(ClusterRoleBinding.class, """
                metadata: {name: callers}
                roleRef: {kind: ClusterRole, name: 'system:node-bootstrapper'}
                subjects: [{kind: User, name: alice}, {kind: User, name: bob}]
                """);
        String plan = request(own.get());
        Function<IdentityProof, Integer> code =
                proof -> admin.as(proof.token()).post("/plan", plan).statusCode();
        IdentityProof member = proofOf(Identity.client("alice", "team"), IdentityProof.SIGNER);

        eventually(() -> assertThat(code.apply(member)).isEqualTo(200));
        assertThat(code.apply(proofOf(Identity.client("bob"), IdentityProof.SIGNER)))
                .isEqualTo(403);
        assertThat(Stream.of(
                                proofOf(Identity.client("alice", "team"), "example.test/other"),
                                new IdentityProof("another", member.secret()),
                                new IdentityProof(member.uid(), IdentityProof.name(member.secret())))
                        .map(code))
                .containsOnly(401);
    }

    @Test
    void aBodyIsTakenUpToItsLimit() throws IOException {
        String wrong = "{\"manifests\": \"[\"}";
        URI plan = URI.create(admin.url() + "/plan");

        assertThat(admin.post("/plan", " ".repeat((4 << 20) - wrong.length()) + wrong)
                        .body())
                .contains("is not valid YAML");
        // The head alone, since a refusal that leaves input unread may be followed by a reset.
        try (Socket socket = new Socket(plan.getHost(), plan.getPort())) {
            socket.getOutputStream()
                    .write("POST %s HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n"
                            .formatted(plan.getPath(), admin.token(), (4 << 20) + 1)
                            .getBytes(UTF_8));
            socket.shutdownOutput();
            assertThat(socket.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 413");
        }
    }

    @Test
    void theFleetIsFilteredAndPaged() {
        String namespace = installation.service().newNamespace();
        Stream.of("a", "b", "c")
                .forEach(name -> client.resource(Examples.cluster(
                                namespace, name, name.equals("b") ? "pullSecret: {name: absent}" : "{}"))
                        .create());
        Function<String, JsonNode> page = query -> json(admin.get("/fleet?namespace=" + namespace + "&" + query));

        eventually(() -> assertThat(page.apply("phase=creating").findValuesAsText("name"))
                .containsExactly("a", "c"));
        JsonNode first = page.apply("limit=2");
        assertThat(first.findValuesAsText("name")).containsExactly("a", "b");
        assertThat(first.get("total").asInt()).isEqualTo(3);
        JsonNode second = page.apply("limit=2&after=" + first.get("next").asText());
        assertThat(second.findValuesAsText("name")).containsExactly("c");
        assertThat(second.has("next")).isFalse();
        assertThat(page.apply("limit=1000").get("clusters")).hasSize(3);
        assertThat(page.apply("limit=1001").get("message").asText()).contains("from 1 to 1000");
        assertThat(page.apply("phase=fine").get("message").asText()).contains("phase must be one of [Pending,");
    }

    @Test
    void aServiceThatIsNotThereIsTheCauseAndAPassCanBeAskedFor() {
        ClusterHandle lonely = installation.cluster("lonely", "{}", "{}");
        String cluster = "/" + lonely.namespace() + "/lonely";
        eventually(() -> assertThat(
                        json(admin.get("/explain" + cluster)).get("cause").asText())
                .startsWith("control-plane-service is not running"));
        long passes = admin.passes("hosted-cluster");

        assertThat(admin.post("/reconcile" + cluster, "{}").body())
                .contains("hosted-cluster: HostedCluster " + cluster.substring(1));

        eventually(() -> assertThat(admin.passes("hosted-cluster")).isGreaterThan(passes));
        assertThat(admin.get("/controllers"))
                .contains("\"leading\":true", "{\"name\":\"hosted-cluster\",\"state\":\"running\",\"queued\":");
    }

    @Test
    void aPlanCountsTheMachinesThatWouldBeReplacedAndWritesNothing() {
        installation
                .server()
                .install(
                        "cluster-api",
                        Stream.<List<? extends Class<? extends HasMetadata>>>of(
                                        CapiVersion.V1BETA1.poolKinds(),
                                        PoolPlatform.KUBERNETES_KINDS,
                                        List.of(
                                                V1Beta1.Machine.class,
                                                V1Beta1.Cluster.class,
                                                ExternalResource.KubevirtCluster.class))
                                .<Class<? extends HasMetadata>>flatMap(List::stream)
                                .toList());
        ClusterHandle cluster = installation.cluster("virtual", "{}", "platform: {type: KubeVirt}");
        eventually(() -> cluster.controlPlane().require());
        client.resource(new IgnitionEndpoint(
                                "127.0.0.1:1",
                                Pki.withDefaults(Clock.systemUTC())
                                        .newAuthority("ca")
                                        .certificatePem())
                        .toConfigMap(cluster.controlPlaneNamespace()))
                .create();
        NodePool pool = installation.pool(cluster, "vms", """
                replicas: 3
                management: {upgradeType: Replace}
                platform: {type: KubeVirt, kubevirt: {rootVolume: {persistent: {size: 8Gi}, diskImage: {containerDiskImage: "example.test/flatcar:1"}}}}
                """);
        eventually(() -> client.resources(V1Beta1.MachineDeployment.class)
                .inNamespace(cluster.controlPlaneNamespace())
                .withName("vms")
                .require());
        // The cluster's own pass answers the new pool with this object, its last write.
        eventually(() -> assertThat(client.resources(V1Beta1.Cluster.class)
                        .inNamespace(cluster.controlPlaneNamespace())
                        .list()
                        .getItems())
                .isNotEmpty());
        Instant start = Instant.now();
        AuditLog audit = installation.server().audit();
        Function<String, JsonNode> machines = patch -> {
            ObjectNode changed = (ObjectNode) installation.read(pool);
            Examples.merge(changed, patch);
            return json(admin.post("/plan", request(changed)).body()).get("machines");
        };
        String fates = "[{pool: %s/vms, count: %%d, fate: %%s}]".formatted(cluster.namespace());

        eventually(
                () -> assertThat(machines.apply("spec: {release: {image: 'registry.k8s.io/kube-apiserver:v1.34.1'}}"))
                        .isEqualTo(json(fates.formatted(3, "replaced"))));
        assertThat(machines.apply("spec: {platform: {kubevirt: {compute: {cores: 8}}}}"))
                .isEqualTo(json(fates.formatted(3, "replaced")));
        assertThat(machines.apply("spec: {replicas: 5, nodeLabels: {a: b}}"))
                .isEqualTo(json(fates.formatted(2, "added")));
        assertThat(audit.writes(Installation.AGENT))
                .filteredOn(write -> write.namespace().equals(cluster.controlPlaneNamespace()))
                // The server may log a request after it has answered.
                .filteredOn(write -> write.received().isAfter(start))
                .isEmpty();
    }

    @Test
    void aPlanSaysThatAnUpgradeWouldBeRefused() {
        ClusterHandle cluster = installation.cluster("leaping", "{}", "{}");
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        installation.patchStatus(
                cluster.controlPlane().require(),
                "releaseImage: '%s'".formatted(cluster.get().getSpec().release().image()));

        eventually(() -> {
            ObjectNode changed = (ObjectNode) installation.read(cluster.get());
            Examples.merge(changed, "spec: {release: {image: 'registry.k8s.io/kube-apiserver:v1.99.0'}}");
            assertThat(json(admin.post("/plan", request(changed)).body())
                            .get("problems")
                            .toString())
                    .contains("skips a minor version");
        });
    }

    @Test
    void aPlanOfAnOpenShiftClusterListsItsObjectsAndItsOperatorsRestart() {
        ClusterHandle cluster =
                installation.service().createOpenShift(installation.service().newNamespace(), "shifted", "{}");
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        ObjectNode changed = (ObjectNode) installation.read(cluster.get());

        changed.withObject("/metadata/annotations").put(ControlPlaneOptions.RESTART_DATE, "now");
        eventually(() -> assertThat(json(admin.post("/plan", request(changed)).body())
                        .path("restarts")
                        .toString())
                .contains("control-plane-operator"));

        assertThat(admin.post("/plan", request(changed)).body())
                .as("What stays is no change, though the cache lacks it")
                .contains("restart-date")
                .doesNotContain("serviceAccountName");
        changed.withObject("/metadata").put("name", "unborn");
        changed.withObject("/spec").remove(List.of("infraID", "clusterID"));
        JsonNode plan = json(admin.post("/plan", request(changed)).body());
        assertThat(plan.get("problems")).isEmpty();
        assertThat(plan.findValuesAsText("action")).hasSizeGreaterThan(20).containsOnly("create");
        assertThat(client.namespaces().withName(cluster.namespace() + "-unborn").get())
                .isNull();
    }

    private String request(Object manifest) {
        KubernetesSerialization json = client.getKubernetesSerialization();
        return json.asJson(Map.of("manifests", json.asJson(manifest)));
    }

    /** The request claims to be the administrator's, which the API server corrects. */
    private IdentityProof proofOf(Identity user, String signer) {
        Credential authority = installation.server().authority();
        Credential credential = Pki.withDefaults(Clock.systemUTC()).issue(user, authority);
        String secret = UUID.randomUUID().toString();
        try (KubernetesClient caller = LocalClients.open(
                new Kubeconfig("c", client.getMasterUrl().toString(), authority.certificatePem())
                        .withCertificate("u", credential),
                "test")) {
            CertificateSigningRequest request = new CertificateSigningRequestBuilder()
                    .withNewMetadata()
                    .withName(IdentityProof.name(secret))
                    .endMetadata()
                    .withNewSpec()
                    .withUsername("admin")
                    .withGroups("system:masters")
                    .withSignerName(signer)
                    .withUsages("digital signature")
                    .withRequest(Base64.getEncoder()
                            .encodeToString(CertificateRequest.write(user, credential.key())
                                    .getBytes(UTF_8)))
                    .endSpec()
                    .build();
            return new IdentityProof(
                    Waiting.eventuallyGet(() -> caller.resource(request).create())
                            .getMetadata()
                            .getUid(),
                    secret);
        }
    }

    private Actuator tenantOf(String namespace) {
        String metadata = "metadata: {namespace: %s, name: tenant}".formatted(namespace);
        installation.create(ServiceAccount.class, metadata);
        installation.create(
                Role.class,
                metadata
                        + "\nrules: [{apiGroups: [hypershift.openshift.io], resources: [hostedclusters], verbs: [get, list, patch]}]");
        installation.create(
                RoleBinding.class,
                metadata + "\nroleRef: {kind: Role, name: tenant}\nsubjects: [{kind: ServiceAccount, name: tenant}]");
        return admin.as(client.serviceAccounts()
                .inNamespace(namespace)
                .withName("tenant")
                .tokenRequest()
                .getStatus()
                .getToken());
    }
}
