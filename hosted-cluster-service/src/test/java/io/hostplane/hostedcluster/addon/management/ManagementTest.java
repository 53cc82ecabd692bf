package io.hostplane.hostedcluster.addon.management;

import static io.hostplane.hostedcluster.Installation.json;
import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.management.ManagementSettings;
import io.hostplane.hostedcluster.Installation;
import io.hostplane.hostedcluster.RunningService;
import io.hostplane.hostedcluster.fleet.InstallationProperties;
import io.hostplane.pki.Pki;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.Registry;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.slf4j.LoggerFactory;

/** On a management cluster that turns out to be OpenShift. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ManagementTest {
    @RegisterExtension
    static final Installation installation = new Installation(
            "--pod-name=own",
            "--hostplane.installation.image-deadline=1h",
            "--enable-uwm-telemetry-remote-write",
            "--hostplane.dashboards.enabled=true",
            "--hostplane.dashboards.namespace=dashboards",
            "--hostplane.metrics.set=SRE",
            "--enable-ci-debug-output",
            "--enable-ocp-cluster-monitoring",
            "--hostplane.releases.first-retry=1h",
            "--hostplane.releases.max-retry=1h");

    private final KubernetesClient client = installation.client();

    @Test
    @Order(1)
    void absentApisAreWaitedForAndThenUsed() {
        installation.awaitWaiting("route-selector", Config.IngressController.class);
        installation.awaitWaiting("telemetry", Config.ClusterVersion.class);
        assertThat(installation.service().actuator().get("/info")).contains("\"proxies.config.openshift.io\":false");

        installation
                .server()
                .install(
                        "openshift",
                        List.of(
                                Config.IngressController.class,
                                Config.ClusterVersion.class,
                                Config.Proxy.class,
                                Config.Image.class,
                                Config.MirrorSet.class,
                                Config.SourcePolicy.class));

        installation.awaitRunning("route-selector");
        installation.awaitRunning("telemetry");
        eventually(() -> assertThat(installation.service().actuator().get("/info"))
                .contains("\"proxies.config.openshift.io\":true"));
        assertThat(settingsSecret().get()).isNull();
    }

    @Test
    void aWrongRouteSelectorIsCorrectedAndTheOtherEntriesStay() {
        installation.namespace("openshift-ingress-operator");
        var router = installation.create(Config.IngressController.class, """
                metadata: {namespace: openshift-ingress-operator, name: default}
                spec:
                  routeSelector:
                    matchLabels: {shard: a}
                    matchExpressions:
                      - {key: hypershift.openshift.io/hosted-control-plane, operator: In, values: [x]}
                      - {key: other, operator: Exists}
                """);

        eventually(() ->
                assertThat(installation.read(router).at("/spec/routeSelector")).isEqualTo(json("""
                matchLabels: {shard: a}
                matchExpressions: [{key: hypershift.openshift.io/hosted-control-plane, operator: DoesNotExist}, {key: other, operator: Exists}]
                """)));
        client.resource(router).delete();
    }

    @Test
    void aRouterWithoutASelectorGetsOneAndARefusalIsReportedAndRetried() {
        installation.namespace("openshift-ingress-operator");
        String blank = "{metadata: {namespace: openshift-ingress-operator, name: %s}, spec: {}}";
        List<HasMetadata> policy = client.resourceList("""
                apiVersion: admissionregistration.k8s.io/v1
                kind: ValidatingAdmissionPolicy
                metadata: {name: frozen}
                spec:
                  matchConstraints:
                    resourceRules: [{apiGroups: [operator.openshift.io], apiVersions: [v1], resources: [ingresscontrollers], operations: [UPDATE]}]
                  validations: [{expression: "false", message: Routers are frozen}]
                ---
                apiVersion: admissionregistration.k8s.io/v1
                kind: ValidatingAdmissionPolicyBinding
                metadata: {name: frozen}
                spec: {policyName: frozen, validationActions: [Deny]}
                """).create();
        var other = installation.create(Config.IngressController.class, blank.formatted("other"));
        eventually(() -> assertThatThrownBy(() -> installation.patch(other, "spec: {replicas: 1}"))
                .hasMessageContaining("Routers are frozen"));

        var router = installation.create(Config.IngressController.class, blank.formatted("default"));
        installation.awaitEvent("route-selector", "Routers are frozen");
        client.resourceList(policy).delete();

        eventually(
                () -> assertThat(installation.read(router).at("/spec/routeSelector"))
                        .isEqualTo(
                                json(
                                        "matchExpressions: [{key: hypershift.openshift.io/hosted-control-plane, operator: DoesNotExist}]")));
        client.resource(router).delete();
    }

    @Test
    void theOwnImageIsAskedForDespiteErrorsUntilTheDeadline() {
        AuditLog audit = installation.server().audit();
        ListAppender<ILoggingEvent> log = new ListAppender<>();
        log.start();
        ((Logger) LoggerFactory.getLogger(OwnImage.class)).addAppender(log);

        try (OwnImage image = new OwnImage(
                client,
                new OperatorNamespace("default"),
                new InstallationProperties("absent", "service", Duration.ofSeconds(1), true, List.of()),
                new ServiceIdentity("hosted-cluster-service", "0", "test"))) {
            eventually(() -> assertThat(log.list)
                    .singleElement()
                    .asString()
                    .contains("WARN", "hostplane.installation.pod-name"));
            eventually(() -> assertThat(audit.requests("test"))
                    .filteredOn(request -> request.name().equals("absent"))
                    .hasSize(2));
            assertThat(image.get()).isEmpty();
        }
    }

    @Test
    void theOwnImageIsAskedForUntilThePodHasAStatus() {
        assertThat(installation.service().actuator().get("/prometheus")).contains("imageId=\"not found\"");
        Pod pod = installation.create(Pod.class, """
                metadata: {namespace: default, name: own}
                spec: {containers: [{name: hosted-cluster-service, image: "example.test/service:1"}]}
                """);
        AuditLog audit = installation.server().audit();
        eventually(() -> assertThat(audit.requests(Installation.AGENT))
                .anyMatch(request -> request.name().equals("own") && request.code() == 200));

        installation.patchStatus(pod, """
                containerStatuses:
                  - {name: hosted-cluster-service, ready: true, restartCount: 0, image: "example.test/service:1", imageID: "docker-pullable://example.test/service@sha256:ab"}
                """);

        eventually(() -> assertThat(installation.service().actuator().get("/prometheus"))
                .contains("imageId=\"example.test/service@sha256:ab\""));
    }

    @Test
    void theSupportedVersionsAreWhereHyperShiftsCommandReadsThem() {
        eventually(() -> assertThat(json(client.configMaps()
                                .inNamespace("default")
                                .withName("supported-versions")
                                .require()
                                .getData()
                                .get("supported-versions"))
                        .get("versions"))
                .extracting(JsonNode::asText)
                .contains("4.20"));
    }

    @Test
    void aMirrorThatComesLaterIsUsedAndReachesThePayload() {
        RunningService.release("4.20.0");
        String host = Registry.shared().host();
        ClusterHandle cluster = installation
                .service()
                .createOpenShift(
                        installation.service().newNamespace(),
                        "mirrored",
                        "release: {image: '%s/absent/release:4.20.0-x86_64'}".formatted(host));
        cluster.awaitCondition(ConditionTypes.VALID_RELEASE_IMAGE, "False");
        installation.configMap("default", "sre-metric-set", Map.of("config", "etcd: [{action: keep}]"));

        installation.create(Config.MirrorSet.class, """
                metadata: {name: later}
                spec: {imageDigestMirrors: [{source: "%s/absent", mirrors: ["%1$s/ocp"]}]}
                """.formatted(host));

        cluster.awaitCondition(ConditionTypes.VALID_RELEASE_IMAGE, "True");
        eventually(() -> {
            Container operator = client.apps()
                    .deployments()
                    .inNamespace(cluster.controlPlaneNamespace())
                    .withName("control-plane-operator")
                    .require()
                    .getSpec()
                    .getTemplate()
                    .getSpec()
                    .getContainers()
                    .get(0);
            assertThat(operator.getEnv())
                    .extracting(EnvVar::getName, EnvVar::getValue)
                    .contains(
                            tuple("OPENSHIFT_IMG_OVERRIDES", "%s/absent=%1$s/ocp".formatted(host)),
                            tuple("METRICS_SET", "SRE"));
            assertThat(operator.getArgs()).contains("--enable-ci-debug-output=true");
            assertThat(client.configMaps()
                            .inNamespace(cluster.controlPlaneNamespace())
                            .withName("sre-metric-set")
                            .require()
                            .getData())
                    .containsEntry("config", "etcd: [{action: keep}]");
            assertThat(client.namespaces()
                            .withName(cluster.controlPlaneNamespace())
                            .require()
                            .getMetadata()
                            .getLabels())
                    .containsEntry("openshift.io/cluster-monitoring", "true");
            client.rbac()
                    .roleBindings()
                    .inNamespace(cluster.controlPlaneNamespace())
                    .withName("openshift-prometheus")
                    .require();
        });
    }

    @Test
    void theProxyAndItsAuthoritiesArePublishedAndAWrongOneIsNamed() {
        String authority =
                Pki.withDefaults(Clock.systemUTC()).newAuthority("corporate").certificatePem();
        installation.namespace("openshift-config");
        installation.configMap(
                "openshift-config",
                "corporate",
                Map.of("ca-bundle.crt", authority.replace("\n", "\r\n"), "wrong", "text"));
        var proxy = installation.create(
                Config.Proxy.class, "{metadata: {name: cluster}, spec: {trustedCA: {name: corporate}}}");
        var policy = installation.create(
                Config.SourcePolicy.class,
                "{metadata: {name: old}, spec: {repositoryDigestMirrors: [{source: a.test/x, mirrors: [b.test/x]}]}}");
        installation.patchStatus(proxy, "{httpsProxy: 'http://127.0.0.1:1', noProxy: 127.0.0.1}");

        eventually(() -> {
            ManagementSettings settings =
                    ManagementSettings.read(settingsSecret().require());
            assertThat(settings.httpsProxy()).isEqualTo("http://127.0.0.1:1");
            assertThat(settings.authorities()).isEqualTo(authority);
            assertThat(settings.mirrors()).contains("a.test/x=b.test/x");
        });
        installation.awaitEvent("The entry 'wrong' of ConfigMap openshift-config/corporate");

        installation.patchStatus(proxy, "httpsProxy: 'socks5://127.0.0.1:1'");
        installation.awaitEvent("status.httpsProxy of Proxy cluster");
        assertThat(ManagementSettings.read(settingsSecret().require()).httpsProxy())
                .isEqualTo("http://127.0.0.1:1");

        client.resource(proxy).delete();
        client.resource(policy).delete();
        eventually(() -> assertThat(Optional.ofNullable(settingsSecret().get())
                        .map(ManagementSettings::read)
                        .orElse(ManagementSettings.NONE)
                        .httpsProxy())
                .isEmpty());
    }

    @Test
    void telemetryIsAddedToTheAdministratorsConfiguration() {
        String workloads = "openshift-user-workload-monitoring";
        installation.namespace("openshift-monitoring");
        eventually(() -> assertThat(configuration("openshift-monitoring", "cluster-monitoring-config"))
                .isEqualTo(json("enableUserWorkload: true")));
        installation.namespace(workloads);
        installation.configMap(
                workloads,
                "user-workload-monitoring-config",
                Map.of("config.yaml", "prometheus: {retention: 1d, remoteWrite: [{url: 'https://own.test'}]}"));
        Secret telemeter = client.resource(
                        Secrets.of("openshift-monitoring", "telemeter-client", Map.of("token", "t\"x")))
                .create();
        installation.awaitEvent("Telemetry waits for ClusterVersion version");

        installation.create(
                Config.ClusterVersion.class,
                "{metadata: {name: version}, spec: {clusterID: 12345678-1234-1234-1234-123456789012}}");
        installation.configMap(
                "openshift-monitoring",
                "telemetry-config",
                Map.of("metrics.yaml", "matches: ['{__name__=\"up\"}', '{__name__=\"a:b\",c=\"d\"}']"));

        eventually(() -> {
            JsonNode prometheus =
                    configuration(workloads, "user-workload-monitoring-config").get("prometheus");
            assertThat(prometheus.get("retention").asText()).isEqualTo("1d");
            assertThat(prometheus.at("/remoteWrite/0/url").asText()).isEqualTo("https://own.test");
            assertThat(prometheus
                            .at("/remoteWrite/1/writeRelabelConfigs/1/regex")
                            .asText())
                    .isEqualTo("(up|a:b)");
        });
        var token = client.secrets().inNamespace(workloads).withName("telemetry-remote-write");
        assertThat(json(new String(
                        Base64.getDecoder()
                                .decode(Secrets.text(token.require(), "token").orElseThrow()),
                        UTF_8)))
                .isEqualTo(json("{authorization_token: 't\"x', cluster_id: 12345678-1234-1234-1234-123456789012}"));

        assertThat(token.require().getMetadata().getLabels()).containsEntry(Metadata.CONTROLLER_LABEL, "telemetry");

        client.resource(telemeter).delete();
        eventually(() -> assertThat(token.get()).isNull());
        assertThat(configuration(workloads, "user-workload-monitoring-config").at("/prometheus/remoteWrite"))
                .isEqualTo(json("[{url: 'https://own.test'}]"));
    }

    @Test
    void aDashboardFollowsItsTemplateAndGoesWithItsCluster() {
        ClusterHandle cluster = installation.cluster("shown", "{}", "{}");
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        installation.namespace("dashboards");
        var dashboard = client.configMaps().inNamespace("dashboards").withName("hc-" + cluster.controlPlaneNamespace());
        eventually(() -> assertThat(dashboard.require().getData().get("hostedcluster-dashboard.json"))
                .contains(cluster.controlPlaneNamespace())
                .doesNotContain("__NAME"));

        installation.configMap(
                "default", "monitoring-dashboard-template", Map.of("template", "{\"title\": \"__NAME__ $1\"}"));
        eventually(() -> assertThat(dashboard.require().getData()).containsValue("{\"title\": \"shown $1\"}"));

        client.resource(cluster.get()).delete();
        eventually(() -> assertThat(dashboard.get()).isNull());
    }

    @Test
    @Order(Integer.MAX_VALUE)
    @Lengthy
    void aRestartWritesNothing() {
        installation.assertRestartWritesNothing(
                "management-settings",
                "route-selector",
                "supported-versions",
                "telemetry",
                "webhooks",
                "request-serving");
    }

    private Resource<Secret> settingsSecret() {
        return client.secrets().inNamespace("default").withName(ManagementSettings.SECRET);
    }

    private JsonNode configuration(String namespace, String name) {
        return json(client.configMaps()
                .inNamespace(namespace)
                .withName(name)
                .require()
                .getData()
                .get("config.yaml"));
    }
}
