package io.hostplane.hostedcluster.flavour.openshift.payload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.TopologySpreadConstraint;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBinding;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.fabric8.kubernetes.api.model.rbac.PolicyRuleBuilder;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.api.model.rbac.Subject;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.value.Cidr;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.management.ManagementSettings;
import io.hostplane.common.release.ReleaseProperties;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.addon.metrics.MetricsSet;
import io.hostplane.hostedcluster.cluster.release.OpenShiftRelease;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Manifests;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Pods;
import io.hostplane.hostedcluster.fleet.OpenShiftProperties;
import io.hostplane.hostedcluster.platform.Platforms;
import io.hostplane.hostedcluster.platform.aws.account.AwsProperties;
import io.hostplane.hostedcluster.platform.spi.ClusterPlatform;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Pki;
import io.hostplane.support.network.ManagementNetwork;
import io.hostplane.support.registry.ReleaseImage;
import io.hostplane.support.registry.Releases;
import io.hostplane.support.workload.IgnitionServerRequest;
import io.hostplane.support.workload.PodOptions;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Registry;
import io.hostplane.testing.pod.DanglingReferences;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class PayloadComponentsTest {
    private static final OpenShiftProperties PROPERTIES =
            bind(OpenShiftProperties.class, Map.of("agent-provider-image", "agent:latest"));
    private static final String OWN_AUTHORITY = authority("registries");
    private static final String MANAGEMENT_AUTHORITY = authority("corporate");

    @AutoClose
    private static final Releases RELEASES = new Releases(
            bind(
                    ReleaseProperties.class,
                    Map.of(
                            "registry-overrides",
                            "b.example=two.example,a.example=one.example",
                            "ca-bundle",
                            OWN_AUTHORITY)),
            () -> new ManagementSettings("", "", "", List.of(), MANAGEMENT_AUTHORITY + OWN_AUTHORITY));

    private static final ManagementNetwork OPENSHIFT = new ManagementNetwork(
            ranges("192.0.2.1/32", "2001:db8::1/128"),
            List.of(),
            ranges("10.128.0.0/14"),
            ranges("172.30.0.0/16"),
            List.of(),
            List.of(),
            true);

    private HostedCluster cluster = cluster("{}");
    private OpenShiftProperties properties = PROPERTIES;
    private String version = "4.20.0";
    private Set<String> labels = Registry.TODAYS_LABELS;
    private Set<String> components = Registry.COMPONENTS;
    private boolean guestAnswers = true;

    @Test
    void whatAnOperatorDoesNotClaimIsOursAndRunsOnceTheGuestAnswers() {
        List<String> today = names(objects());
        labels = Set.of();

        assertThat(names(objects()))
                .filteredOn(name -> !today.contains(name))
                .containsExactlyInAnyOrder(
                        "Service machine-config-server",
                        "ConfigMap ignition-server-order",
                        "ServiceAccount cluster-autoscaler",
                        "Role cluster-autoscaler-management",
                        "RoleBinding cluster-autoscaler-management",
                        "Deployment cluster-autoscaler",
                        "ServiceAccount machine-approver",
                        "Role machine-approver",
                        "RoleBinding machine-approver",
                        "ConfigMap machine-approver-config",
                        "Deployment machine-approver");
        assertThat(names(objects())).noneMatch(name -> name.contains("csr"));
        guestAnswers = false;
        assertThat(names(objects())).doesNotContain("Deployment cluster-autoscaler", "Deployment machine-approver");
    }

    @Test
    void ignitionServiceIsToldTheImagesAndWhatTheServerCanDo() {
        labels = Set.of("io.openshift.hypershift.ignition-server-healthz-handler");
        components = Set.of("cluster-capi-controllers", "haproxy-router");

        assertThat(only(ConfigMap.class, objects())
                        .filter(it -> it.getMetadata().getName().equals(IgnitionServerRequest.CONFIG_MAP))
                        .map(IgnitionServerRequest::read))
                .containsExactly(new IgnitionServerRequest(
                        "example/release:4",
                        "example/hypershift",
                        Optional.of("example/haproxy-router"),
                        true,
                        "a.example=one.example,b.example=two.example",
                        OptionalLong.empty(),
                        Optional.empty(),
                        false));
    }

    @Test
    void theApproversConfigurationIsReadOnly() {
        labels = Set.of();

        assertThat(pod("machine-approver").getVolumes())
                .filteredOn(volume -> volume.getName().equals("config"))
                .extracting(volume -> volume.getConfigMap().getDefaultMode())
                .containsExactly(0440);
    }

    @Test
    void theAutoscalerFollowsTheSpec() {
        labels = Set.of();
        cluster = cluster(
                "autoscaling: {maxNodesTotal: 9, maxPodGracePeriod: 60, maxNodeProvisionTime: 20m, podPriorityThreshold: -5, expanders: [Priority, LeastWaste], scaleDown: {delayAfterAddSeconds: 30, utilizationThresholdPercent: 5}}");

        assertThat(Pods.main(pod("cluster-autoscaler")).getArgs())
                .endsWith(
                        "--max-nodes-total=9",
                        "--max-graceful-termination-sec=60",
                        "--max-node-provision-time=20m",
                        "--expendable-pods-priority-cutoff=-5",
                        "--expander=priority,least-waste",
                        "--scale-down-delay-after-add=30s",
                        "--scale-down-utilization-threshold=0.05");
    }

    @Test
    void theOperatorIsBoundToItsNamespaceAndCannotEscalate() {
        List<HasMetadata> objects = objects();

        assertThat(only(ClusterRoleBinding.class, objects).flatMap(binding -> binding.getSubjects().stream()))
                .extracting(Subject::getName)
                .isNotEmpty()
                .doesNotContain("control-plane-operator");
        assertThat(only(Role.class, objects).flatMap(role -> role.getRules().stream()))
                .noneMatch(rule -> rule.getApiGroups().contains("*"))
                .filteredOn(rule -> rule.getApiGroups().contains("rbac.authorization.k8s.io"))
                .flatMap(PolicyRule::getVerbs)
                .isNotEmpty()
                .doesNotContain("*", "bind", "escalate");
    }

    @Test
    void registryOverridesAreInOneOrder() {
        assertThat(Pods.main(pod("control-plane-operator")).getArgs())
                .contains("--registry-overrides=a.example=one.example,b.example=two.example");
    }

    @Test
    void theOperatorTrustsTheJdksCasThePropertiesAndTheManagementClusters() {
        String bundle = only(ConfigMap.class, objects())
                .findFirst()
                .orElseThrow()
                .getData()
                .get("ca-bundle.crt");

        assertThat(bundle).containsOnlyOnce(OWN_AUTHORITY).containsOnlyOnce(MANAGEMENT_AUTHORITY);
        assertThat(Pem.readCertificates(bundle)).hasSizeGreaterThan(20);
        assertThat(names(objects()))
                .containsSubsequence(
                        "ConfigMap openshift-config-managed-trusted-ca-bundle", "Deployment control-plane-operator");
    }

    @ParameterizedTest
    @CsvSource({
        "ConfigMap openshift-config-managed-trusted-ca-bundle, control-plane-operator",
        "ServiceAccount cluster-api, cluster-api",
        "Role control-plane-operator, control-plane-operator"
    })
    void theCheckOfReferencesMissesAnObjectThatIsLeftOut(String leftOut, String workload) {
        List<HasMetadata> others = objects().stream()
                .filter(object -> !names(List.of(object)).contains(leftOut))
                .toList();

        assertThat(DanglingReferences.among(objects())).doesNotContain(workload + ": " + leftOut);
        assertThat(DanglingReferences.among(others)).contains(workload + ": " + leftOut);
    }

    @Test
    void theOperatorGetsTheRightToTheMetricsWithTheSwitch() {
        PolicyRule metrics = new PolicyRuleBuilder()
                .withApiGroups("metrics.k8s.io")
                .withResources("pods")
                .withVerbs("get")
                .build();
        assertThat(rules("control-plane-operator")).doesNotContain(metrics);

        properties = bind(OpenShiftProperties.class, Map.of("cvo-metrics-access", "true"));

        assertThat(rules("control-plane-operator")).contains(metrics);
        assertThat(Pods.main(pod("control-plane-operator")).getEnv())
                .contains(new EnvVar("ENABLE_CVO_MANAGEMENT_CLUSTER_METRICS_ACCESS", "1", null));
    }

    @Test
    void withClusterMonitoringOpenShiftsPrometheusMayFindItsTargets() {
        assertThat(rules("openshift-prometheus")).isEmpty();

        properties = bind(OpenShiftProperties.class, Map.of("cluster-monitoring", "true"));

        assertThat(rules("openshift-prometheus"))
                .containsExactly(new PolicyRuleBuilder()
                        .withApiGroups("")
                        .withResources("services", "endpoints", "pods")
                        .withVerbs("get", "list", "watch")
                        .build());
        assertThat(only(RoleBinding.class, objects())
                        .filter(binding -> binding.getRoleRef().getName().equals("openshift-prometheus"))
                        .flatMap(binding -> binding.getSubjects().stream()))
                .containsExactly(new Subject(null, "ServiceAccount", "prometheus-k8s", "openshift-monitoring"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"cluster-autoscaler", "machine-approver"})
    void anAnnotationChoosesTheImageAndAProberAwaitsTheGuest(String name) {
        labels = Set.of();
        annotate("hypershift.openshift.io/" + name + "-image", "mine:1");

        assertThat(Pods.main(pod(name)).getImage()).isEqualTo("mine:1");
        assertThat(pod(name).getInitContainers()).singleElement().satisfies(prober -> {
            assertThat(prober.getImage()).isEqualTo("example/hypershift");
            assertThat(Stream.concat(prober.getCommand().stream(), prober.getArgs().stream()))
                    .contains("availability-prober", "https://kube-apiserver:6443/readyz");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"Private", "PublicAndPrivate"})
    void aPrivateClusterNeedsTheSwitchAndTheManagementClustersRegion(String access) {
        cluster = cluster(Specs.AWS.replace("region:", "endpointAccess: " + access + "\n    region:"));
        ClusterPlatform platform =
                Platforms.of(cluster, bind(OpenShiftProperties.class, Map.of("private-platform", "aws")));
        AwsProperties elsewhere = bind(AwsProperties.class, Map.of("region", "eu-west-1"));

        platform.check();
        platform.checkAccount(bind(AwsProperties.class, Map.of("region", "us-east-1")));
        Platforms.of(cluster(Specs.AWS), PROPERTIES).checkAccount(elsewhere);
        assertThatThrownBy(Platforms.of(cluster, PROPERTIES)::check)
                .isInstanceOf(Problem.class)
                .hasMessageContainingAll("spec.platform.aws.endpointAccess", "hostplane.openshift.private-platform");
        assertThatThrownBy(() -> platform.checkAccount(elsewhere))
                .isInstanceOf(Problem.class)
                .hasMessageContainingAll("spec.platform.aws.region is us-east-1", "eu-west-1");
    }

    @Test
    void aHighlyAvailableClusterHasSpreadReplicas() {
        assertThat(only(Deployment.class, objects()))
                .extracting(it -> it.getSpec().getReplicas())
                .containsExactly(1, 1);
        cluster = cluster("controllerAvailabilityPolicy: HighlyAvailable");

        assertThat(only(Deployment.class, objects()))
                .extracting(it -> it.getSpec().getReplicas())
                .containsExactly(3, 3);
        assertThat(pod("cluster-api").getTopologySpreadConstraints())
                .extracting(TopologySpreadConstraint::getTopologyKey)
                .containsExactly("topology.kubernetes.io/zone", "kubernetes.io/hostname");
    }

    @Test
    void theSpecAndTheAnnotationsReachThePods() {
        cluster = cluster(
                "{labels: {team: a, name: mine}, nodeSelector: {pool: guests}, tolerations: [{key: guests, operator: Exists}]}");
        annotate("hypershift.openshift.io/debug-deployments", "other, cluster-api");
        annotate("hypershift.openshift.io/capi-manager-image", "mine:1");
        annotate("resource-request-override.hypershift.openshift.io/cluster-api.manager", "memory=1Gi");

        Deployment manager = deployment("cluster-api");
        PodSpec pod = manager.getSpec().getTemplate().getSpec();
        assertThat(manager.getSpec().getReplicas()).isZero();
        assertThat(manager.getSpec().getTemplate().getMetadata().getLabels())
                .containsEntry("team", "a")
                .containsEntry("name", "cluster-api");
        assertThat(pod.getNodeSelector()).containsEntry("pool", "guests");
        assertThat(pod.getTolerations()).extracting(Toleration::getKey).contains("guests");
        assertThat(Pods.main(pod).getImage()).isEqualTo("mine:1");
        assertThat(Pods.main(pod).getResources().getRequests())
                .isEqualTo(Map.of("cpu", new Quantity("10m"), "memory", new Quantity("1Gi")));
    }

    @ParameterizedTest
    @CsvSource({
        "resource-request-override.hypershift.openshift.io/cluster-api.manager, memory=much",
        "hypershift.openshift.io/control-plane-priority-class, system-node-critical",
        "hypershift.openshift.io/pod-security-admission-label-override, open"
    })
    void aWrongAnnotationIsNamed(String annotation, String value) {
        annotate(annotation, value);

        assertThatThrownBy(() -> PodOptions.of(cluster))
                .isInstanceOf(Problem.class)
                .hasMessageContainingAll(annotation, value);
    }

    @Test
    void withoutMachineManagementNoClusterApiRuns() {
        cluster = cluster(Specs.AWS);
        annotate("hypershift.openshift.io/disable-machine-management", "true");

        assertThat(only(Deployment.class, objects()))
                .extracting(it -> it.getMetadata().getName())
                .containsExactly("control-plane-operator");
    }

    @Test
    void anOlderReleaseGetsNoFlagThatItLacks() {
        cluster = cluster(Specs.AWS);
        version = "4.15.3";

        assertThat(Pods.main(pod("capi-provider")).getArgs()).endsWith("--feature-gates=EKS=false");
        assertThat(Pods.main(pod("cluster-api")).getArgs())
                .noneMatch(flag -> flag.matches("--(feature-gates|skip-crd).*"));
    }

    @Test
    void aComponentThatTheReleaseLacksIsNamed() {
        components = Set.of("hypershift");

        assertThatThrownBy(this::objects)
                .isInstanceOf(Problem.class)
                .hasMessageContainingAll("cluster-capi-controllers", "capi-manager-image");
    }

    @Test
    void onOpenShiftTheWayOutAvoidsItsPodsAndUsesItsDns() {
        cluster = cluster(Specs.AWS);

        NetworkPolicy policy = only(NetworkPolicy.class, objects())
                .filter(it -> it.getMetadata().getName().equals("management-kas"))
                .findFirst()
                .orElseThrow();
        assertThat(policy.getSpec()
                        .getEgress()
                        .get(1)
                        .getTo()
                        .get(0)
                        .getIpBlock()
                        .getExcept())
                .containsExactly("192.0.2.1/32", "10.128.0.0/14");
        assertThat(policy.getSpec().getEgress().get(2).getPorts())
                .extracting(port -> port.getPort().getIntVal())
                .containsOnly(5353);
    }

    @ParameterizedTest
    @CsvSource({"AWS, aws", "Agent, agent", "Azure, azure", "PowerVS, powervs"})
    void aTypeWithoutItsSettingsNamesThem(String type, String block) {
        ClusterPlatform platform = Platforms.of(cluster("platform: {type: " + type + "}"), PROPERTIES);

        assertThatThrownBy(platform::check)
                .isInstanceOf(Problem.class)
                .hasMessageStartingWith("spec.platform." + block + " is missing");
        assertThat(platform.secrets()).isEmpty();
        assertThat(platform.outsideAccess()).isEmpty();
    }

    @Test
    void aRoleCannotAddALineToTheCredentialsFile() {
        ClusterPlatform platform = Platforms.of(
                cluster(Specs.AWS.replaceFirst("storageARN: .*", "storageARN: \"a\\\\nregion = b\"")), PROPERTIES);

        assertThatThrownBy(platform::check)
                .isInstanceOf(Problem.class)
                .hasMessageStartingWith("spec.platform.aws.rolesRef.storageARN");
    }

    @Test
    void aKubeconfigThatNamesAFileIsNotHandedToTheProvider() {
        ClusterPlatform platform = Platforms.of(cluster(Specs.of("kubevirt-remote")), PROPERTIES);
        Secret source = Secrets.of("a", "cloud", Map.of("config", "users: [{name: a, user: {tokenFile: token}}]"));

        assertThatThrownBy(() -> platform.infrastructureCredentials(name -> source))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("tokenFile");
    }

    @Test
    void aFieldThatTheModelLacksFailsAManifest() {
        assertThatThrownBy(() -> Manifests.read("pod/cluster-api", Container.class))
                .rootCause()
                .hasMessageContaining("serviceAccountName");
    }

    private static <T> T bind(Class<T> type, Map<String, String> values) {
        return new Binder(new MapConfigurationPropertySource(values)).bindOrCreate("", type);
    }

    private static String authority(String name) {
        return Pki.withDefaults(Clock.systemUTC()).newAuthority(name).certificatePem();
    }

    private List<PolicyRule> rules(String role) {
        return only(Role.class, objects())
                .filter(it -> it.getMetadata().getName().equals(role))
                .flatMap(it -> it.getRules().stream())
                .toList();
    }

    private static HostedCluster cluster(String specPatch) {
        ObjectNode cluster = new KubernetesSerialization()
                .convertValue(
                        Examples.cluster("clusters", "a", "{infraID: a-1, release: {image: 'example/release:4'}}"),
                        ObjectNode.class);
        Examples.merge(cluster.withObject("/spec"), specPatch);
        return new KubernetesSerialization().convertValue(cluster, HostedCluster.class);
    }

    private void annotate(String name, String value) {
        cluster.getMetadata().getAnnotations().put(name, value);
    }

    private List<HasMetadata> objects() {
        ReleaseImage release = new ReleaseImage(
                version,
                "sha256:0",
                components.stream().collect(Collectors.toMap(name -> name, name -> "example/" + name)),
                Set.of("amd64"));
        OpenShiftInputs inputs = new OpenShiftInputs(
                cluster,
                Platforms.of(cluster, PROPERTIES),
                new OpenShiftRelease(
                        release,
                        "example/hypershift",
                        labels.stream().collect(Collectors.toMap(label -> label, label -> "true"))),
                guestAnswers,
                OptionalLong.empty(),
                Optional.empty(),
                RELEASES.registryOverrides(),
                RELEASES.trustedAuthorities(),
                new FleetSettings(properties, MetricsSet.TELEMETRY, false, false));
        return PayloadComponents.of(inputs, () -> OPENSHIFT).stream()
                .flatMap(component -> component.get().stream())
                .toList();
    }

    private Deployment deployment(String name) {
        return only(Deployment.class, objects())
                .filter(it -> it.getMetadata().getName().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private PodSpec pod(String name) {
        return deployment(name).getSpec().getTemplate().getSpec();
    }

    private static <T> Stream<T> only(Class<T> kind, List<HasMetadata> objects) {
        return objects.stream().filter(kind::isInstance).map(kind::cast);
    }

    private static List<String> names(List<HasMetadata> objects) {
        return objects.stream()
                .map(object -> object.getKind() + " " + object.getMetadata().getName())
                .toList();
    }

    private static List<Cidr> ranges(String... texts) {
        return Stream.of(texts).map(text -> Cidr.parse(text).orElseThrow()).toList();
    }
}
