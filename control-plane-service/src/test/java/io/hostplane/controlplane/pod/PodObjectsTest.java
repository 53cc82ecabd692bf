package io.hostplane.controlplane.pod;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.RequestServing;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.EtcdVersion;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.controlplane.Fixtures;
import io.hostplane.controlplane.secret.EgressConfig;
import io.hostplane.controlplane.spec.EtcdChoice;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Safeguards;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Sha256;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class PodObjectsTest {
    private static final String HIGHLY_AVAILABLE = "controllerAvailabilityPolicy: HighlyAvailable";

    private static Described annotated(Map<String, String> annotations, PodRuntimeProperties properties) {
        HostedControlPlane controlPlane = Fixtures.controlPlane("{}");
        controlPlane.getMetadata().setAnnotations(annotations);
        return Described.of(controlPlane, properties, "");
    }

    /** Of a cluster that has run this etcd. */
    private static Settings withEtcd(HostedControlPlane controlPlane, String version) {
        String release = controlPlane.getSpec().releaseImage();
        return Fixtures.settings(
                controlPlane,
                RolloutTarget.of(release).withReleases(release, new EtcdChoice(release, EtcdVersion.parse(version))));
    }

    private static PodRuntimeProperties withEtcdImage(String image) {
        return new Binder(new MapConfigurationPropertySource(
                        Map.of("pods.etcd-image", image, "pods.allowed-repositories", "any")))
                .bindOrCreate("pods", PodRuntimeProperties.class);
    }

    private static List<String> restartedBy(Described after) {
        Map<String, PodTemplateSpec> before = Described.of("{}").templates();
        return before.keySet().stream()
                .filter(name -> !before.get(name).equals(after.templates().get(name)))
                .toList();
    }

    private static List<String> images(Described described) {
        return described.templates().values().stream()
                .flatMap(pod -> pod.getSpec().getContainers().stream())
                .map(Container::getImage)
                .toList();
    }

    /** A release that changes one of these restarts that component in every cluster, and must say so in its notes. */
    @ParameterizedTest
    @CsvSource({
        "SingleReplica, etcd, 68b0be6d7321", "SingleReplica, kube-apiserver, d4c65395063b",
                "SingleReplica, kube-controller-manager, b92c45089ef2", "SingleReplica, kube-scheduler, ffb716753b71",
        "HighlyAvailable, etcd, e3e536949704", "HighlyAvailable, kube-apiserver, 92fac0fb4318",
                "HighlyAvailable, kube-controller-manager, 190baf5d54f3",
                "HighlyAvailable, kube-scheduler, 7ca056b38731"
    })
    void upgradingHostplaneRestartsNoPod(String policy, String component, String pinned) throws IOException {
        // Until its turn, a cluster of an earlier release has none of the safeguards.
        HostedControlPlane earlier = Fixtures.controlPlane("controllerAvailabilityPolicy: " + policy);
        ObjectMapper sorted = JsonMapper.builder()
                .enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
                .build();
        String template = sorted.writeValueAsString(sorted.valueToTree(
                Described.of(earlier, withEtcd(earlier, "3.6.5").with(Safeguards.NONE), Described.DEFAULTS, "")
                        .templates()
                        .get(component)));

        assertThat(Sha256.of(template).substring(0, 12)).as(template).isEqualTo(pinned);
    }

    @ParameterizedTest
    @CsvSource({
        "etcd-peer-tls, etcd",
        "kas-server-crt, kube-apiserver",
        "konnectivity-cluster, kube-apiserver",
        "kas-service-account-keys, kube-apiserver kube-controller-manager",
        "kube-scheduler-kubeconfig, kube-scheduler"
    })
    void aChangedSecretRestartsJustThePodsThatReadIt(String secret, String components) {
        assertThat(restartedBy(Described.of(Fixtures.controlPlane("{}"), Described.DEFAULTS, secret)))
                .containsExactly(components.split(" ", -1));
    }

    @Test
    void theSafeguardsRestartTheApiServerAlone() {
        HostedControlPlane earlier = Fixtures.controlPlane("{}");

        assertThat(restartedBy(Described.of(
                        earlier, Fixtures.settings(earlier).with(Safeguards.NONE), Described.DEFAULTS, "")))
                .containsExactly("kube-apiserver");
        assertThat(Described.of("{}")
                        .pod("kube-apiserver")
                        .getContainers()
                        .get(0)
                        .getArgs())
                .anyMatch(argument -> argument.matches("--kubelet-certificate-authority=.*/root-ca/ca.crt"))
                .anyMatch(argument -> argument.startsWith("--encryption-provider-config="));
    }

    @Test
    void anOptionRestartsThePodsThatItIsFor() {
        Described resized = annotated(
                Map.of(ControlPlaneOptions.REQUEST_OVERRIDE + "kube-scheduler.kube-scheduler", "Memory = 1Gi"),
                Described.DEFAULTS);
        Described urgent =
                annotated(Map.of("hypershift.openshift.io/etcd-priority-class", "urgent"), Described.DEFAULTS);

        assertThat(restartedBy(resized)).containsExactly("kube-scheduler");
        assertThat(resized.pod("kube-scheduler")
                        .getContainers()
                        .get(0)
                        .getResources()
                        .getRequests())
                .isEqualTo(Map.of("cpu", new Quantity("10m"), "memory", new Quantity("1Gi")));
        assertThat(restartedBy(urgent)).containsExactly("etcd");
        assertThat(urgent.pod("etcd").getPriorityClassName()).isEqualTo("urgent");
        assertThat(restartedBy(annotated(Map.of(ControlPlaneOptions.RESTART_DATE, "now"), Described.DEFAULTS)))
                .hasSize(4);
        assertThatThrownBy(() -> annotated(
                        Map.of(ControlPlaneOptions.REQUEST_OVERRIDE + "etcd.etcd", "memory=lots"), Described.DEFAULTS))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("etcd.etcd holds 'memory=lots'");
    }

    @Test
    void aSizesEffectsAndDedicatedNodesReachTheApiServerAlone() {
        Described sized = annotated(
                Map.of(
                        ControlPlaneOptions.MEMORY_LIMIT,
                        "4GiB",
                        ControlPlaneOptions.MAX_REQUESTS,
                        "50",
                        RequestServing.TOPOLOGY,
                        RequestServing.DEDICATED,
                        RequestServing.SCHEDULED,
                        "true",
                        RequestServing.NODE_SELECTOR,
                        "size=large"),
                Described.DEFAULTS);
        PodSpec pod = sized.pod("kube-apiserver");

        assertThat(restartedBy(sized)).containsExactly("kube-apiserver");
        assertThat(pod.getNodeSelector())
                .isEqualTo(Map.of(RequestServing.NODE, "true", RequestServing.CLUSTER, "clusters-c", "size", "large"));
        assertThat(pod.getTolerations())
                .extracting(Toleration::getKey)
                .contains(RequestServing.NODE, RequestServing.CLUSTER);
        assertThat(new KubernetesSerialization().asJson(pod.getContainers().get(0)))
                .contains("--max-requests-inflight=50", "{\"name\":\"GOMEMLIMIT\",\"value\":\"4GiB\"}");
    }

    @Test
    void theSmallSizeReachesEveryProgramAndTheStandardOneChangesNothing() {
        Described small = annotated(Map.of(ControlPlaneOptions.SIZE, " Small "), Described.DEFAULTS);

        assertThat(small.templates().values().stream().flatMap(pod -> pod.getSpec().getContainers().stream()))
                .hasSize(5)
                .allSatisfy(container -> assertThat(container.getEnv()).contains(new EnvVar("GOGC", "50", null)));
        assertThat(restartedBy(annotated(Map.of(ControlPlaneOptions.SIZE, "standard"), Described.DEFAULTS)))
                .isEmpty();
        assertThatThrownBy(() -> annotated(Map.of(ControlPlaneOptions.SIZE, "tiny"), Described.DEFAULTS))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("hostplane.io/size holds 'tiny'. Write it like small or standard.");
    }

    @Test
    void everyPodHasTheSpecsLabelsSelectorAndTolerationsAndNoToken() {
        Described described = Described.of(
                "{labels: {team: a}, nodeSelector: {disk: fast}, tolerations: [{key: busy, operator: Exists}]}");

        assertThat(described.templates().values()).hasSize(4).allSatisfy(pod -> {
            assertThat(pod.getMetadata().getLabels()).containsEntry("team", "a");
            assertThat(pod.getSpec().getNodeSelector()).containsOnly(Map.entry("disk", "fast"));
            assertThat(pod.getSpec().getTolerations())
                    .extracting(Toleration::getKey)
                    .contains("busy");
            assertThat(pod.getSpec().getAutomountServiceAccountToken()).isFalse();
        });
        assertThatThrownBy(() -> Described.of("labels: {hostplane.io/controller: mine}"))
                .hasMessageContaining("spec.labels has hostplane.io/controller");
    }

    @Test
    void onlyTheControllerManagerIsGivenACasKey() {
        Map<String, PodTemplateSpec> templates = Described.of("{}").templates();

        assertThat(templates.keySet().stream()
                        .filter(name -> templates.get(name).getSpec().getVolumes().stream()
                                .flatMap(volume -> Stream.ofNullable(volume.getProjected()))
                                .flatMap(projected -> projected.getSources().stream())
                                .flatMap(source -> source.getSecret().getItems().stream())
                                .anyMatch(item -> item.getKey().equals("ca.key"))))
                .containsExactly("kube-controller-manager");
    }

    @Test
    void highlyAvailableReplicasAreKeptApartAndHaveBudgets() {
        Described preferred = Described.of(HIGHLY_AVAILABLE);
        Described required = Described.of(
                Fixtures.controlPlane(HIGHLY_AVAILABLE),
                new PodRuntimeProperties(List.of("any"), null, null, PodRuntimeProperties.Spread.REQUIRED, false),
                "");

        assertThat(preferred.ofKind(StatefulSet.class).get(0).getSpec().getReplicas())
                .isEqualTo(3);
        assertThat(preferred.ofKind(Deployment.class))
                .extracting(it -> it.getSpec().getReplicas())
                .containsExactly(3, 2, 2);
        assertThat(preferred.ofKind(PodDisruptionBudget.class)).hasSize(4);
        assertThat(Described.of("{}").ofKind(PodDisruptionBudget.class))
                .as("one would block every drain")
                .isEmpty();
        assertThat(preferred
                        .pod("etcd")
                        .getAffinity()
                        .getPodAntiAffinity()
                        .getPreferredDuringSchedulingIgnoredDuringExecution())
                .extracting(term -> term.getPodAffinityTerm().getTopologyKey())
                .containsExactly("kubernetes.io/hostname", "topology.kubernetes.io/zone");
        assertThat(required.pod("etcd")
                        .getAffinity()
                        .getPodAntiAffinity()
                        .getRequiredDuringSchedulingIgnoredDuringExecution())
                .hasSize(2);
        assertThat(required.ofKind(Deployment.class)
                        .get(0)
                        .getSpec()
                        .getStrategy()
                        .getRollingUpdate()
                        .getMaxSurge()
                        .getIntVal())
                .as("a fourth replica would find no zone")
                .isZero();
    }

    @Test
    void theTunnelIsThereUnlessSwitchedOff() {
        PodSpec on = Described.of("{}").pod("kube-apiserver");
        PodSpec off = annotated(Map.of(ControlPlaneOptions.KONNECTIVITY, " False "), Described.DEFAULTS)
                .pod("kube-apiserver");

        assertThat(on.getContainers())
                .hasSize(2)
                .allSatisfy(container -> assertThat(container.getVolumeMounts())
                        .extracting(VolumeMount::getMountPath)
                        .contains(EgressConfig.SOCKET_DIRECTORY));
        assertThat(on.getContainers().get(0).getArgs())
                .anyMatch(flag -> flag.startsWith("--egress-selector-config-file="));
        assertThat(off.getContainers())
                .singleElement()
                .satisfies(server -> assertThat(server.getArgs()).noneMatch(flag -> flag.contains("egress")));
    }

    @Test
    void rangesKeepTheirOrderAndAUsersTextIsNoVariable() {
        Described described = Described.of(
                "{issuerURL: 'https://issuer.test/$(HOME)', networking: {serviceNetwork: [{cidr: 'fd00:10::/108'}, {cidr: 10.96.0.0/16}]}}");

        assertThat(described.pod("kube-apiserver").getContainers().get(0).getArgs())
                .contains(
                        "--service-cluster-ip-range=fd00:10::/108,10.96.0.0/16",
                        "--service-account-issuer=https://issuer.test/$$(HOME)");
    }

    @Test
    void imagesLieBesideTheReleaseUnlessAPropertyNamesThem() {
        String release = "releaseImage: mirror.test:5000/k8s/kube-apiserver:v1.33.4@sha256:" + "0".repeat(64);

        assertThat(images(Described.of(release)))
                .containsExactly(
                        "mirror.test:5000/k8s/etcd:3.5.34-0",
                        release.substring("releaseImage: ".length()),
                        "mirror.test:5000/k8s/kas-network-proxy/proxy-server:v0.33.0",
                        "mirror.test:5000/k8s/kube-controller-manager:v1.33.4",
                        "mirror.test:5000/k8s/kube-scheduler:v1.33.4");
        assertThat(images(annotated(
                        Map.of(),
                        new PodRuntimeProperties(
                                List.of("any"),
                                "own/etcd:1",
                                "own/tunnel:1",
                                PodRuntimeProperties.Spread.PREFERRED,
                                false))))
                .contains("own/etcd:1", "own/tunnel:1");
    }

    @Test
    void etcdMovesAheadOfAReleaseThatNeedNoLongerBeAllowed() {
        HostedControlPlane controlPlane = Fixtures.controlPlane("releaseImage: new.test/kube-apiserver:v1.34.3");
        RolloutTarget stage = RolloutTarget.of("")
                .withReleases(
                        "old.test/kube-apiserver:v1.33.4",
                        EtcdChoice.of(controlPlane.getSpec().releaseImage()));
        PodRuntimeProperties onlyNew =
                new PodRuntimeProperties(List.of("new.test"), null, null, PodRuntimeProperties.Spread.PREFERRED, false);

        assertThat(images(Described.of(controlPlane, Fixtures.settings(controlPlane, stage), onlyNew, "")))
                .startsWith("new.test/etcd:3.6.16-0", "old.test/kube-apiserver:v1.33.4");
    }

    @Test
    void anUpgradeTriesEachEtcdOnItsPathFirst() {
        HostedControlPlane controlPlane = Fixtures.controlPlane("releaseImage: old.test/kube-apiserver:v1.33.4");
        Described present = Described.of(controlPlane, withEtcd(controlPlane, "3.5.24"), Described.DEFAULTS, "");
        String target = "new.test/kube-apiserver:v1.34.3";

        List<PodSettings> steps = present.settings().images().etcdPath(target).orElseThrow().stream()
                .map(etcd ->
                        Fixtures.settings(controlPlane, RolloutTarget.of(target).withReleases(target, etcd)))
                .map(settings -> Described.of(controlPlane, settings, Described.DEFAULTS, "")
                        .settings())
                .toList();

        assertThat(images(present)).startsWith("old.test/etcd:3.5.24-0");
        assertThat(SidePods.trial(
                                present.templates().get("kube-scheduler"),
                                steps.subList(0, steps.size() - 1),
                                steps.get(steps.size() - 1))
                        .getSpec()
                        .getTemplate()
                        .getSpec()
                        .getContainers())
                .map(Container::getImage)
                .hasSize(5)
                .contains("new.test/etcd:3.5.34-0", "new.test/etcd:3.6.16-0", target);
    }

    @Test
    void aNamedEtcdIsNotMovedAndAnOlderMinorVersionIsRefused() {
        HostedControlPlane controlPlane = Fixtures.controlPlane("{}");
        PodRuntimeProperties named = withEtcdImage("own/etcd:v3.5.21");
        String target = "kube-apiserver:v1.35.0";

        assertThat(Described.of(controlPlane, withEtcd(controlPlane, "3.5.21"), named, "")
                        .settings()
                        .images()
                        .etcdPath(target)
                        .orElseThrow())
                .containsExactly(new EtcdChoice(target, EtcdVersion.parse("3.5.21")));
        assertThat(images(Described.of(controlPlane, named, "")))
                .as("A new cluster")
                .startsWith("own/etcd:v3.5.21");
        assertThatThrownBy(() -> Described.of(controlPlane, withEtcd(controlPlane, "3.6.5"), named, ""))
                .isInstanceOf(Problem.class)
                .hasMessageContainingAll("hostplane.pods.etcd-image", "has run 3.6.5", "image of 3.6");
    }

    @Test
    void theManagementClustersOwnPrioritiesAreRefused() {
        assertThatThrownBy(() -> annotated(
                        Map.of("hypershift.openshift.io/etcd-priority-class", "system-node-critical"),
                        Described.DEFAULTS))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("etcd-priority-class names system-node-critical");
    }

    @ParameterizedTest
    @CsvSource({
        "r.test/k8s/tunnel:1, true",
        "r.test/k8s@sha256:0, true",
        "r.test/k8s-other/tunnel:1, false",
        "r.test.example/k8s/tunnel:1, false",
        "tunnel:1, false"
    })
    void theAllowListMatchesWholePathElements(String image, boolean allowed) {
        HostedControlPlane controlPlane = Fixtures.controlPlane("releaseImage: r.test/k8s/kube-apiserver:v1.34.3");
        controlPlane.getMetadata().setAnnotations(Map.of(ControlPlaneOptions.KONNECTIVITY_IMAGE, image));
        PodRuntimeProperties properties = new PodRuntimeProperties(
                List.of(" r.test/k8s/ "), null, null, PodRuntimeProperties.Spread.PREFERRED, false);
        Problems problems = new Problems();

        assertThat(problems.run(() -> Described.of(controlPlane, properties, "")))
                .isEqualTo(allowed);
        problems.combined()
                .ifPresent(problem -> assertThat(problem.message())
                        .contains(image, "konnectivity-server-image", "Use one from: r.test/k8s."));
    }

    @Test
    void imagesComeFromKubernetesOwnRegistryByDefault() {
        PodRuntimeProperties defaults = new Binder().bindOrCreate("hostplane.pods", PodRuntimeProperties.class);

        assertThat(Described.of(
                                Fixtures.controlPlane("releaseImage: registry.k8s.io/kube-apiserver:v1.34.3"),
                                defaults,
                                "")
                        .templates())
                .hasSize(4);
        assertThatThrownBy(() -> Described.of(
                        Fixtures.controlPlane("releaseImage: registry.k8s.io.test/kube-apiserver:v1.34.3"),
                        defaults,
                        ""))
                .hasMessageContaining("Use one from: registry.k8s.io.");
    }
}
