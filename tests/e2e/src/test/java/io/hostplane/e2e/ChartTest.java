package io.hostplane.e2e;

import static io.hostplane.e2e.Helm.CHART;
import static io.hostplane.e2e.Helm.NAMESPACE;
import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionSpec;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.scheduling.v1.PriorityClass;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.crd.Crds;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.local.management.ServiceRoles;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.pod.DanglingReferences;
import io.hostplane.text.DocumentReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.util.FileSystemUtils;

/** The chart under the real helm. It has an API server of its own, since CRDs and ClusterRoles have no namespace. */
@EnabledIf(value = "io.hostplane.e2e.Helm#isOnPath", disabledReason = "helm is not on PATH")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ChartTest {
    private static final String HOSTED_CLUSTER = "hosted-cluster-service";
    private static final String CONTROL_PLANE = "control-plane-service";
    private static final String IGNITION = "ignition-service";
    private static final String SERVICES = "io.hostplane.local.management.ServiceRoles#SERVICES";
    private static final String CLUSTERS = "hostedclusters.hypershift.openshift.io";
    private static final String BMAC = "bmac-service";
    private static final String DEFAULTS = "{}";
    private static final String WITHOUT_CRDS = "--set=crds.install=false";

    /** Tests that leave the release as it is come first, so that helm runs once for all of them. */
    private static final int ON_THE_DEFAULTS = 0;

    private static ApiServer server;
    private static KubernetesClient client;
    private static Helm helm;
    private static String installedValues;
    private static List<CustomResourceDefinitionSpec> crdSpecsWithoutHelm;

    @BeforeAll
    static void startABareCluster(@TempDir Path home) {
        server = ApiServer.start();
        client = server.client();
        helm = new Helm(server.kubeconfig(), home);
        crdSpecsWithoutHelm = crdSpecs();
        client.resourceList(Crds.all()).delete();
        client.resource("""
                apiVersion: v1
                kind: Namespace
                metadata: {name: %s, labels: {pod-security.kubernetes.io/enforce: restricted}}
                """.formatted(NAMESPACE)).create();
        eventually(() -> assertThat(client.resourceList(Crds.all()).get()).allMatch(crd -> crd == null));
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @ParameterizedTest
    @FieldSource(SERVICES)
    @Order(ON_THE_DEFAULTS)
    void aServiceHasTwoGuardedReplicas(String service) {
        given(DEFAULTS);
        String pods = "{app.kubernetes.io/name: %s, app.kubernetes.io/part-of: hostplane}".formatted(service);

        JsonNode deployment = object("apps/v1", "Deployment", service);
        assertThat(deployment.at("/spec/replicas").asInt()).isEqualTo(2);
        assertThat(deployment.at("/spec/template/metadata/labels")).isEqualTo(yaml(pods));
        assertThat(deployment.at("/spec/template/spec/containers/0/image").asText())
                .isEqualTo(
                        "hostplane/%s:%s",
                        service,
                        deployment
                                .at("/metadata/labels/app.kubernetes.io~1version")
                                .asText());
        assertThat(object("policy/v1", "PodDisruptionBudget", service).at("/spec/selector/matchLabels"))
                .isEqualTo(yaml(pods));
        assertThat(object("networking.k8s.io/v1", "NetworkPolicy", service).get("spec"))
                .isEqualTo(yaml("{podSelector: {matchLabels: %s}, policyTypes: [Ingress]%s}"
                        .formatted(
                                pods,
                                service.equals(IGNITION)
                                        ? ", ingress: [{ports: [{port: 9090, protocol: TCP}]}]"
                                        : "")));
    }

    @Test
    @Order(ON_THE_DEFAULTS)
    void allThatThePodsNameExists() {
        given(DEFAULTS);

        assertThat(DanglingReferences.in(client, NAMESPACE)).isEmpty();
    }

    @Test
    void workersReachTheListenerAsTheValuesSay() throws IOException {
        givenWithoutCrds(
                "ignition: {address: '[2001:db8::1]:30443', service: {nodePort: 30443, annotations: {a: 'no'}}}");

        JsonNode service = object("v1", "Service", "ignition");
        JsonNode pod = object("apps/v1", "Deployment", IGNITION).at("/spec/template");
        assertThat(service.at("/spec/ports"))
                .isEqualTo(yaml("[{name: https, port: 443, targetPort: ignition, nodePort: 30443, protocol: TCP}]"));
        assertThat(service.at("/spec/selector")).isEqualTo(pod.at("/metadata/labels"));
        assertThat(service.at("/metadata/annotations/a").asText()).isEqualTo("no");
        assertThat(pod.at("/spec/containers/0/ports"))
                .contains(yaml("{name: ignition, containerPort: 9090, protocol: TCP}"));
        assertThat(properties(IGNITION))
                .contains(
                        Map.entry("hostplane.ignition.address", "[2001:db8::1]:30443"),
                        Map.entry("hostplane.ignition.bind-address", "0.0.0.0"),
                        Map.entry("hostplane.ignition.port", "9090"));
        assertThat(properties(CONTROL_PLANE)).doesNotContainKey("hostplane.ignition.address");
        assertThat(helm.template(
                                "{crds: {install: false}, ignition: {address: 'Boot.Example:443', service: {type: Route}}}")
                        .succeeded())
                .contains("kind: Route", "host: \"boot.example\"", "termination: passthrough", "type: ClusterIP");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nodes.example | {}                              | nodes.example:30043 | 30043
            2001:db8::1   | {service: {nodePort: 31000}}    | [2001:db8::1]:31000 | 31000
            nodes.example | {address: boot.example}         | boot.example        | ''
            nodes.example | {service: {type: LoadBalancer}} | ''                  | ''
            """)
    void workersBootFromThePublishingAddressUnlessToldOtherwise(
            String nodes, String ignition, String address, String nodePort) {
        String manifests = helm.template("{crds: {install: false}, publishing: {address: '%s'}, ignition: %s}"
                        .formatted(nodes, ignition))
                .succeeded();

        assertThat(manifests).contains("\"hostplane.ignition.address\": \"%s\"".formatted(address));
        assertThat(manifests.lines().map(String::strip).filter(line -> line.startsWith("nodePort:")))
                .isEqualTo(nodePort.isEmpty() ? List.of() : List.of("nodePort: " + nodePort));
    }

    @ParameterizedTest
    @FieldSource(SERVICES)
    @Order(ON_THE_DEFAULTS)
    void podsAreAdmittedAsRestrictedAndLeaveTheUserToTheCluster(String service) {
        given(DEFAULTS);
        PodTemplateSpec template = deployment(service).getSpec().getTemplate();
        Pod pod = new PodBuilder()
                .withNewMetadataLike(template.getMetadata())
                .withName(service)
                .withNamespace(NAMESPACE)
                .endMetadata()
                .withSpec(template.getSpec())
                .build();

        Pod admitted = client.resource(pod).dryRun().create();

        assertThat(admitted.getSpec().getPriority()).isEqualTo(100003000);
        assertThat(client.getKubernetesSerialization().asJson(admitted.getSpec()))
                .doesNotContain("runAsUser", "runAsGroup", "fsGroup");
        pod.getSpec().setSecurityContext(null);
        assertThatThrownBy(() -> client.resource(pod).dryRun().create()).hasMessageContaining("violates PodSecurity");
    }

    @Test
    void valuesReachThePodsAsTheyWereGiven() throws IOException {
        String annotation = "\"{{ fail 1 }}: #\\n---\\n'$(a)\"";
        Map<String, String> spec = Map.of(
                "nodeSelector", "{infra: \"true\"}",
                "tolerations", "[{key: infra, operator: Exists}]",
                "affinity",
                        "{nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {}}]}}");
        String variable = "{name: TOKEN, valueFrom: {secretKeyRef: {name: mine, key: token}}}";

        givenWithoutCrds("""
                image: {registry: "registry.example:5000/team", tag: "010", pullPolicy: Never, pullSecrets: ["123"]}
                podLabels: {team: "no", empty: ""}
                podAnnotations: {note: %s}
                nodeSelector: %s
                tolerations: %s
                affinity: %s
                publishing: {address: " nodes.example.com "}
                webhooks: {enabled: true}
                services: {control-plane-service: {serviceAccountAnnotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::1:role/a"}, replicas: 0, env: [%s], resources: {limits: {memory: 1Gi}}}}
                """.formatted(
                        annotation, spec.get("nodeSelector"), spec.get("tolerations"), spec.get("affinity"), variable));

        JsonNode pod = object("apps/v1", "Deployment", CONTROL_PLANE).at("/spec/template");
        JsonNode container = pod.at("/spec/containers/0");
        spec.forEach((field, value) -> assertThat(pod.at("/spec/" + field)).isEqualTo(yaml(value)));
        assertThat(pod.at("/metadata/annotations/note"))
                .isEqualTo(yaml("{a: %s}".formatted(annotation)).get("a"));
        assertThat(pod.at("/spec/imagePullSecrets")).isEqualTo(yaml("[{name: '123'}]"));
        assertThat(container.get("image").asText()).isEqualTo("registry.example:5000/team/control-plane-service:010");
        assertThat(container.get("imagePullPolicy").asText()).isEqualTo("Never");
        assertThat(container.get("env")).contains(yaml(variable));
        assertThat(container.get("resources"))
                .isEqualTo(yaml("{requests: {cpu: 50m, memory: 256Mi}, limits: {memory: 1Gi}}"));
        assertThat(deployment(CONTROL_PLANE).getSpec().getReplicas()).isZero();
        assertThat(deployment(CONTROL_PLANE)
                        .getSpec()
                        .getTemplate()
                        .getMetadata()
                        .getLabels())
                .contains(Map.entry("team", "no"), Map.entry("empty", ""));
        assertThat(container.get("env").findValuesAsText("fieldPath")).contains("status.podIPs", "spec.nodeName");

        assertThat(object("v1", "ServiceAccount", CONTROL_PLANE).findValuesAsText("eks.amazonaws.com/role-arn"))
                .containsExactly("arn:aws:iam::1:role/a");
        assertThat(pod.at("/metadata/annotations").has("hostplane.io/service-account-hash"))
                .isTrue();

        assertThat(properties(HOSTED_CLUSTER)).containsEntry("hostplane.webhooks.port", "10250");
        assertThat(object("apps/v1", "Deployment", HOSTED_CLUSTER).findValuesAsText("containerPort"))
                .contains("10250");
        assertThat(object("networking.k8s.io/v1", "NetworkPolicy", HOSTED_CLUSTER)
                        .findValuesAsText("port"))
                .contains("10250");

        assertThat(object("v1", "ConfigMap", "publishing").at("/data/address").asText())
                .isEqualTo("nodes.example.com");
        assertThat(object("rbac.authorization.k8s.io/v1", "Role", "publishing").get("rules"))
                .isEqualTo(
                        yaml(
                                "[{apiGroups: [''], resources: [configmaps], resourceNames: [hostplane-publishing], verbs: [get]}]"));
    }

    @Test
    void aServiceIsToldOfItsOwnConfigMapAndSecretAndMayGetThem() throws IOException {
        givenWithoutCrds("services: {control-plane-service: {propertiesFrom: {configMap: tuning, secret: '123'}}}");

        assertThat(properties(CONTROL_PLANE))
                .containsEntry("hostplane.config.config-map", "tuning")
                .containsEntry("hostplane.config.secret", "123");
        assertThat(object("rbac.authorization.k8s.io/v1", "Role", CONTROL_PLANE).get("rules"))
                .contains(
                        yaml("{apiGroups: [''], resources: [configmaps], resourceNames: [tuning], verbs: [get]}"),
                        yaml("{apiGroups: [''], resources: [secrets], resourceNames: ['123'], verbs: [get]}"));
        assertThat(properties(HOSTED_CLUSTER)).doesNotContainKey("hostplane.config.secret");
    }

    @Test
    void theLinterHasNoWarning() {
        assertThat(helm.lint().succeeded()).contains("0 chart(s) failed");
    }

    @Test
    @Order(1)
    void theCrdsPassThroughHelmUnchanged() {
        given(DEFAULTS);

        assertThat(crdSpecs()).isEqualTo(crdSpecsWithoutHelm);
    }

    @Test
    @Order(3)
    void anUpgradeUpdatesACrd(@TempDir Path later) throws IOException {
        given(DEFAULTS);
        FileSystemUtils.copyRecursively(CHART, later);
        Path crd = later.resolve("files/crds/" + CLUSTERS + ".yaml");
        Files.writeString(crd, Files.readString(crd).replace("\n  names:\n", "\n  names:\n    categories: [later]\n"));
        assertThat(categoriesOfClusters()).isEmpty();

        installedValues = null;
        helm.install(later, DEFAULTS).succeeded();

        assertThat(categoriesOfClusters()).containsExactly("later");
    }

    @Test
    @Order(2)
    void anUninstallKeepsWhatClustersNeedAndAReinstallAdoptsIt() {
        given(DEFAULTS);
        HostedCluster cluster = Examples.cluster(server.newNamespace(), "kept", "{}");
        eventually(() -> client.resource(cluster).create());
        List<String> kept = uids(cluster);

        installedValues = null;
        helm.uninstall().succeeded();

        assertThat(uids(cluster)).isEqualTo(kept);
        assertThat(ServiceRoles.SERVICES).flatMap(ChartTest::objectsOf).isEmpty();

        given(DEFAULTS);

        assertThat(uids(cluster)).isEqualTo(kept);
        assertThat(objectsOf(CONTROL_PLANE)).contains("Deployment");
        assertThat(priorityClasses())
                .extracting(priority -> priority.getMetadata().getName(), PriorityClass::getValue)
                .containsExactlyInAnyOrder(
                        tuple("hypershift-control-plane", 100000000),
                        tuple("hypershift-api-critical", 100001000),
                        tuple("hypershift-etcd", 100002000),
                        tuple("hypershift-operator", 100003000));
    }

    @Test
    @Order(ON_THE_DEFAULTS)
    void aProtectedClusterAndItsNamespaceCannotBeDeleted() {
        given(DEFAULTS);
        String namespace = server.newNamespace();
        HostedCluster cluster = Examples.cluster(namespace, "protected", "{}");
        cluster.getMetadata().setAnnotations(Map.of("hostplane.io/protect", "true"));
        eventually(() -> client.resource(cluster).create());

        eventually(() -> {
            assertThatThrownBy(() -> client.resource(cluster).dryRun().delete()).hasMessageContaining("is protected");
            assertThatThrownBy(() ->
                            client.namespaces().withName(namespace).dryRun().delete())
                    .hasMessageContaining("holds the protected HostedCluster");
        });
    }

    @Test
    void theFleetsJobsGetTheirPermissionsOnlyWhenSwitchedOn() {
        String[] granted = {"machine.openshift.io", "routes/status", "name: hostplane-webhooks", "ingresscontrollers"};
        UnaryOperator<String> rendered = on -> helm.template(
                        "{crds: {install: false}, webhooks: {enabled: %s}, requestServing: {enabled: %1$s}, sharedIngress: {enabled: %1$s}}"
                                .formatted(on))
                .succeeded();

        assertThat(rendered.apply("false")).doesNotContain(granted);
        assertThat(rendered.apply("true")).contains(granted);
    }

    @Test
    void theAlertsAndTheDashboardPassThroughHelmUnchanged() throws IOException {
        List<JsonNode> objects = DocumentReader.read(
                helm.template(
                                "{crds: {install: false}, prometheusRule: {enabled: true}, grafanaDashboard: {enabled: true}}")
                        .succeeded(),
                "the chart");

        assertThat(objects)
                .extracting(object -> object.path("spec"))
                .contains(yaml(Files.readString(CHART.resolve("files/monitoring/alerts.yaml"))));
        assertThat(objects)
                .extracting(object -> object.at("/data/hostplane.json").asText())
                .contains(Files.readString(CHART.resolve("files/monitoring/dashboard.json")));
    }

    @Test
    void theAlertsComeWithTheServiceMonitor() {
        String scraped =
                "{crds: {install: false}, serviceMonitor: {enabled: true}, networkPolicy: {enabled: false}, %s}";
        String served = "--api-versions=monitoring.coreos.com/v1/PrometheusRule";

        assertThat(helm.template(scraped.formatted(""), served).succeeded()).contains("kind: PrometheusRule");
        assertThat(helm.template(scraped.formatted("prometheusRule: {enabled: false}"), served)
                        .succeeded())
                .doesNotContain("kind: PrometheusRule");
    }

    @Test
    void bmacServiceIsOffUnlessAskedFor() {
        assertThat(helm.template("{crds: {install: false}}").succeeded())
                .contains("hostplane-" + IGNITION)
                .doesNotContain(BMAC);
    }

    @Test
    void whatHyperShiftInstallsCanBeLeftOut() {
        assertThat(helm.template("{crds: {install: false}, priorityClasses: {install: false}}")
                        .succeeded())
                .contains("kind: Deployment")
                .doesNotContain("kind: CustomResourceDefinition", "kind: PriorityClass");
    }

    @ParameterizedTest
    @FieldSource(SERVICES)
    @Lengthy
    void aServiceCanBeSwitchedOff(String off) {
        givenWithoutCrds("services: {%s: {enabled: false}}".formatted(off));

        assertThat(objectsOf(off)).isEmpty();
        assertThat(ServiceRoles.SERVICES)
                .filteredOn(service -> !service.equals(off))
                .allSatisfy(on -> assertThat(objectsOf(on)).hasSize(9));
    }

    @Test
    void aShardHasGuardedPodsOfItsOwn() {
        givenWithoutCrds("shards: [east, '2']");

        for (String service : List.of(HOSTED_CLUSTER, IGNITION)) {
            String instance = service + "-2";
            JsonNode pods =
                    yaml("{app.kubernetes.io/name: %s, app.kubernetes.io/part-of: hostplane}".formatted(instance));
            JsonNode template = object("apps/v1", "Deployment", instance).at("/spec/template");
            assertThat(template.at("/metadata/labels")).isEqualTo(pods);
            assertThat(template.at("/spec/serviceAccountName").asText()).isEqualTo("hostplane-" + service);
            assertThat(template.at("/spec/containers/0/env"))
                    .contains(yaml("{name: HOSTPLANE_SHARD_NAME, value: '2'}"));
            assertThat(object("policy/v1", "PodDisruptionBudget", instance).at("/spec/selector/matchLabels"))
                    .isEqualTo(pods);
            assertThat(object("networking.k8s.io/v1", "NetworkPolicy", instance).get("spec"))
                    .isEqualTo(yaml("{podSelector: {matchLabels: %s}, policyTypes: [Ingress]}".formatted(pods)));
        }
        assertThat(object("apps/v1", "Deployment", IGNITION).toString()).doesNotContain("HOSTPLANE_SHARD_NAME");
        assertThat(client.rbac()
                        .clusterRoles()
                        .withName("hostplane-" + IGNITION)
                        .require()
                        .getRules())
                .anyMatch(rule -> rule.getResources().equals(List.of("hostedcontrolplanes"))
                        && rule.getVerbs().contains("patch"));
    }

    @Test
    void onlyAServiceWhosePropertiesChangeIsRolled() {
        givenWithoutCrds(DEFAULTS);
        long hostedCluster = generation(HOSTED_CLUSTER);
        long controlPlane = generation(CONTROL_PLANE);

        helm.install(CHART, DEFAULTS, WITHOUT_CRDS).succeeded();
        assertThat(generation(CONTROL_PLANE)).isEqualTo(controlPlane);
        givenWithoutCrds("services: {control-plane-service: {properties: {hostplane.controller.workers: 2}}}");

        assertThat(generation(CONTROL_PLANE)).isEqualTo(controlPlane + 1);
        assertThat(generation(HOSTED_CLUSTER)).isEqualTo(hostedCluster);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            profiles: []                                                                          | true  | images from registry.k8s.io,
            allowedRepositories: []                                                               | true  | images from registry.k8s.io,
            allowedRepositories: [any]                                                            | true  | may run any image
            properties: {hostplane.backup: {bucket: b}}                                           | false | images from registry.k8s.io,
            services: {control-plane-service: {env: [{name: HOSTPLANE_BACKUP_BUCKET, value: b}]}} | false | images from registry.k8s.io,
            services: {ignition-service: {properties: {hostplane.backup.bucket: b}}}              | true  | images from registry.k8s.io,
            """)
    void theNotesSayWhetherThereIsAWayBackAndWhichImagesMayRun(String values, boolean warned, String images) {
        String output = helm.install(Helm.CHART, "{crds: {install: false}, %s}".formatted(values), "--dry-run")
                .succeeded();
        String notes = output.substring(output.indexOf("NOTES:"));

        assertThat(notes.contains("there is no way back") && notes.contains("hostplane.backup.bucket"))
                .isEqualTo(warned);
        assertThat(notes).contains(images);
    }

    @Test
    void springReadsPropertiesAsTheyWereGiven() throws IOException {
        givenWithoutCrds("""
                profiles: [json-logs]
                allowedRepositories: [registry.example/a, "registry.example:5000/b"]
                properties:
                  large: 10000000
                  fraction: 0.25
                  flag: true
                  nested: {by: {maps: 1}, overridden: 1}
                  list: [1, false, "a, b"]
                  looks.octal: "010"
                  looks.boolean: "no"
                  map[a.b/c]: ""
                  awkward: " \\"'\\\\ #: {{ fail 1 }} *a\\n---\\nserver.port: 1\\t\\x7f\\N\\L \\u00e9\\U0001F600 "
                services:
                  control-plane-service:
                    profiles: [extra, json-logs]
                    properties: {flag: false, nested.overridden: 0}
                """);

        assertThat(properties(CONTROL_PLANE))
                .isEqualTo(Map.ofEntries(
                        Map.entry("server.address", "0.0.0.0"),
                        Map.entry("server.port", "8080"),
                        Map.entry("spring.profiles.active[0]", "json-logs"),
                        Map.entry("spring.profiles.active[1]", "extra"),
                        Map.entry("hostplane.pods.allowed-repositories[0]", "registry.example/a"),
                        Map.entry("hostplane.pods.allowed-repositories[1]", "registry.example:5000/b"),
                        Map.entry("hostplane.openshift.enabled", "false"),
                        Map.entry("large", "10000000"),
                        Map.entry("fraction", "0.25"),
                        Map.entry("flag", "false"),
                        Map.entry("nested.by.maps", "1"),
                        Map.entry("nested.overridden", "0"),
                        Map.entry("list[0]", "1"),
                        Map.entry("list[1]", "false"),
                        Map.entry("list[2]", "a, b"),
                        Map.entry("looks.octal", "010"),
                        Map.entry("looks.boolean", "no"),
                        Map.entry("map[a.b/c]", ""),
                        Map.entry(
                                "awkward", " \"'\\ #: {{ fail 1 }} *a\n---\nserver.port: 1\t\u007f\u0085\u2028 é😀 ")));
        assertThat(properties(HOSTED_CLUSTER))
                .containsEntry("flag", "true")
                .doesNotContainKey("spring.profiles.active[1]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            alowedRepositories: [a]                                   | alowedRepositories
            services: {control-plane-service: {replica: 1}}           | replica
            services: {controlplane-service: {enabled: false}}        | services.controlplane-service is not a service
            services: {control-plane-service: {replicas: -1}}         | replicas
            image: {pullPolicy: Sometimes}                            | IfNotPresent
            image: {registry: "https://registry.example"}             | registry
            podLabels: {app.kubernetes.io/part-of: mine}              | Remove app.kubernetes.io/part-of from podLabels
            properties: {logging: {"a b": 1}}                         | a b
            properties: {server: {port: 1}}                           | Remove server.port from properties
            properties: {hostplane.pods.allowed-repositories: a}      | Use the value allowedRepositories
            properties: {hostplane.pods.allowedRepositories: a}       | Use the value allowedRepositories
            shards: [default]                                         | Remove default from shards
            shards: [East_1]                                          | shards
            serviceMonitor: {enabled: true}                           | networkPolicy.monitoringPeers
            ignition: {address: "https://boot.example"}               | address
            ignition: {service: {type: Route, nodePort: 30443}}       | Remove ignition.service.nodePort
            ignition: {address: 192.0.2.1, service: {type: Route}}    | A Route needs a DNS name
            properties: {hostplane.ignition.address: a}               | Use the value ignition.address
            """)
    void wrongValuesAreRefusedByName(String values, String message) {
        assertThat(helm.template(values).failed()).contains(message);
    }

    @Test
    void aServiceMonitorLeadsPrometheusToThePods() {
        client.resource("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: servicemonitors.monitoring.coreos.com}
                spec:
                  group: monitoring.coreos.com
                  names: {kind: ServiceMonitor, plural: servicemonitors}
                  scope: Namespaced
                  versions:
                    - name: v1
                      served: true
                      storage: true
                      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
                """).create();
        eventually(() ->
                assertThat(client.getApiResources("monitoring.coreos.com/v1")).isNotNull());
        String prometheus = "[{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}}]";

        givenWithoutCrds(
                "{serviceMonitor: {enabled: true, labels: {release: ours}}, networkPolicy: {monitoringPeers: %s}}"
                        .formatted(prometheus));

        JsonNode monitor = object("monitoring.coreos.com/v1", "ServiceMonitor", CONTROL_PLANE);
        JsonNode service = object("v1", "Service", CONTROL_PLANE);
        JsonNode pod = object("apps/v1", "Deployment", CONTROL_PLANE).at("/spec/template");
        assertThat(monitor.at("/metadata/labels/release").asText()).isEqualTo("ours");
        assertThat(service.at("/metadata/labels").properties())
                .containsAll(monitor.requiredAt("/spec/selector/matchLabels").properties());
        assertThat(service.at("/spec/selector")).isEqualTo(pod.at("/metadata/labels"));
        assertThat(monitor.at("/spec/endpoints"))
                .isEqualTo(yaml("[{port: actuator, path: /actuator/prometheus, interval: 30s}]"));
        assertThat(service.at("/spec/ports"))
                .isEqualTo(yaml("[{name: actuator, port: 8080, targetPort: actuator, protocol: TCP}]"));
        assertThat(pod.at("/spec/containers/0/ports"))
                .isEqualTo(yaml("[{name: actuator, containerPort: 8080, protocol: TCP}]"));
        assertThat(object("networking.k8s.io/v1", "NetworkPolicy", CONTROL_PLANE)
                        .at("/spec/ingress"))
                .isEqualTo(yaml("[{from: %s, ports: [{port: 8080, protocol: TCP}]}]".formatted(prometheus)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hosted-cluster-service | true  | patch  | hostedclusters.hypershift.openshift.io/status      | any
            hosted-cluster-service | true  | create | namespaces                                         | ''
            hosted-cluster-service | true  | update | leases.coordination.k8s.io                         | hostplane
            hosted-cluster-service | false | update | leases.coordination.k8s.io                         | kube-system
            hosted-cluster-service | false | delete | hostedclusters.hypershift.openshift.io             | any
            hosted-cluster-service | false | patch  | hostedcontrolplanes.hypershift.openshift.io/status | any
            hosted-cluster-service | false | create | deployments.apps                                   | any
            hosted-cluster-service | false | patch  | nodes                                              | ''
            control-plane-service  | true  | patch  | hostedcontrolplanes.hypershift.openshift.io/status | any
            control-plane-service  | true  | create | statefulsets.apps                                  | any
            control-plane-service  | true  | update | leases.coordination.k8s.io                         | hostplane
            control-plane-service  | false | patch  | hostedclusters.hypershift.openshift.io             | any
            control-plane-service  | false | delete | namespaces                                         | ''
            control-plane-service  | false | create | pods/exec                                          | any
            control-plane-service  | false | create | rolebindings.rbac.authorization.k8s.io             | any
            guest-config-service   | true  | patch  | hostedcontrolplanes.hypershift.openshift.io/status | any
            guest-config-service   | true  | update | leases.coordination.k8s.io                         | hostplane
            guest-config-service   | false | patch  | hostedclusters.hypershift.openshift.io             | any
            guest-config-service   | false | create | deployments.apps                                   | any
            ignition-service       | true  | create | secrets                                            | hostplane
            ignition-service       | false | create | secrets                                            | any
            ignition-service       | false | create | deployments.apps                                   | any
            """)
    @Order(ON_THE_DEFAULTS)
    void aServiceMayDoItsOwnJobAlone(String service, boolean allowed, String verb, String resource, String namespace) {
        given(DEFAULTS);
        Account account = Account.ofService(client, service);
        eventually(() -> assertThat(account.may("get", "hostedcontrolplanes.hypershift.openshift.io", ""))
                .isTrue());

        eventually(() -> assertThat(account.may(verb, resource, namespace)).isEqualTo(allowed));
    }

    @Test
    @Order(ON_THE_DEFAULTS)
    void tenantsReachTheirOwnClustersAndNothingBehindThem() {
        given(DEFAULTS);
        String own = server.newNamespace();
        Account viewer = tenant(own, "hostplane-tenant-view");
        Account editor = tenant(own, "hostplane-tenant-edit");

        eventually(() -> {
            assertThat(viewer.may("watch", "nodepools.hypershift.openshift.io", own))
                    .isTrue();
            assertThat(editor.may("create", CLUSTERS, own)).isTrue();
        });
        assertThat(editor.may("patch", "nodepools.hypershift.openshift.io/scale", own))
                .isTrue();
        assertThat(viewer.may("patch", CLUSTERS, own)).isFalse();
        assertThat(editor.may("get", CLUSTERS, "another")).isFalse();
        assertThat(editor.may("patch", CLUSTERS + "/status", own)).isFalse();
        assertThat(editor.may("create", "hostedcontrolplanes.hypershift.openshift.io", own))
                .isFalse();
        assertThat(editor.may("get", "secrets", own)).isFalse();
    }

    @Test
    void theBuiltInRolesReachClustersOnlyWhenAskedTo() {
        givenWithoutCrds(DEFAULTS);
        String own = server.newNamespace();
        Account viewer = tenant(own, "view");
        Account admin = tenant(own, "admin");
        eventually(() -> assertThat(admin.may("get", "secrets", own)).isTrue());
        assertThat(admin.may("get", CLUSTERS, own)).isFalse();

        givenWithoutCrds("tenantRoles: {aggregate: true}");

        eventually(() -> {
            assertThat(admin.may("create", CLUSTERS, own)).isTrue();
            assertThat(viewer.may("get", CLUSTERS, own)).isTrue();
        });
        assertThat(viewer.may("create", CLUSTERS, own)).isFalse();
    }

    @Test
    void onlyForOpenShiftAndOnlyUnderAPayloadsNamesMayWildcardsBeGranted() {
        givenWithoutCrds(DEFAULTS);
        String namespace = server.newNamespace();
        HasMetadata role = wildcardRole(namespace, "control-plane-operator");
        HasMetadata binding = binding(namespace, "control-plane-operator", "Role", "control-plane-operator");

        try (KubernetesClient service =
                        Account.ofService(client, HOSTED_CLUSTER).open();
                KubernetesClient other =
                        Account.ofService(client, CONTROL_PLANE).open()) {
            assertForbidden(service, role);
            assertThat(client.rbac()
                            .clusterRoles()
                            .withName("hostplane-" + HOSTED_CLUSTER)
                            .get()
                            .getRules())
                    .flatMap(rule -> rule.getVerbs())
                    .doesNotContain("escalate", "bind");

            givenWithoutCrds("openshift: {enabled: true}");

            eventually(() -> service.resource(role).serverSideApply());
            service.resource(binding).serverSideApply();
            assertThat(new Account(client, "control-plane-operator").may("create", "pods/exec", namespace))
                    .isTrue();
            assertForbidden(service, wildcardRole(namespace, "another"));
            assertForbidden(service, binding(namespace, "cluster-api", "ClusterRole", "cluster-admin"));
            assertForbidden(other, role);
        }
    }

    /** Brings the release to these values. Most tests share the defaults, and helm is not run for them again. */
    /** bmac-service is switched on, unless the values speak of it. */
    private static void given(String values, String... flags) {
        String wanted = values + List.of(flags);
        if (!wanted.equals(installedValues)) {
            installedValues = null;
            Stream<String> bmac = values.contains(BMAC)
                    ? Stream.empty()
                    : Stream.of("--set=services.%s.enabled=true".formatted(BMAC));
            assertThat(helm.install(
                                    CHART,
                                    values,
                                    Stream.concat(bmac, Stream.of(flags)).toArray(String[]::new))
                            .succeeded()
                            .split("\nNOTES:", -1)[0])
                    .as("What Helm says before the chart's own notes")
                    .doesNotContainIgnoringCase("warning");
            installedValues = wanted;
        }
    }

    /** The CRDs take most of an upgrade's time. */
    private static void givenWithoutCrds(String values) {
        given(values, WITHOUT_CRDS);
    }

    private static Deployment deployment(String service) {
        return client.apps()
                .deployments()
                .inNamespace(NAMESPACE)
                .withName("hostplane-" + service)
                .require();
    }

    private static long generation(String service) {
        return deployment(service).getMetadata().getGeneration();
    }

    private static JsonNode object(String apiVersion, String kind, String service) {
        HasMetadata object = client.genericKubernetesResources(apiVersion, kind)
                .inNamespace(NAMESPACE)
                .withName("hostplane-" + service)
                .require();
        return client.getKubernetesSerialization().convertValue(object, JsonNode.class);
    }

    /** The kinds of the service's objects that exist. */
    private static List<String> objectsOf(String service) {
        return Stream.of(
                        client.apps().deployments().inNamespace(NAMESPACE),
                        client.configMaps().inNamespace(NAMESPACE),
                        client.serviceAccounts().inNamespace(NAMESPACE),
                        client.policy().v1().podDisruptionBudget().inNamespace(NAMESPACE),
                        client.network().networkPolicies().inNamespace(NAMESPACE),
                        client.rbac().roles().inNamespace(NAMESPACE),
                        client.rbac().roleBindings().inNamespace(NAMESPACE),
                        client.rbac().clusterRoles(),
                        client.rbac().clusterRoleBindings())
                .<HasMetadata>map(kind -> kind.withName("hostplane-" + service).get())
                .filter(object -> object != null && !object.isMarkedForDeletion())
                .map(HasMetadata::getKind)
                .toList();
    }

    /** Of the cluster, the CRDs and the PriorityClasses, none of which may be on its way out. */
    private static List<String> uids(HostedCluster cluster) {
        List<HasMetadata> objects = Stream.of(List.of(cluster), Crds.all(), priorityClasses())
                .flatMap(List::stream)
                .<HasMetadata>map(object -> client.resource(object).require())
                .toList();
        assertThat(objects).noneMatch(HasMetadata::isMarkedForDeletion);
        return objects.stream().map(object -> object.getMetadata().getUid()).toList();
    }

    private static List<PriorityClass> priorityClasses() {
        return client.scheduling()
                .v1()
                .priorityClasses()
                .withLabel("app.kubernetes.io/part-of", "hostplane")
                .list()
                .getItems();
    }

    private static List<CustomResourceDefinitionSpec> crdSpecs() {
        return Crds.all().stream()
                .map(crd -> client.resource(crd).require().getSpec())
                .toList();
    }

    private static List<String> categoriesOfClusters() {
        return client.apiextensions()
                .v1()
                .customResourceDefinitions()
                .withName(CLUSTERS)
                .require()
                .getSpec()
                .getNames()
                .getCategories();
    }

    private static Map<String, String> properties(String service) throws IOException {
        String file =
                object("v1", "ConfigMap", service).at("/data/application.yaml").asText();
        EnumerablePropertySource<?> source = (EnumerablePropertySource<?>) new YamlPropertySourceLoader()
                .load(service, new ByteArrayResource(file.getBytes(UTF_8)))
                .get(0);
        Map<String, String> properties = new TreeMap<>();
        for (String name : source.getPropertyNames()) {
            properties.put(name, (String) source.getProperty(name));
        }
        return properties;
    }

    private static Account tenant(String namespace, String clusterRole) {
        client.resource(binding(namespace, clusterRole, "ClusterRole", clusterRole))
                .create();
        return new Account(client, clusterRole);
    }

    private static HasMetadata wildcardRole(String namespace, String name) {
        return client.getKubernetesSerialization().unmarshal("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: Role
                metadata: {namespace: %s, name: %s}
                rules: [{apiGroups: ["*"], resources: ["*"], verbs: ["*"]}]
                """.formatted(namespace, name));
    }

    /** Gives the role to the user who is named as the binding is. */
    private static HasMetadata binding(String namespace, String name, String roleKind, String role) {
        return client.getKubernetesSerialization().unmarshal("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: RoleBinding
                metadata: {namespace: %s, name: %s}
                subjects: [{kind: User, name: %s}]
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: %s, name: %s}
                """.formatted(namespace, name, name, roleKind, role));
    }

    private static void assertForbidden(KubernetesClient user, HasMetadata object) {
        assertThatThrownBy(() -> user.resource(object).serverSideApply()).hasMessageContaining("forbidden");
    }

    private static JsonNode yaml(String text) {
        return client.getKubernetesSerialization().unmarshal("---\n" + text, JsonNode.class);
    }
}
