package io.hostplane.bmac.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.bmac.Samples;
import io.hostplane.bmac.resource.MetadataKeys;
import io.hostplane.bmac.spoke.Drain;
import io.hostplane.bmac.spoke.RemoveNode;
import io.hostplane.common.status.Problem;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RemovalTest {
    private static Sketch removing() {
        return AttachmentTest.atRest(true)
                .annotated(MetadataKeys.REMOVE_ON_DELETE, "true")
                .host("spec: {automatedCleaningMode: disabled}")
                .settle()
                .deleted();
    }

    private static void assertLeftRunning(Sketch sketch) {
        assertThat(sketch.held()).isFalse();
        assertThat(sketch.annotation(MetadataKeys.PAUSED)).isNull();
        assertThat(sketch.annotation(MetadataKeys.DETACHED)).isEqualTo(AttachmentTest.OURS);
    }

    private static void assertAttached(Sketch sketch) {
        assertThat(sketch.host.at("/metadata/annotations").fieldNames())
                .toIterable()
                .doesNotContain(MetadataKeys.DETACHED, MetadataKeys.PAUSED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void withoutTheAnnotationTheNodeAndTheAgentAreLeftRunning(boolean converged) {
        Sketch sketch = AttachmentTest.atRest(converged)
                .annotated(MetadataKeys.REMOVE_ON_DELETE, converged ? null : "true")
                .deleted()
                .settle();

        assertLeftRunning(sketch);
        assertThat(sketch.agent).isNotNull();
        assertThat(sketch.tasks).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"false,", "true,", "true, true"})
    void aHostWhoseAgentIsGoneIsReleasedAndStaysDetached(boolean converged, String removal) {
        Sketch sketch = AttachmentTest.atRest(converged)
                .annotated(MetadataKeys.REMOVE_ON_DELETE, removal)
                .settle()
                .deleted();
        sketch.agent = null;

        assertLeftRunning(sketch.settle());
        assertThat(sketch.host.at("/spec/automatedCleaningMode").asText()).isEqualTo("disabled");
    }

    @Test
    void theValueFalseWipesNothing() {
        Sketch sketch =
                removing().annotated(MetadataKeys.REMOVE_ON_DELETE, " False").settle();

        assertThat(sketch.held()).isFalse();
        assertThat(sketch.tasks).isEmpty();
        assertThat(sketch.host.at("/spec/automatedCleaningMode").asText()).isEqualTo("disabled");
    }

    @Test
    void anothersPauseIsNamedBeforeTheNodeIsDrained() {
        Sketch sketch = removing().annotated(MetadataKeys.PAUSED, "maintenance").settle();

        assertThat(sketch.progress().toString()).contains(MetadataKeys.PAUSED);
        assertThat(sketch.tasks).isEmpty();
    }

    @Test
    void withoutTheFinalizerNothingIsDrainedSoTheHostStaysDetached() {
        Sketch sketch = removing().host("metadata: {finalizers: [metal3]}").settle();

        assertLeftRunning(sketch);
        assertThat(sketch.agent).isNotNull();
    }

    @Test
    void withoutTheLabelNothingHoldsItUp() {
        Sketch sketch = removing().host("metadata: {labels: null}").settle();

        assertThat(sketch.held()).isFalse();
        assertThat(sketch.annotation(MetadataKeys.PAUSED)).isNull();
        assertThat(sketch.annotation(MetadataKeys.DETACHED)).isEqualTo(AttachmentTest.OURS);
    }

    @Test
    void anUnboundAgentIsDeletedAtOnce() {
        Sketch sketch = removing().agent("spec: {clusterDeploymentName: null}").settle();

        assertThat(sketch.agent).isNull();
        assertThat(sketch.held()).isFalse();
        assertThat(sketch.tasks).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aNodeIsDrainedThenWipedThenRemovedHoweverSoonEachReconciliationIsCutOff(int writesPerReconciliation) {
        Sketch sketch = removing();
        Runnable reconciliations = () -> IntStream.range(0, 4).forEach(i -> sketch.reconcile(writesPerReconciliation));

        reconciliations.run();
        assertThat(sketch.annotation(MetadataKeys.DRAIN_STATUS)).isEqualTo("draining in progress");
        assertThat(sketch.annotation(MetadataKeys.DRAIN_START)).isEqualTo("2030-01-01T12:00:00Z");
        assertThat(sketch.annotation(MetadataKeys.DETACHED)).isNotNull();
        assertThat(sketch.last.requeueDelay()).contains(Duration.ofSeconds(20));

        sketch.spoke.putAll(Map.of(Drain.class, true, RemoveNode.class, true));
        reconciliations.run();
        assertThat(sketch.annotation(MetadataKeys.DRAIN_STATUS)).isEqualTo("drain succeeded");
        assertAttached(sketch);
        assertThat(sketch.host.at("/spec/automatedCleaningMode").asText()).isEqualTo("metadata");
        assertThat(sketch.tasks).containsOnly(new Drain("localhost.lab.test"));

        sketch.host(Samples.state("deleting"));
        reconciliations.run();
        assertThat(sketch.tasks).contains(new RemoveNode("localhost.lab.test"));
        assertThat(sketch.agent).isNull();
        assertThat(sketch.held()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "metadata: {finalizers: [" + MetadataKeys.AGENT_FINALIZER + "]}",
                "metadata: {annotations: {" + MetadataKeys.SKIP_SPOKE_CLEANUP + ": ''}}"
            })
    void theNodeIsLeftWhereAssistedServiceRemovesItOrItIsToStay(String agent) {
        Sketch sketch = removing()
                .agent(agent)
                .annotated(MetadataKeys.DRAIN_STATUS, "drain succeeded")
                .host(Samples.state("deleting"))
                .settle();

        assertThat(sketch.agent).isNull();
        assertThat(sketch.tasks).isEmpty();
    }

    @Test
    void aFailingDrainSaysWhyUntilItsTimeIsUp() {
        Sketch sketch =
                removing().annotated(MetadataKeys.DRAIN_TIMEOUT, " 1H 30m").host(Samples.state("deleting"));
        sketch.spoke.putAll(
                Map.of(Drain.class, Problem.invalid("No node."), RemoveNode.class, Problem.invalid("Down.")));

        sketch.settle().now = Sketch.NOW.plusSeconds(5399);
        assertThat(sketch.settle().annotation(MetadataKeys.DRAIN_STATUS)).isEqualTo("failed to drain node: No node.");

        sketch.now = Sketch.NOW.plusSeconds(5400);
        assertThat(sketch.settle().annotation(MetadataKeys.DRAIN_STATUS)).isEqualTo("drain timed out");
        assertThat(sketch.held()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "30, 2030-01-01T00:00:00Z, drain-timeout",
        "9999999999h, 2030-01-01T00:00:00Z, drain-timeout",
        "1m, yesterday, drain-started-at"
    })
    void aBadTimeStopsTheDrainAndIsNamed(String timeout, String start, String named) {
        Sketch sketch = removing()
                .annotated(MetadataKeys.DRAIN_TIMEOUT, timeout)
                .annotated(MetadataKeys.DRAIN_START, start)
                .settle();

        assertThat(sketch.problems()).singleElement().asString().contains(named);
        assertThat(sketch.tasks).isEmpty();
        assertThat(sketch.held()).isTrue();
    }
}
