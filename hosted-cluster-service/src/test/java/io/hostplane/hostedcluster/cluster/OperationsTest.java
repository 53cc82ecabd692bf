package io.hostplane.hostedcluster.cluster;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.PoolNodes;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.hostedcluster.RunningService;
import io.hostplane.hostedcluster.cluster.release.UpgradeRules;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What surrounds upgrades, hibernation and the other operations. The test plays the control plane's services. */
@ExtendWith(RunningService.Shared.class)
class OperationsTest {
    private static final String REPOSITORY = "registry.k8s.io/kube-apiserver:v";
    private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);

    private final RunningService service;
    private final KubernetesClient client;
    private final ClusterHandle cluster;

    /** The cluster has completed its first rollout, which waits for no add-on. */
    OperationsTest(RunningService service) {
        this.service = service;
        client = service.server().client();
        cluster = ClusterHandle.create(
                client,
                Examples.cluster(service.newNamespace(), "c", "release: {image: '%s1.33.4'}".formatted(REPOSITORY)));
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        report("1.33.4", condition(ConditionTypes.GUEST_CONFIGURED, "False", Reasons.WAITING_FOR_AVAILABLE));
        awaitHistory("1.33.4 COMPLETED");
    }

    @Test
    void aRefusedImageHoldsNothingElseUpAndIsTakenUpOnceThePoolsNodesHaveFollowed() {
        ObjectNode manifest =
                ClusterObjects.JSON.convertValue(Examples.pool(cluster.namespace(), "p", "c"), ObjectNode.class);
        manifest.withObject("/spec/release").put("image", REPOSITORY + "1.33.4");
        client.resource(ClusterObjects.JSON.convertValue(manifest, NodePool.class))
                .create();
        runNodes("v1.30.1");

        cluster.patchSpec(
                "{\"release\":{\"image\":\"%s1.34.3\"},\"nodeSelector\":{\"a\":\"b\"}}".formatted(REPOSITORY));
        cluster.annotate("hostplane.io/backup-now", "1");

        Condition refusal = cluster.awaitCondition(ConditionTypes.VALID_RELEASE_IMAGE, "False");
        assertThat(refusal.reason()).isEqualTo(Reasons.REFUSED);
        assertThat(refusal.message()).contains("NodePool " + cluster.namespace() + "/p, whose nodes run v1.30.1");
        eventually(() -> assertThat(Operation.BACKUP.requestIn(controlPlane())).contains("1"));
        assertThat(controlPlane().getSpec().nodeSelector()).containsEntry("a", "b");
        assertThat(controlPlane().getSpec().releaseImage()).isEqualTo(REPOSITORY + "1.33.4");
        awaitHistory("1.33.4 COMPLETED");

        runNodes("v1.33.4");
        awaitHistory("1.34.3 PARTIAL", "1.33.4 COMPLETED");
        assertThat(controlPlane().getSpec().releaseImage()).isEqualTo(REPOSITORY + "1.34.3");
    }

    @Test
    void aNewClusterBelowTheTableGetsNoControlPlaneAndOneAboveItIsCalledUntested() {
        ClusterHandle other = ClusterHandle.create(
                client,
                Examples.cluster(service.newNamespace(), "c", "release: {image: '%s1.29.0'}".formatted(REPOSITORY)));
        Resource<HostedControlPlane> controlPlane = client.resources(HostedControlPlane.class)
                .inNamespace(other.controlPlaneNamespace())
                .withName("c");

        assertThat(other.awaitCondition(ConditionTypes.VALID_RELEASE_IMAGE, "False")
                        .message())
                .contains("1.30 or later");
        assertThat(controlPlane.get()).isNull();

        other.patchSpec("{\"release\":{\"image\":\"%s1.99.0\"}}".formatted(REPOSITORY));
        assertThat(other.awaitCondition(ConditionTypes.VALID_RELEASE_IMAGE, "True")
                        .reason())
                .isEqualTo(Reasons.UNTESTED_VERSION);
        eventually(controlPlane::require);
    }

    @Test
    void anUpgradeIsCompleteOnlyOnceTheAddOnsHaveFollowed() {
        Condition earlier = condition(ConditionTypes.GUEST_CONFIGURED, "True", Reasons.AS_EXPECTED);
        upgradeTo("1.34.3");
        Condition settled = condition(ConditionTypes.PROGRESSING, "False", Reasons.AS_EXPECTED);

        report("1.34.3", settled, earlier);

        eventually(() -> assertThat(cluster.awaitCondition(ConditionTypes.PROGRESSING, "True")
                        .message())
                .contains("add-ons"));
        awaitHistory("1.34.3 PARTIAL", "1.33.4 COMPLETED");
        report("1.34.3", settled, condition(ConditionTypes.GUEST_CONFIGURED, "True", Reasons.AS_EXPECTED));
        awaitHistory("1.34.3 COMPLETED", "1.33.4 COMPLETED");

        report("1.34.3", settled, condition(ConditionTypes.GUEST_CONFIGURED, "False", Reasons.GUEST_UNREACHABLE));
        cluster.awaitCondition(ConditionTypes.GUEST_CONFIGURED, "False");
        assertThat(cluster.condition(ConditionTypes.PROGRESSING).holds()).isFalse();
    }

    @Test
    void anUpgradeThatIsPointedBackIsCompleteOnlyOnceTheControlPlaneSaysSo() {
        String type = Operation.UPGRADE.condition();
        upgradeTo("1.34.3");
        report("1.33.4", condition(type, "False", Reasons.REFUSED));
        assertThat(cluster.awaitCondition(type, "False").reason()).isEqualTo(Reasons.REFUSED);

        upgradeTo("1.33.4");

        assertThat(cluster.awaitCondition(type, "False").reason()).isEqualTo(Reasons.IN_PROGRESS);
        report("1.33.4", condition(type, "False", Reasons.REFUSED));
        eventually(() -> assertThat(cluster.condition(type).reason()).isEqualTo(Reasons.REFUSED));
        awaitHistory("1.33.4 PARTIAL", "1.34.3 PARTIAL", "1.33.4 COMPLETED");
        report("1.33.4", condition(type, "True", Reasons.AS_EXPECTED));
        awaitHistory("1.33.4 COMPLETED", "1.34.3 PARTIAL", "1.33.4 COMPLETED");
    }

    @Test
    void anOperationsEndAndItsFaultsAreEventsAndItsWaitsAreNot() {
        String type = Operation.BACKUP.condition();
        for (String reason : List.of("Postponed", "InProgress", "BucketUnavailable", "Refused", "AsExpected")) {
            report("1.33.4", condition(type, reason.equals("AsExpected") ? "True" : "False", reason));
            eventually(() -> assertThat(cluster.condition(type).reason()).isEqualTo(reason));
        }

        eventually(() -> assertThat(client.v1()
                        .events()
                        .inNamespace(cluster.namespace())
                        .list()
                        .getItems())
                .filteredOn(event -> event.getMessage().startsWith(type))
                .extracting(event -> event.getType() + " " + event.getReason())
                .containsExactlyInAnyOrder("Warning BucketUnavailable", "Warning Refused", "Normal AsExpected"));
    }

    @Test
    void aMisspeltHibernationIsNamedAndNeitherWakesTheClusterNorMakesItAnOutage() {
        hibernate();

        cluster.annotate(Operation.HIBERNATE, "ture");

        assertThat(cluster.awaitCondition(ConditionTypes.VALID_CONFIGURATION, "False")
                        .message())
                .contains("hostplane.io/hibernate is 'ture'");
        assertThat(Operation.wantsHibernation(controlPlane())).isTrue();
        assertThat(cluster.condition(ConditionTypes.AVAILABLE).reason()).isEqualTo(Reasons.HIBERNATED);
    }

    @Test
    void anOpenShiftClusterNamesTheAnnotationsThatItIgnores() {
        ClusterHandle openShift = service.createOpenShift(cluster.namespace(), "shifted", "{}");

        openShift.annotate(Operation.HIBERNATE, "true");

        assertThat(openShift
                        .awaitCondition(ConditionTypes.ALL_FIELDS_APPLIED, "False")
                        .message())
                .contains("no effect", Operation.HIBERNATE);
    }

    @Test
    void aHibernatedClusterWithoutACleanUpIsDeletedAsItSleeps() {
        cluster.annotate(GuestOptions.CLEAN_UP, "false");
        hibernate();

        client.resource(cluster.get()).delete();

        eventually(() -> assertThat(cluster.controlPlane().get()).isNull());
    }

    @Test
    void aHibernatedClusterWakesForItsCleanUpAndSleepsOnIfThatIsCalledOff() {
        deleteHibernatedWithCleanUp();

        report("1.33.4", condition(ConditionTypes.AVAILABLE, "True", Reasons.AS_EXPECTED));
        awaitCleanUpRequest();

        cluster.annotate(Metadata.PROTECT, "true");
        eventually(() -> assertThat(controlPlane().getMetadata().getAnnotations())
                .containsEntry(Operation.HIBERNATE, "true")
                .doesNotContainKeys(CleanupWaking.SINCE, GuestOptions.CLEAN_UP_REQUESTED));
    }

    @Test
    void aClusterThatDoesNotWakeHoldsItsDeletionOnlyForATime() {
        deleteHibernatedWithCleanUp();

        MergePatch.annotate(
                client,
                controlPlane(),
                CleanupWaking.SINCE,
                Instant.now().minusSeconds(601).toString());

        awaitCleanUpRequest();
    }

    private void deleteHibernatedWithCleanUp() {
        cluster.annotate(GuestOptions.CLEAN_UP, "true");
        hibernate();
        client.resource(cluster.get()).delete();
        eventually(() -> assertThat(cluster.condition(ConditionTypes.DESTROYED).message())
                .startsWith("Waking"));
        assertThat(controlPlane().getMetadata().getAnnotations())
                .doesNotContainKeys(Operation.HIBERNATE, GuestOptions.CLEAN_UP_REQUESTED);
    }

    private void awaitCleanUpRequest() {
        eventually(() -> assertThat(Metadata.annotation(controlPlane(), GuestOptions.CLEAN_UP_REQUESTED))
                .isPresent());
    }

    private void hibernate() {
        cluster.annotate(Operation.HIBERNATE, "true");
        eventually(() -> assertThat(Operation.wantsHibernation(controlPlane())).isTrue());
        report(
                "1.33.4",
                condition(ConditionTypes.HIBERNATED, "True", Reasons.AS_EXPECTED),
                condition(ConditionTypes.AVAILABLE, "False", Reasons.HIBERNATED));
        cluster.awaitCondition(ConditionTypes.HIBERNATED, "True");
    }

    private void upgradeTo(String version) {
        cluster.patchSpec("{\"release\":{\"image\":\"%s%s\"}}".formatted(REPOSITORY, version));
        eventually(() -> assertThat(controlPlane().getSpec().releaseImage()).isEqualTo(REPOSITORY + version));
    }

    /** As guest-config-service counts them. */
    private void runNodes(String version) {
        client.resource(new PoolNodes(Map.of("p", List.of(new PoolNodes.Count(version, 1, 0))))
                        .toConfigMap(cluster.controlPlaneNamespace()))
                .serverSideApply();
        eventually(() -> assertThat(UpgradeRules.ofNodes(client.resources(NodePool.class)
                        .inNamespace(cluster.namespace())
                        .withName("p")
                        .require()))
                .map(Object::toString)
                .containsExactly(version));
    }

    private void awaitHistory(String... updates) {
        eventually(() -> assertThat(cluster.get().status().version().history())
                .map(update -> update.version() + " " + update.state())
                .containsExactly(updates));
    }

    /** For the control plane's present generation. */
    private Condition condition(String type, String status, String reason) {
        return new Condition(
                type, status, reason, "", controlPlane().getMetadata().getGeneration(), Instant.EPOCH);
    }

    private void report(String runningVersion, Condition... conditions) {
        Map<String, Object> status = Map.of(
                "initialized", true, "releaseImage", REPOSITORY + runningVersion, "conditions", List.of(conditions));
        cluster.controlPlane().subresource("status").patch(MERGE, ClusterObjects.JSON.asJson(Map.of("status", status)));
    }

    private HostedControlPlane controlPlane() {
        return cluster.controlPlane().require();
    }
}
