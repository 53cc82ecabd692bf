package io.hostplane.hostedcluster.flavour.openshift.pool;

import static io.hostplane.hostedcluster.flavour.openshift.pool.PoolBootTest.KUBELET;
import static io.hostplane.hostedcluster.flavour.openshift.pool.PoolBootTest.MACHINE;
import static io.hostplane.hostedcluster.flavour.openshift.pool.PoolBootTest.config;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.hostplane.api.Metadata;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.platform.GivenPool;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class NodeTuningTest {
    private static final String TUNED =
            "{apiVersion: tuned.openshift.io/v1, kind: Tuned, metadata: {name: %s}, spec: {profile: []}}";
    private static final String PROFILE =
            "{apiVersion: performance.openshift.io/v2, kind: PerformanceProfile, metadata: {name: fast}, spec: {cpu: {reserved: '0', isolated: 1-3}}}";

    private final NodeTuning tuning = new NodeTuning(new GivenPool().input());

    @Test
    void aProfileThatTheOperatorCannotApplyIsAProblem() {
        Function<String, ConfigMap> degraded = status -> new ConfigMapBuilder(tuning("status-fast", PROFILE))
                .addToData("status", """
                        conditions:
                        - {type: Upgradeable, status: "True"}
                        - {type: Degraded, status: "%s", reason: BadCpuSet, message: CPU 9 is absent}
                        """.formatted(status))
                .build();

        assertThatCode(() -> NodeTuning.requireNotDegraded(degraded.apply("False")))
                .doesNotThrowAnyException();
        assertThatThrownBy(() -> NodeTuning.requireNotDegraded(degraded.apply("True")))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("spec.tuningConfig (BadCpuSet): CPU 9 is absent");
    }

    @Test
    void eachKindGoesWhereTheOperatorLooksForIt() {
        List<ConfigMap> objects = tuning.objects(
                List.of(
                        tuning("b", TUNED.formatted("second")),
                        tuning("speed", PROFILE),
                        tuning("a", TUNED.formatted("first"))),
                List.of(config("pods", KUBELET), config("plain", MACHINE.formatted("{}"))),
                List.of());

        assertThat(objects)
                .extracting(object -> (Metadata.key(object) + " "
                                + new TreeMap<>(object.getMetadata().getLabels()))
                        .replace(Metadata.GROUP + "/", ""))
                .containsExactly(
                        "clusters-demo/speed-workers {nodePool=workers, performanceprofile-config=true}",
                        "clusters-demo/tuned-workers {nodePool=workers, tuned-config=true}",
                        "clusters-demo/pods-workers {kubeletconfig-config=true, mirrored-config=true, nodePool=workers}");
        assertThat(ConfigManifest.read(objects.get(1), "tuning"))
                .extracting(manifest -> manifest.tree().at("/metadata/name").asText())
                .containsExactly("first", "second");
        assertThat(objects.get(2).getData()).isEqualTo(Map.of("config", KUBELET));
    }

    @Test
    void aLongNameIsCutToFitALabel() {
        assertThat(tuning.objects(List.of(tuning("p".repeat(80), PROFILE)), List.of(), List.of())
                        .get(0)
                        .getMetadata()
                        .getName())
                .hasSize(63)
                .matches("p+-[0-9a-f]{8}-workers");
    }

    @Test
    void aTunedPoolsNameHasAtMost63Characters() {
        IntFunction<List<ConfigMap>> named = length -> new NodeTuning(new GivenPool()
                        .pool("metadata: {name: %s}".formatted("p".repeat(length)))
                        .input())
                .objects(List.of(tuning("a", TUNED.formatted("a"))), List.of(), List.of());

        assertThat(named.apply(63))
                .singleElement()
                .satisfies(
                        object -> assertThat(object.getMetadata().getLabels()).containsValue("p".repeat(63)));
        assertThatThrownBy(() -> named.apply(64)).hasMessageContaining("which holds 63 characters");
    }

    @Test
    void whatTheOperatorWouldRefuseIsNamed() {
        assertThat(refusal(tuning("a", PROFILE), tuning("b", PROFILE))).contains("clusters/b is a second");
        assertThat(refusal(tuning("a", PROFILE.replace("'0'", "0"))))
                .contains("clusters/a, spec.cpu.reserved must be text");
        assertThat(refusal(tuning("a", TUNED.formatted("a").replace("profile", "profiles"))))
                .contains("spec.profiles is none of");
        assertThat(refusal(tuning("a", KUBELET))).contains("one of PerformanceProfile, Tuned");
        assertThat(refusal(config("a", PROFILE))).contains("no text entry 'tuning'");
        assertThat(refusal(tuning("tuned", PROFILE), tuning("a", TUNED.formatted("a"))))
                .contains("both yield ConfigMap clusters-demo/tuned-workers");
    }

    @Test
    void aProfilesKubeletConfigLeavesNoRoomForTheUsers() {
        ConfigMap generated = config("made", KUBELET)
                .edit()
                .editMetadata()
                .addToLabels(Metadata.GROUP + "/kubeletconfig-config", "true")
                .endMetadata()
                .build();

        assertThatThrownBy(() -> tuning.objects(List.of(), List.of(config("pods", KUBELET)), List.of(generated)))
                .hasMessageContainingAll("one KubeletConfig", "clusters/made", "clusters/pods");
    }

    @Test
    void withoutTheCapabilityTuningIsRefusedAndNothingIsMirrored() {
        NodeTuning disabled = new NodeTuning(new GivenPool()
                .clusterSpec("capabilities: {disabled: [NodeTuning]}")
                .input());

        assertThat(disabled.objects(List.of(), List.of(config("pods", KUBELET)), List.of()))
                .isEmpty();
        assertThatThrownBy(() -> disabled.objects(List.of(tuning("a", PROFILE)), List.of(), List.of()))
                .hasMessageContaining("disables NodeTuning");
    }

    private String refusal(ConfigMap... sources) {
        return assertThrows(Problem.class, () -> tuning.objects(List.of(sources), List.of(), List.of()))
                .message();
    }

    private static ConfigMap tuning(String name, String text) {
        return config(name, "").edit().withData(Map.of("tuning", text)).build();
    }
}
