package io.hostplane.bmac.spoke;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.bmac.Samples;
import io.hostplane.common.status.Problem;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpokeTasksTest {
    private final Enrol enrol = new Enrol(
            "c",
            "h",
            "worker",
            Samples.host("h", Samples.MAC, "spec: {externallyProvisioned: true, inspectionMode: agent}")
                    .get("spec"),
            "{}");

    private JsonNode machineLike(String providerSpec) {
        return enrol.machine(
                Samples.yaml("{kind: Machine, metadata: {name: m}, spec: {providerSpec: %s}}".formatted(providerSpec)));
    }

    @Test
    void theSpokesHostHasNoBmcAndIsNotInspected() {
        assertThat(enrol.spokeHost()).isEqualTo(Samples.yaml("""
                apiVersion: metal3.io/v1alpha1
                kind: BareMetalHost
                metadata:
                  namespace: openshift-machine-api
                  name: h
                  annotations: {inspect.metal3.io: disabled, inspect.metal3.io/hardwaredetails: '{}'}
                spec:
                  online: false
                  automatedCleaningMode: metadata
                  description: Top shelf
                  bootMACAddress: '00:00:5e:00:53:af'
                  bmc: {address: '', credentialsName: ''}
                  consumerRef: {apiVersion: machine.openshift.io/v1beta1, kind: Machine, namespace: openshift-machine-api, name: c-h}
                """));
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "{}", "{value: {}}", "{value: {image: null}}", "{value: {image: text}}"})
    void aMasterWithoutAnImageIsAProblem(String providerSpec) {
        assertThatThrownBy(() -> machineLike(providerSpec))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("Machine m has no object at spec.providerSpec.value.image");
    }

    @ParameterizedTest
    @ValueSource(strings = {"worker", "master", "arbiter"})
    void theMachineHasItsAgentsRole(String role) {
        JsonNode master = Samples.yaml("spec: {providerSpec: {value: {image: {}}}}");

        JsonNode machine = new Enrol("c", "h", role, enrol.spec(), "{}").machine(master);

        assertThat(machine.at("/metadata/labels")).isEqualTo(Samples.yaml("""
                machine.openshift.io/cluster-api-cluster: c
                machine.openshift.io/cluster-api-machine-role: %s
                machine.openshift.io/cluster-api-machine-type: %1$s
                """.formatted(role)));
    }

    @Test
    void aMissingChecksumOrUrlIsEmpty() {
        assertThat(machineLike("{value: {image: {checksum: null}}}").at("/spec/providerSpec/value/image"))
                .isEqualTo(Samples.yaml("{checksum: '', url: ''}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {} | false | true
            {ownerReferences: [{kind: ReplicaSet, controller: true}]} | false | true
            {ownerReferences: [{kind: DaemonSet, controller: true}]} | false | false
            {annotations: {kubernetes.io/config.mirror: x}} | false | false
            {deletionTimestamp: "2030-01-01T11:54:00Z"} | false | true
            {deletionTimestamp: "2030-01-01T11:56:00Z"} | true | true
            {deletionTimestamp: "2030-01-01T11:54:00Z"} | true | false
            """)
    void aDrainWaitsForThePodsThatCanLeave(String metadata, boolean silentNode, boolean waits) {
        assertThat(Drain.mustLeave(
                        Samples.yaml("metadata: " + metadata), silentNode, Instant.parse("2030-01-01T12:00:00Z")))
                .isEqualTo(waits);
    }
}
