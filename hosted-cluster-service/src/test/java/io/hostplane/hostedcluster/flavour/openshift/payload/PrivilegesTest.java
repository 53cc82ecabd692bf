package io.hostplane.hostedcluster.flavour.openshift.payload;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.ConditionTypes;
import io.hostplane.hostedcluster.Installation;
import io.hostplane.hostedcluster.RunningService;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.Registry;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a tenant may take of the management cluster. */
class PrivilegesTest {
    private static final String LEVEL = Installation.GROUP + "pod-security-admission-label-override";
    private static final String PRIORITY = Installation.GROUP + "control-plane-priority-class";
    private static final String OPERATOR = Installation.GROUP + "control-plane-operator-image";

    @RegisterExtension
    static final Installation HOSTPLANE = new Installation();

    @Test
    void aPriorityClassAndTolerationsTakeTheAdministratorsConsent() {
        ClusterHandle greedy = HOSTPLANE.cluster(
                "greedy",
                "annotations: {%s: urgent}".formatted(PRIORITY),
                "tolerations: [{operator: Exists}, {key: gpu, operator: Exists}]");
        ClusterHandle modest = HOSTPLANE.cluster(
                "modest",
                "{}",
                "tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 30}]");

        awaitRefusal(
                greedy,
                "PriorityClass urgent",
                "allowed-priority-classes",
                "every taint",
                "the taint gpu",
                "allowed-tolerations");
        assertThat(greedy.controlPlane().get()).isNull();
        modest.awaitCondition(ConditionTypes.VALID_CONFIGURATION, "True");
    }

    @Test
    @Lengthy
    void aRunningClusterKeepsWhatItHasAndGainsNothing() {
        RunningService service = HOSTPLANE.service();
        String operator = Registry.shared().host() + "/ocp/hypershift:4.20.7";
        RunningService.release("4.20.7");
        String tolerations = "tolerations: [{key: infra, operator: Exists}]";
        ClusterHandle plain = service.createOpenShift(
                service.newNamespace(),
                "plain",
                "release: {image: '%s'}".formatted(Registry.shared().pushRelease("4.19.92", Set.of())));
        eventually(() -> assertThat(level(plain))
                .as("under an operator that claims nothing")
                .isEqualTo("baseline"));
        plain.annotate(LEVEL, "privileged");
        awaitRefusal(plain, LEVEL, "allow-privileged");
        assertThat(level(plain)).isEqualTo("baseline");
        HOSTPLANE.discard(plain.get());

        restart("any", "urgent", "infra", true);
        ClusterHandle old = service.createOpenShift(service.newNamespace(), "old", tolerations);
        HOSTPLANE.patch(
                old.get(),
                "metadata: {annotations: {%s: privileged, %s: urgent, %s: '%s'}}"
                        .formatted(LEVEL, PRIORITY, OPERATOR, operator));
        eventually(() -> assertThat(HOSTPLANE
                        .client()
                        .apps()
                        .deployments()
                        .inNamespace(old.controlPlaneNamespace())
                        .withName("control-plane-operator")
                        .require()
                        .getSpec()
                        .getTemplate()
                        .getSpec()
                        .getContainers()
                        .get(0)
                        .getImage())
                .isEqualTo(operator));

        restart("", "", "", false);
        old.patchSpec("{\"labels\":{\"after\":\"upgrade\"}}");

        eventually(() ->
                assertThat(old.controlPlane().require().getSpec().labels()).containsKey("after"));
        assertThat(level(old)).isEqualTo("privileged");
        awaitRefusal(
                service.createOpenShift(service.newNamespace(), "new", tolerations),
                "Use one from: registry.k8s.io",
                "the taint infra");
        HOSTPLANE.patch(
                old.get(),
                "{metadata: {annotations: {%s: higher, %s: '%s-other'}}, spec: {tolerations: [{key: gpu, operator: Exists}]}}"
                        .formatted(PRIORITY, OPERATOR, operator));
        awaitRefusal(old, "PriorityClass higher", operator + "-other", "the taint gpu");
    }

    private static void restart(String repositories, String priorityClasses, String tolerations, boolean privileged) {
        HOSTPLANE
                .service()
                .whileStopped(
                        () -> {},
                        "--hostplane.tenants.allowed-repositories=" + repositories,
                        "--hostplane.tenants.allowed-priority-classes=" + priorityClasses,
                        "--hostplane.tenants.allowed-tolerations=" + tolerations,
                        "--hostplane.tenants.allow-privileged=" + privileged);
    }

    private static void awaitRefusal(ClusterHandle cluster, String... words) {
        eventually(() -> assertThat(
                        cluster.condition(ConditionTypes.VALID_CONFIGURATION).message())
                .contains(words));
    }

    private static String level(ClusterHandle cluster) {
        return HOSTPLANE
                .client()
                .namespaces()
                .withName(cluster.controlPlaneNamespace())
                .require()
                .getMetadata()
                .getLabels()
                .get("pod-security.kubernetes.io/enforce");
    }
}
