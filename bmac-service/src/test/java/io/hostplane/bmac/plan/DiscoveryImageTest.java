package io.hostplane.bmac.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.bmac.Samples;
import io.hostplane.bmac.report.HostPhase;
import io.hostplane.bmac.resource.MetadataKeys;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiscoveryImageTest {
    private static final String NEW_ISO = "status: {isoDownloadURL: 'https://images.test/new.iso'}";

    private final Sketch sketch = new Sketch();

    private String image() {
        return sketch.host.at("/spec/image/url").textValue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"available", "ready"})
    void anAvailableHostBootsTheIsoWithoutInspectionOrCleaning(String state) {
        sketch.agent = null;

        sketch.host(Samples.state(state))
                .host("spec: {image: {url: old, checksum: abc}}")
                .settle();

        assertThat(sketch.host.at("/spec/image"))
                .isEqualTo(Samples.yaml("{url: '%s', format: live-iso}".formatted(Samples.ISO)));
        assertThat(sketch.host.at("/spec/online").asBoolean()).isTrue();
        assertThat(sketch.host.at("/spec/automatedCleaningMode").asText()).isEqualTo("disabled");
        assertThat(sketch.annotation(MetadataKeys.INSPECT)).isEqualTo("disabled");
        assertThat(sketch.host.at("/metadata/labels").path(MetadataKeys.BACKUP).asText())
                .isEqualTo("true");
        assertThat(sketch.held()).isTrue();
        assertThat(sketch.progress())
                .isEqualTo(HostPhase.BOOTING.waitingFor("an Agent in its namespace with the MAC " + Samples.MAC));
    }

    @ParameterizedTest
    @CsvSource({"agent, true", "fast, true", "disabled, false"})
    void aHostThatAsksForInspectionIsLeftToIronicAndServed(String mode, boolean inspected) {
        sketch.host("spec: {inspectionMode: %s}".formatted(mode)).settle();

        assertThat(sketch.annotation(MetadataKeys.INSPECT) == null).isEqualTo(inspected);
        assertThat(sketch.annotation(MetadataKeys.HARDWARE) == null).isEqualTo(inspected);
        assertThat(image()).isEqualTo(Samples.ISO);
        assertThat(sketch.approved()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHostWithoutTheLabelIsLeftAloneAndLosesTheFinalizer(boolean converged) {
        sketch.converged(converged)
                .host("metadata: {labels: null, finalizers: [theirs, %s]}".formatted(MetadataKeys.FINALIZER))
                .agent(Samples.stage("Done"));

        HostPlan plan = sketch.plan();

        assertThat(plan.host().changes()).isEqualTo(Samples.yaml("metadata: {finalizers: [theirs]}"));
        assertThat(plan.agent().orElseThrow().isEmpty()).isTrue();
        assertThat(plan.progress()).isEmpty();
    }

    @Test
    void nothingIsApprovedWithoutTheInfraEnvOrItsIso() {
        sketch.infraEnv = null;
        assertThat(sketch.settle().progress().waitsFor()).contains("the InfraEnv 'rack'");

        sketch.infraEnv = Samples.infraEnv("status: null");
        assertThat(sketch.settle().progress().waitsFor()).isEqualTo("InfraEnv n/rack to have an ISO");
        assertThat(sketch.annotation(MetadataKeys.INSPECT)).isEqualTo("disabled");
        assertThat(sketch.approved()).isFalse();
    }

    @Test
    void duringTheCoolDownInspectionAndCleaningAreOffAlready() {
        sketch.infraEnv = Samples.infraEnv("status: {createdTime: '%s'}".formatted(Sketch.NOW.minusSeconds(15)));

        sketch.reconcile(1);

        assertThat(sketch.last.requeueDelay()).contains(Duration.ofSeconds(45));
        assertThat(sketch.annotation(MetadataKeys.INSPECT)).isEqualTo("disabled");
        assertThat(sketch.host.at("/spec/automatedCleaningMode").asText()).isEqualTo("disabled");
        assertThat(sketch.settle().approved()).isFalse();
        assertThat(image()).isNull();

        sketch.now = Sketch.NOW.plusSeconds(45);
        assertThat(sketch.settle().approved()).isTrue();
        assertThat(image()).isEqualTo(Samples.ISO);
    }

    @Test
    void anIsoWithoutATimeHasNoCoolDown() {
        sketch.infraEnv = Samples.infraEnv("status: {createdTime: null}");

        sketch.settle();

        assertThat(image()).isEqualTo(Samples.ISO);
    }

    @Test
    void aNewIsoComesAfterItsCoolDownAndADeprovisioning() {
        sketch.settle().host(Samples.state("provisioned"));

        sketch.infraEnv = Samples.infraEnv(NEW_ISO, "status: {createdTime: '%s'}".formatted(Sketch.NOW));
        sketch.settle();
        assertThat(image()).isEqualTo(Samples.ISO);

        sketch.now = Sketch.NOW.plusSeconds(60);
        assertThat(sketch.settle().progress().step()).isEqualTo(HostPhase.DEPROVISIONING);
        assertThat(image()).isNull();

        sketch.host(Samples.state("available")).settle();
        assertThat(image()).endsWith("new.iso");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                Samples.INSTALLING,
                "status: {debugInfo: {state: preparing-for-installation}}",
                "status: {progress: {currentStage: Writing image to disk}}",
                "status: {progress: {currentStage: Done}}",
                "status: {conditions: [{type: Installed, reason: InstallationFailed}]}"
            })
    void aNewIsoDoesNotInterruptAnInstallation(String installing) {
        sketch.settle().host(Samples.state("provisioned")).agent(installing).infraEnv = Samples.infraEnv(NEW_ISO);

        sketch.settle();

        assertThat(image()).isEqualTo(Samples.ISO);
    }

    @Test
    void theConvergedFlowDeploysOnceItsBootImageIsReady() {
        sketch.converged(true).bootImagePending = true;
        assertThat(sketch.settle().progress().waitsFor()).contains("PreprovisioningImage n/h");
        assertThat(sketch.host.at("/spec").has("customDeploy")).isFalse();

        sketch.bootImagePending = false;
        sketch.settle();

        assertThat(sketch.host.at("/spec/customDeploy/method").asText()).isEqualTo("start_assisted_install");
        assertThat(sketch.host.at("/spec/automatedCleaningMode").asText()).isEqualTo("disabled");
        assertThat(sketch.host.at("/metadata/annotations"))
                .as("Ironic inspects it")
                .isEmpty();
        assertThat(image()).isNull();
        assertThat(sketch.approved()).isTrue();
    }
}
