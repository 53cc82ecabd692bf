package io.hostplane.bmac.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.bmac.Samples;
import io.hostplane.bmac.report.HostPhase;
import io.hostplane.bmac.resource.MetadataKeys;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AttachmentTest {
    static final String OURS = "assisted-service-controller";

    /** Installed, detached and paused. */
    static Sketch atRest(boolean converged) {
        return new Sketch()
                .converged(converged)
                .agent(Samples.boundTo("n", "c"))
                .settle()
                .host(Samples.state("provisioned"))
                .agent(Samples.stage("Done"))
                .settle()
                .host("status: {operationalStatus: detached}")
                .settle();
    }

    @ParameterizedTest
    @CsvSource({
        "Starting installation, INSTALLING",
        "Writing image to disk, INSTALLING",
        "Rebooting, DETACHED",
        "Joined, DETACHED",
        "Done, DETACHED",
        "Failed, DETACHED"
    })
    void theClassicFlowDetachesFromTheFirstRebootOn(String stage, HostPhase step) {
        Sketch sketch = new Sketch()
                .settle()
                .host(Samples.state("provisioned"))
                .agent(Samples.INSTALLING)
                .agent(Samples.stage(stage))
                .settle();

        assertThat(sketch.progress().step()).isEqualTo(step);
        assertThat(sketch.annotation(MetadataKeys.DETACHED)).isEqualTo(step == HostPhase.DETACHED ? OURS : null);
        assertThat(sketch.annotation(MetadataKeys.PAUSED))
                .as("until metal3 reports it detached")
                .isNull();
    }

    @Test
    void theConvergedFlowDetachesAProvisionedHostWhateverTheStage() {
        Sketch sketch =
                new Sketch().converged(true).host(Samples.state("preparing")).agent(Samples.stage("Rebooting"));

        assertThat(sketch.settle().annotation(MetadataKeys.DETACHED)).isNull();
        assertThat(sketch.host(Samples.state("provisioned")).settle().annotation(MetadataKeys.DETACHED))
                .isEqualTo(OURS);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDetachedHostSkipsTheImageAndNothingElse(boolean converged) {
        Sketch sketch = new Sketch()
                .converged(converged)
                .annotated(MetadataKeys.DETACHED, "mine")
                .annotated(MetadataKeys.ROLE, "worker");
        JsonNode spec = sketch.host.get("spec").deepCopy();

        sketch.settle();

        assertThat(sketch.host.get("spec")).isEqualTo(spec);
        assertThat(sketch.agent.at("/spec/role").asText()).isEqualTo("worker");
    }

    @Test
    void aHostThatReportsItselfDetachedIsPausedWithACurrentCopyOfItsStatus() {
        Sketch sketch =
                atRest(false).host("status: {poweredOn: true, later: [1]}").settle();

        assertThat(sketch.annotation(MetadataKeys.PAUSED)).isEqualTo(OURS);
        assertThat(Samples.yaml(sketch.annotation(MetadataKeys.STATUS))).isEqualTo(sketch.host.get("status"));
        assertThat(sketch.annotated(
                                MetadataKeys.STATUS, sketch.host.get("status").toPrettyString())
                        .reconcile(1))
                .isZero();
    }

    @Test
    void pausingCanBeSwitchedOff() {
        Sketch sketch = new Sketch();
        sketch.pauses = false;

        sketch.agent(Samples.stage("Done"))
                .host("status: {operationalStatus: detached}")
                .settle();

        assertThat(sketch.host.at("/metadata/annotations").fieldNames())
                .toIterable()
                .contains(MetadataKeys.DETACHED)
                .doesNotContain(MetadataKeys.PAUSED, MetadataKeys.STATUS);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRestoredHostIsResumedOnlyIfItHasTheCopy(boolean converged) {
        Sketch restored = atRest(converged).host("status: null").settle();
        assertThat(restored.annotation(MetadataKeys.PAUSED)).isNull();
        assertThat(restored.annotation(MetadataKeys.STATUS)).isNotNull();
        assertThat(restored.annotation(MetadataKeys.DETACHED)).isEqualTo(OURS);

        assertThat(atRest(converged)
                        .host("status: null")
                        .annotated(MetadataKeys.STATUS, null)
                        .settle()
                        .annotation(MetadataKeys.PAUSED))
                .isEqualTo(OURS);
    }

    @Test
    void theRemovalAnnotationDelaysADeletionInTheConvergedFlowAlone() {
        Sketch sketch =
                atRest(true).annotated(MetadataKeys.REMOVE_ON_DELETE, "true").settle();

        assertThat(sketch.annotation(MetadataKeys.DETACHED)).isEqualTo("{\"deleteAction\":\"delay\"}");
        assertThat(sketch.annotated(MetadataKeys.REMOVE_ON_DELETE, null)
                        .settle()
                        .annotation(MetadataKeys.DETACHED))
                .isEqualTo(OURS);
        assertThat(atRest(false)
                        .annotated(MetadataKeys.REMOVE_ON_DELETE, "true")
                        .settle()
                        .annotation(MetadataKeys.DETACHED))
                .isEqualTo(OURS);
    }

    @Test
    void aHostMayStayManagedInTheConvergedFlowUnlessItIsToBeRemoved() {
        Sketch sketch = atRest(true).annotated(MetadataKeys.STAY_MANAGED, "").settle();

        assertThat(sketch.host.at("/metadata/annotations").fieldNames())
                .toIterable()
                .containsExactly(MetadataKeys.STAY_MANAGED);
        assertThat(sketch.annotated(MetadataKeys.REMOVE_ON_DELETE, "").settle().annotation(MetadataKeys.PAUSED))
                .isEqualTo(OURS);
        assertThat(atRest(false)
                        .annotated(MetadataKeys.STAY_MANAGED, "")
                        .settle()
                        .annotation(MetadataKeys.PAUSED))
                .isEqualTo(OURS);
    }

    @ParameterizedTest
    @CsvSource({"false, image", "true, customDeploy"})
    void anUnboundAgentsHostIsDeprovisionedBeforeItBootsAgain(boolean converged, String field) {
        Sketch sketch = atRest(converged)
                .annotated(MetadataKeys.ENROLLED, "once")
                .agent(Samples.UNBINDING)
                .settle();

        assertThat(sketch.host.at("/metadata/annotations").fieldNames())
                .toIterable()
                .isSubsetOf(MetadataKeys.INSPECT);
        assertThat(sketch.host.get("spec").has(field)).isFalse();
        assertThat(sketch.progress().step()).isEqualTo(HostPhase.UNBOUND);
        assertThat(sketch.host(Samples.state("deprovisioning"))
                        .settle()
                        .host
                        .get("spec")
                        .has(field))
                .isFalse();
        assertThat(sketch.host(Samples.state("available"))
                        .settle()
                        .host
                        .get("spec")
                        .has(field))
                .isTrue();
        assertThat(sketch.progress().step()).isEqualTo(HostPhase.BOOTING);
    }

    @Test
    void aClassicHostThatWasNeverDetachedKeepsItsImage() {
        Sketch sketch = new Sketch()
                .settle()
                .host(Samples.state("provisioned"))
                .agent(Samples.UNBINDING)
                .settle();

        assertThat(sketch.host.at("/spec/image/url").asText()).isEqualTo(Samples.ISO);
    }

    @ParameterizedTest
    @ValueSource(strings = {MetadataKeys.DETACHED, MetadataKeys.PAUSED})
    void anothersAnnotationIsNeitherChangedNorRemoved(String annotation) {
        Sketch sketch = atRest(true)
                .annotated(annotation, "maintenance")
                .settle()
                .agent(Samples.UNBINDING)
                .settle();

        assertThat(sketch.annotation(annotation)).isEqualTo("maintenance");
        assertThat(sketch.progress().waitsFor()).contains(annotation);
    }
}
