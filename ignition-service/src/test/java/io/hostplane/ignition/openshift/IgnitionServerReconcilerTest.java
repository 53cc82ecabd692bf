package io.hostplane.ignition.openshift;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.api.model.rbac.Subject;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.openshift.api.model.Route;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.management.ManagementSettings;
import io.hostplane.ignition.AgedAuthority;
import io.hostplane.ignition.RunningService;
import io.hostplane.pki.Credential;
import io.hostplane.support.workload.IgnitionServerRequest;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.Waiting;
import io.hostplane.testing.pod.DanglingReferences;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;

/** The running service, under the chart's permissions. The test stands in for the router, the payload and the pods. */
@ExtendWith(RunningService.Shared.class)
class IgnitionServerReconcilerTest {
    private static final String AGENT = RunningService.USER_AGENT;
    private static final String SERVER = "ignition-server";
    private static final String PROXY = "ignition-server-proxy";

    private final ApiServer server;
    private final KubernetesClient client;
    private final String namespace;
    private final AuditLog wholeTest;

    IgnitionServerReconcilerTest(RunningService service) {
        server = service.server();
        client = server.client();
        namespace = server.newNamespace();
        wholeTest = server.audit();
    }

    /** It arrives late, as it may: the controllers then start again. */
    @BeforeAll
    static void servePodMonitors(RunningService service) {
        service.server().install(PodMonitor.class, "monitoring");
    }

    @AfterEach
    void nothingWasForbidden() {
        assertThat(wholeTest.forbidden(AGENT)).isEmpty();
    }

    @Test
    void anUnclaimedClusterGetsItsServerAndASecondReconciliationWritesNothing() {
        create(SampleInputs.NODE_PORT);
        awaitCondition("False", "Secret %s/ignition-server".formatted(namespace));
        makePayloadsFiles();
        awaitCondition("False", "a ready pod");
        Stream.of(SERVER, PROXY)
                .forEach(name -> patchStatus(
                        get(Deployment.class, name), "status: {replicas: 1, readyReplicas: 1, availableReplicas: 1}"));
        awaitCondition("True", "available");

        assertThat(get(Service.class, PROXY)
                        .require()
                        .getSpec()
                        .getPorts()
                        .get(0)
                        .getNodePort())
                .isPositive();
        assertThat(get(RoleBinding.class, SERVER).require().getSubjects())
                .extracting(Subject::getName)
                .containsExactly(SERVER);
        awaitPodMonitor();
        assertThat(DanglingReferences.in(client, namespace)).isEmpty();

        AuditLog audit = server.audit();
        passAgain("True");
        assertThat(objectWrites(audit)).isEmpty();
    }

    @Test
    void theManagementClustersProxyAndMirrorsReachThePods() {
        create(SampleInputs.NODE_PORT);
        Resource<Secret> settings = client.resource(
                new ManagementSettings("", "http://127.0.0.1:1", "127.0.0.1", List.of("a.test=b.test"), "")
                        .toSecret("default"));
        List<String> proxy = List.of("HTTPS_PROXY=http://127.0.0.1:1", "NO_PROXY=127.0.0.1,kube-apiserver");

        settings.create();
        try {
            eventually(() -> {
                assertThat(variables(SERVER)).containsAll(proxy).contains("OPENSHIFT_IMG_OVERRIDES=a.test=b.test");
                assertThat(variables(PROXY)).isEqualTo(proxy);
            });
        } finally {
            settings.delete();
        }
        eventually(() -> assertThat(variables(PROXY)).isEmpty());
    }

    @Test
    void noCertificateIsIssuedUntilARouterAdmitsTheRoute() {
        create(SampleInputs.ROUTE);
        awaitCondition("False", "a router to admit");
        patchStatus(get(Route.class, SERVER), SampleInputs.routers("refused.test=False"));
        assertThat(awaitCondition("False", "HostAlreadyClaimed").reason()).isEqualTo("RouteNotAdmitted");
        assertThat(client.secrets().inNamespace(namespace).list().getItems()).isEmpty();

        patchStatus(get(Route.class, SERVER), SampleInputs.routers("refused.test=False", "admitted.test=True"));

        eventually(() -> assertThat(certificate(Certificates.SERVING).getSubjectAlternativeNames())
                .containsExactly(List.of(2, "admitted.test")));
    }

