package io.hostplane.bmac.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.bmac.Samples;
import io.hostplane.bmac.report.HostPhase;
import io.hostplane.bmac.resource.MetadataKeys;
import io.hostplane.bmac.spoke.Enrol;
import io.hostplane.bmac.spoke.ReadAuthority;
import io.hostplane.common.status.Problem;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EnrolmentTest {
    private static final String CA = Samples.newAuthority();

    private final Sketch sketch = new Sketch().inRunningCluster();

    EnrolmentTest() {
        sketch.spoke.putAll(Map.of(ReadAuthority.class, CA, Enrol.class, true));
    }

    private String overrides() {
        return sketch.settle().agent.at("/spec/ignitionConfigOverrides").asText();
    }

    @Test
    void theAuthorityReachesTheAgentThroughTheAnnotation() {
        assertThat(Samples.authoritiesIn(overrides())).containsExactly(CA);
        assertThat(Samples.yaml(overrides()).at("/ignition/version").asText()).isEqualTo("3.1.0");
        assertThat(sketch.annotation(MetadataKeys.IGNITION)).isEqualTo(overrides());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theUsersOwnContentStays(boolean onTheAgent) {
        String own =
                "{\"ignition\":{\"version\":\"3.4.0\",\"security\":{\"tls\":{\"certificateAuthorities\":[{\"source\":\"data:,mine\"}]}}},\"later\":[1.50,\"é\"]}";
        if (onTheAgent) {
            sketch.agent.withObject("/spec").put("ignitionConfigOverrides", own);
        } else {
            sketch.annotated(MetadataKeys.IGNITION, own);
        }

        assertThat(Samples.authoritiesIn(overrides())).containsExactly("mine", CA);
        assertThat(overrides().replaceFirst(",\\{\"source\":\"data:text[^}]*}", ""))
                .isEqualTo(own);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{\"ignition\":7}", "{\"ignition\":{\"security\":{\"tls\":{\"certificateAuthorities\":{}}}}}"})
    void anOverrideWithNoPlaceForItIsReportedAndKept(String own) {
        sketch.annotated(MetadataKeys.IGNITION, own);

        assertThat(overrides()).isEqualTo(own);
        assertThat(sketch.problems())
                .singleElement()
                .asString()
                .contains(MetadataKeys.IGNITION, "no place for the cluster's CA");
    }

    @ParameterizedTest
    @ValueSource(strings = {"worker", "master"})
    void theSpokesObjectsAreMadeOnceAsTheInstallationBegins(String role) {
        assertThat(sketch.settle().annotation(MetadataKeys.ENROLLED)).isNull();

        sketch.agent("status: {role: %s}".formatted(role))
                .agent(Samples.INSTALLING)
                .settle()
                .settle();

        assertThat(sketch.tasks)
                .filteredOn(Enrol.class::isInstance)
                .singleElement()
                .extracting("cluster", "host", "role")
                .containsExactly("c", "h", role);
        assertThat(sketch.progress().step()).isEqualTo(HostPhase.ENROLLED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "{namespace: n, name: c}"})
    void aReclaimedAgentIsEnrolledAgainInItsNextCluster(String boundMeanwhile) {
        sketch.agent(Samples.INSTALLING).agent(Samples.stage("Done")).settle();

        sketch.agent("spec: {clusterDeploymentName: %s}".formatted(boundMeanwhile))
                .agent("status: {conditions: [], progress: null, debugInfo: {state: known-unbound}}")
                .settle();
        assertThat(sketch.progress().step()).isEqualTo(HostPhase.APPROVED);

        sketch.inRunningCluster().agent(Samples.INSTALLING).settle();
        assertThat(sketch.tasks).filteredOn(Enrol.class::isInstance).hasSize(2);
    }

    @Test
    void anApprovedAgentIsNotBoundWhileAValueIsLeftOut() {
        Sketch approved = new Sketch().settle().annotated(MetadataKeys.CLUSTER, "n/c");

        approved.annotated(MetadataKeys.INSTALLER_ARGUMENTS, "[\"--save-partlabel\", \"data\"")
                .settle();
        assertThat(approved.agent.at("/spec").has("clusterDeploymentName")).isFalse();

        approved.annotated(MetadataKeys.INSTALLER_ARGUMENTS, "[]").settle();
        assertThat(approved.agent.at("/spec/clusterDeploymentName/name").asText())
                .isEqualTo("c");
    }

    @Test
    void aDetachedHostGetsItsHardwareOnlyWithInspectionOff() {
        sketch.annotated(MetadataKeys.DETACHED, "mine").settle();

        assertThat(sketch.annotation(MetadataKeys.HARDWARE)).isNotNull();
        assertThat(sketch.annotation(MetadataKeys.INSPECT)).isEqualTo("disabled");
    }

    @Test
    void aHostThatIsDetachedOrHasJoinedMeanwhileIsStillEnrolled() {
        sketch.agent(Samples.stage("Done"))
                .agent("status: {debugInfo: {state: added-to-existing-cluster}}")
                .settle();

        assertThat(sketch.annotation(MetadataKeys.DETACHED)).isNotNull();
        assertThat(sketch.annotation(MetadataKeys.ENROLLED)).isNotNull();
        assertThat(sketch.tasks).noneMatch(ReadAuthority.class::isInstance);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "spec: {networking: {userManagedNetworking: true}}",
                "spec: {provisionRequirements: {controlPlaneAgents: 1}}"
            })
    void thePlatformNoneGetsTheAuthorityAlone(String none) {
        sketch.agent(Samples.INSTALLING).install = Samples.install("c", none);

        assertThat(Samples.authoritiesIn(overrides())).containsExactly(CA);
        assertThat(sketch.tasks).noneMatch(Enrol.class::isInstance);
    }

    @Test
    void aClusterThatIsMissingOrStillBeingInstalledIsNotAsked() {
        sketch.agent(Samples.INSTALLING).cluster = null;
        sketch.settle().cluster = Samples.cluster("c", "spec: {installed: false}");

        assertThat(sketch.settle().tasks).isEmpty();
    }

    @Test
    void aSpokesFailureIsReportedAndRetriedAndHoldsNoApproval() {
        sketch.spoke.put(ReadAuthority.class, Problem.invalid("It is down."));

        assertThat(sketch.settle().problems()).containsExactly("It is down.");
        assertThat(sketch.last.requeueDelay()).contains(Duration.ofSeconds(20));
        assertThat(sketch.approved()).isTrue();
    }
}
