package io.hostplane.bmac.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.bmac.Samples;
import io.hostplane.bmac.report.HostPhase;
import io.hostplane.bmac.resource.MetadataKeys;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgentSettingsTest {
    private static final String PREFIX = "bmac.agent-install.openshift.io";

    private final Sketch sketch = new Sketch();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /role | ` Worker ` | role | worker
            /role | master | role | master
            /role | arbiter | role | arbiter
            /role | AUTO-ASSIGN | role | auto-assign
            /hostname | Node-1.Lab.test | hostname | node-1.lab.test
            /machine-config-pool | worker-rt | machineConfigPool | worker-rt
            /installer-args | ["--append-karg", "a=b c"] | installerArgs | ["--append-karg", "a=b c"]
            /ignition-config-overrides | {"ignition": {"version": "3.2.0"}} | ignitionConfigOverrides | {"ignition": {"version": "3.2.0"}}
            /fencing-credentials-secret-name | mine | fencingCredentialsSecretRef | mine
            /create-fencing-credentials-secret | `` | fencingCredentialsSecretRef | made
            """)
    void anAnnotationReachesTheAgentWhichIsApproved(String annotation, String value, String field, String copied) {
        sketch.annotated(PREFIX + annotation, "\uFEFF" + value + "\r\n").settle();

        assertThat(sketch.agent.path("spec").path(field).asText()).isEqualTo(copied);
        assertThat(sketch.agent.at("/metadata/labels").path(MetadataKeys.HOST).asText())
                .isEqualTo("h");
        assertThat(sketch.approved()).isTrue();
        assertThat(sketch.problems()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /role | wroker | is 'wroker'. Make it master, worker
            /hostname | node_1 | Make it a DNS name
            /hostname | 192.0.2.1 | Make it a DNS name
            /machine-config-pool | two words | MachineConfigPool
            /installer-args | --append-karg | a JSON array of strings
            /installer-args | ["a", 1] | a JSON array of strings
            /installer-args | ["a"] ["b"] | a JSON array of strings
            /ignition-config-overrides | [] | a JSON object
            /ignition-config-overrides | {"a": 1, "a": 2} | each key given once
            /fencing-credentials-secret-name | a/b | the name of a Secret
            /cluster-reference | spoke | <namespace>/<name>
            /cluster-reference | a/b/c | <namespace>/<name>
            /cluster-reference | /b | <namespace>/<name>
            .node-label.zone | far east | a label's value
            .node-label.-zone | east | a label's key
            .agent-label.rack | #4 | a label's value
            .agent-label.agent-install.openshift.io/bmh | other | a label of assisted-service's
            """)
    void aBadValueIsNamedAndNotCopiedAndHoldsTheApprovalUntilItGoes(String annotation, String value, String words) {
        JsonNode spec = sketch.agent.get("spec").deepCopy();

        sketch.annotated(PREFIX + annotation, value).settle();

        assertThat(sketch.agent.get("spec")).isEqualTo(spec);
        assertThat(sketch.agent.at("/metadata/labels")).hasSize(2);
        assertThat(sketch.progress().step()).isEqualTo(HostPhase.MATCHED);
        assertThat(sketch.problems())
                .singleElement()
                .asString()
                .contains(PREFIX + annotation, "BareMetalHost n/h", words);
        assertThat(sketch.annotated(PREFIX + annotation, null).settle().approved())
                .isTrue();
    }

    @Test
    void aBadValueIsNamedBeforeTheAgentComesAndTakesNoApprovalBack() {
        sketch.settle()
                .annotated(MetadataKeys.ROLE, "boss")
                .annotated(MetadataKeys.HOSTNAME, "good")
                .settle();
        assertThat(sketch.approved()).isTrue();
        assertThat(sketch.agent.at("/spec/hostname").asText()).isEqualTo("good");

        sketch.agent = null;
        assertThat(sketch.settle().problems()).singleElement().asString().contains("'boss'");
    }

    @Test
    void valuesPastTheLimitsAreRefusedAndNotQuotedWhole() {
        sketch.annotated(MetadataKeys.IGNITION, "{\"password\":".repeat(101) + "1" + "}".repeat(101))
                .annotated(MetadataKeys.HOSTNAME, "a.".repeat(100_000) + "a")
                .settle();

        assertThat(sketch.problems())
                .hasSize(2)
                .allSatisfy(problem -> assertThat(problem).hasSizeLessThan(300).doesNotContain("password"));
    }

    @Test
    void theLongestNameFitsTheLabel() {
        sketch.host("metadata: {name: %s}".formatted("h".repeat(63))).settle();

        assertThat(sketch.problems()).isEmpty();
        assertThat(sketch.approved()).isTrue();
    }

    @Test
    void aNameTooLongForTheLabelIsReported() {
        sketch.host("metadata: {name: %s}".formatted("h".repeat(64))).settle();

        assertThat(sketch.problems()).singleElement().asString().contains("at most 63 characters");
        assertThat(sketch.approved()).isFalse();
    }

    @Test
    void whatNoAnnotationNamesStaysAndAnEmptyOneEmptiesItsField() {
        sketch.agent("spec: {role: master, hostname: mine, fencingCredentialsSecretRef: mine}")
                .agent(Samples.boundTo("n", "c"));

        sketch.annotated(MetadataKeys.HOSTNAME, "").settle();

        assertThat(sketch.agent.get("spec"))
                .isEqualTo(
                        Samples.yaml(
                                "{approved: true, role: master, hostname: '', fencingCredentialsSecretRef: mine, clusterDeploymentName: {namespace: n, name: c}}"));
    }

    @Test
    void aNamedFencingSecretWinsOverOneToBeMade() {
        sketch.annotated(MetadataKeys.FENCING_SECRET, "mine")
                .annotated(MetadataKeys.CREATE_FENCING_SECRET, "true")
                .settle();

        assertThat(sketch.agent.at("/spec/fencingCredentialsSecretRef").asText())
                .isEqualTo("mine");
    }

    @Test
    void nodeLabelsAreReplacedAndAgentLabelsOnlyAdded() {
        sketch.agent("spec: {nodeLabels: {old: x}}")
                .annotated(MetadataKeys.NODE_LABEL + "node-role.kubernetes.io/infra", "")
                .annotated(MetadataKeys.NODE_LABEL + "zone", "East")
                .annotated(MetadataKeys.AGENT_LABEL + "rack", "4")
                .settle();
        assertThat(sketch.agent.at("/spec/nodeLabels"))
                .isEqualTo(Samples.yaml("{node-role.kubernetes.io/infra: '', zone: East}"));

        sketch.annotated(MetadataKeys.NODE_LABEL + "zone", "not valid")
                .annotated(MetadataKeys.AGENT_LABEL + "rack", "5")
                .settle();
        assertThat(sketch.agent.at("/spec/nodeLabels/zone").asText()).isEqualTo("East");

        sketch.host("metadata: {annotations: null}").settle();
        assertThat(sketch.agent.get("spec").has("nodeLabels")).isFalse();
        assertThat(sketch.agent.at("/metadata/labels/rack").asText()).isEqualTo("5");
    }

    @Test
    void theClusterReferenceBindsAndUnbindsUnlessTheInfraEnvHasItsOwn() {
        JsonNode bound = Samples.yaml("{namespace: spokes, name: one}");
        sketch.annotated(MetadataKeys.CLUSTER, "Spokes / one").settle();
        assertThat(sketch.agent.at("/spec/clusterDeploymentName")).isEqualTo(bound);
        assertThat(sketch.progress().waitsFor()).endsWith("ClusterDeployment spokes/one");

        sketch.infraEnv = Samples.infraEnv("spec: {clusterRef: {namespace: spokes, name: one}}");
        assertThat(sketch.annotated(MetadataKeys.CLUSTER, "spokes/two").settle().problems())
                .singleElement()
                .asString()
                .contains("spec.clusterRef of InfraEnv n/rack");
        sketch.annotated(MetadataKeys.CLUSTER, "").settle();
        assertThat(sketch.agent.at("/spec/clusterDeploymentName")).isEqualTo(bound);

        sketch.infraEnv = Samples.infraEnv();
        assertThat(sketch.settle().agent.get("spec").has("clusterDeploymentName"))
                .isFalse();
    }

    @Test
    void aRivalLeavesAnAgentWithTheHostThatHadItFirst() {
        sketch.settle().rivals.add(Samples.host("twin", Samples.MAC));

        assertThat(sketch.agent(Samples.stage("Rebooting")).settle().progress().step())
                .isEqualTo(HostPhase.DETACHED);
        assertThat(sketch.problems()).singleElement().asString().contains("n/h and BareMetalHost n/twin");

        sketch.agent("metadata: {labels: {%s: twin}}".formatted(MetadataKeys.HOST));
        assertThat(sketch.plan().agent()).isEmpty();
    }

    @Property(seed = "7", tries = 200)
    void anyTextIsEitherReportedOrCopiedAndTheHostSettles(
            @ForAll
                    @StringLength(max = 12)
                    @Chars({'a', 'Z', '1', '.', '-', '/', ' ', '"', '[', ']', '{', '}', '%', '\n'})
                    String value,
            @ForAll @IntRange(max = 5) int which) {
        String annotation = List.of(
                        MetadataKeys.ROLE,
                        MetadataKeys.HOSTNAME,
                        MetadataKeys.INSTALLER_ARGUMENTS,
                        MetadataKeys.IGNITION,
                        MetadataKeys.CLUSTER,
                        MetadataKeys.NODE_LABEL + "a")
                .get(which);

        Sketch settled = new Sketch().annotated(annotation, value).settle();

        assertThat(settled.approved()).isEqualTo(settled.problems().isEmpty());
        assertThat(settled.annotation(annotation)).isEqualTo(value);
    }
}