    @Test
    void aNewAuthorityBringsANewCertificateAndNewProxies() {
        makePayloadsFiles();
        create(SampleInputs.NODE_PORT);
        awaitCondition("False", "a ready pod");
        X509Certificate oldAuthority = certificate(Certificates.AUTHORITY);
        PodTemplateSpec oldPods = pods(PROXY);

        get(Secret.class, Certificates.AUTHORITY).delete();

        eventually(() -> {
            X509Certificate authority = certificate(Certificates.AUTHORITY);
            assertThat(authority).isNotEqualTo(oldAuthority);
            certificate(Certificates.SERVING).verify(authority.getPublicKey());
            assertThat(pods(PROXY)).isNotEqualTo(oldPods);
        });
    }

    @Test
    void aUsersCertificateIsLeftAloneAndANewOneRollsThePods() {
        Resource<Secret> users =
                client.resource(Secrets.of(namespace, Certificates.SERVING, Map.of("tls.crt", "mine")));
        users.create();
        HostedControlPlane controlPlane =
                SampleInputs.controlPlane(namespace, SampleInputs.NODE_PORT, "platform: {type: IBMCloud}");
        controlPlane.getMetadata().setAnnotations(Map.of(IgnitionServerInputs.DISABLE_PKI, ""));
        create(controlPlane);
        awaitCondition("False", "a ready pod");
        PodTemplateSpec oldPods = pods(SERVER);

        MergePatch.send(client, users.require(), Map.of("stringData", Map.of("tls.crt", "renewed")));

        eventually(() -> assertThat(pods(SERVER)).isNotEqualTo(oldPods));
        assertThat(objectWrites(wholeTest))
                .noneMatch(write ->
                        write.resource().equals("secrets") || write.name().startsWith(PROXY));
    }

    @Test
    void aPauseHoldsChangesBackAndDisablingLeavesOnlyTheKeys() {
        create(SampleInputs.NODE_PORT);
        awaitCondition("False", "the pods mount");

        patch("{metadata: {annotations: {%s: 'true'}}, spec: {pausedUntil: 'true'}}"
                .formatted(IgnitionServerInputs.DISABLE));
        Waiting.throughout(
                Duration.ofSeconds(1), () -> get(Deployment.class, SERVER).require());
        patch("spec: {pausedUntil: 'false'}");

        assertThat(awaitCondition("False", IgnitionServerInputs.DISABLE).reason())
                .isEqualTo("Disabled");
        assertThat(Stream.of(Deployment.class, Service.class, Role.class, RoleBinding.class))
                .allMatch(kind -> client.resources(kind)
                        .inNamespace(namespace)
                        .list()
                        .getItems()
                        .isEmpty());
        assertThat(client.secrets().inNamespace(namespace).list().getItems())
                .extracting(secret -> secret.getMetadata().getName())
                .containsExactly(Certificates.AUTHORITY, Certificates.SERVING);
    }

    @Test
    void whenThePayloadClaimsTheJobItsObjectsStayAndTheConditionGoes() {
        String alwaysClaimed = server.newNamespace();
        client.resource(SampleInputs.controlPlane(alwaysClaimed, SampleInputs.NODE_PORT))
                .create();
        create(SampleInputs.NODE_PORT);
        awaitCondition("False", "the pods mount");
        awaitPodMonitor();
        AuditLog audit = server.audit();

        get(ConfigMap.class, IgnitionServerRequest.CONFIG_MAP).delete();
        eventually(() -> assertThat(condition()).isEmpty());

        MergePatch.send(client, get(Deployment.class, SERVER).require(), Map.of("spec", Map.of("replicas", 2)));

        Waiting.throughout(
                Duration.ofSeconds(1), () -> assertThat(objectWrites(audit)).isEmpty());
        assertThat(wholeTest.writes(AGENT)).noneMatch(write -> write.namespace().equals(alwaysClaimed));
    }

    @Test
    void withoutOpenShiftThereIsNoControllerToNeedItsPermissions() {
        try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext()) {
            context.getEnvironment()
                    .getPropertySources()
                    .addFirst(new MapPropertySource("chart", Map.of("hostplane.openshift.enabled", "false")));
            context.register(IgnitionServerReconciler.class);
            context.refresh();

            assertThat(context.getBeanNamesForType(Reconciler.class)).isEmpty();
        }
    }

    @Test
    void theAuthorityIsRotatedWithAnOverlap() {
        makePayloadsFiles();
        create(SampleInputs.NODE_PORT);
        awaitCondition("False", "a ready pod");
        Resource<Secret> stored = get(Secret.class, Certificates.AUTHORITY);
        Credential old = AgedAuthority.of("ignition-root-ca", 9);

        MergePatch.send(client, stored.require(), AgedAuthority.alone(old));

        eventually(() -> {
            assertThat(Secrets.credential(stored.require()).bundle()).hasSize(2).startsWith(old.certificate());
            certificate(Certificates.SERVING).verify(old.key().getPublic());
        });
        PodTemplateSpec oldPods = pods(PROXY);
        Credential successor = AgedAuthority.of("ignition-root-ca-0123abcd", 2);

        MergePatch.send(client, stored.require(), AgedAuthority.withSuccessor(old, successor));

        eventually(() -> {
            assertThat(Secrets.credential(stored.require()).bundle()).containsExactly(successor.certificate());
            certificate(Certificates.SERVING).verify(successor.key().getPublic());
            assertThat(pods(PROXY)).isNotEqualTo(oldPods);
        });
    }

    private void create(String specPatch) {
        create(SampleInputs.controlPlane(namespace, specPatch));
    }

    private void create(HostedControlPlane controlPlane) {
        client.resource(SampleInputs.ORDER.toConfigMap(namespace)).create();
        client.resource(controlPlane).create();
    }

    private void makePayloadsFiles() {
        client.resource(Secrets.of(namespace, SERVER, Map.of("tls.crt", "inner", "tls.key", "inner key")))
                .create();
        client.resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withNamespace(namespace)
                        .withName("root-ca")
                        .endMetadata()
                        .addToData("ca.crt", "root")
                        .build())
                .create();
    }

    private void awaitPodMonitor() {
        eventually(() -> assertThat(get(PodMonitor.class, SERVER)
                        .require()
                        .getSpec()
                        .at("/selector/matchLabels/app")
                        .asText())
                .isEqualTo(SERVER));
    }

    /** The condition's return shows that a reconciliation has run. */
    private void passAgain(String status) {
        patchStatus(get(HostedControlPlane.class, "a"), "status: {conditions: []}");
        patch("metadata: {annotations: {again: 'true'}}");
        awaitCondition(status, "");
    }

    private Condition awaitCondition(String status, String words) {
        eventually(() -> assertThat(condition())
                .hasValueSatisfying(found -> assertThat(found.status() + " " + found.message())
                        .startsWith(status)
                        .contains(words)));
        return condition().orElseThrow();
    }

    private Optional<Condition> condition() {
        return Condition.find(
                get(HostedControlPlane.class, "a").require().status().conditions(), ConditionTypes.IGNITION_SERVING);
    }

    private List<AuditLog.Request> objectWrites(AuditLog audit) {
        return audit.writes(AGENT).stream()
                .filter(write -> write.namespace().equals(namespace)
                        && !Set.of("hostedcontrolplanes/status", "events").contains(write.resource()))
                .toList();
    }

    private X509Certificate certificate(String secret) {
        return Secrets.findCredential(get(Secret.class, secret).require())
                .orElseThrow()
                .certificate();
    }

    private PodTemplateSpec pods(String deployment) {
        return get(Deployment.class, deployment).require().getSpec().getTemplate();
    }

    private List<String> variables(String deployment) {
        return pods(deployment).getSpec().getContainers().get(0).getEnv().stream()
                .map(variable -> variable.getName() + "=" + variable.getValue())
                .toList();
    }

    private void patch(String yaml) {
        get(HostedControlPlane.class, "a").patch(PatchContext.of(PatchType.JSON_MERGE), json(yaml));
    }

    private static void patchStatus(Resource<?> resource, String yaml) {
        resource.subresource("status").patch(PatchContext.of(PatchType.JSON_MERGE), json(yaml));
    }

    private static String json(String yaml) {
        return SampleInputs.JSON.unmarshal("---\n" + yaml, JsonNode.class).toString();
    }

    private <T extends HasMetadata> Resource<T> get(Class<T> kind, String name) {
        return client.resources(kind).inNamespace(namespace).withName(name);
    }
}
