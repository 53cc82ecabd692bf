package io.hostplane.bmac;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.hostplane.bmac.report.HostPhase;
import io.hostplane.bmac.resource.MetadataKeys;
import io.hostplane.testing.Lengthy;
import java.util.List;
import org.junit.jupiter.api.Test;

@Lengthy
class ConvergedFlowTest extends WholeLifeChecks {
    ConvergedFlowTest(Hub hub) {
        super(hub, true);
    }

    private Rack.Thing pod(String namespace, String name, String node) {
        return hub.inSpoke(namespace, """
                apiVersion: v1
                kind: Pod
                metadata: {name: %s, labels: {app: %1$s}}
                spec: {nodeName: %s, terminationGracePeriodSeconds: 0, containers: [{name: a, image: a}]}
                status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
                """.formatted(name, node));
    }

    @Test
    void aDeletedHostsNodeIsDrainedWithinItsBudgetsAndRemoved() {
        rack.addCluster("c", hub.spoke.kubeconfig());
        Rack.Thing host = rack.create(Samples.host(
                "h",
                Samples.MAC,
                Samples.state("provisioned"),
                Samples.annotation(MetadataKeys.REMOVE_ON_DELETE, "true"),
                Samples.annotation(MetadataKeys.HOSTNAME, "leaving")));
        Rack.Thing agent = rack.create(Samples.agent(
                "a",
                Samples.MAC,
                Samples.boundTo(rack.namespace, "c"),
                Samples.stage("Done"),
                "status: {debugInfo: {state: installed}}"));
        agent.await("/spec/hostname", "leaving");
        String namespace = hub.spoke.newNamespace();
        hub.spoke
                .client()
                .resource(new ServiceAccountBuilder()
                        .withNewMetadata()
                        .withName("default")
                        .endMetadata()
                        .build())
                .inNamespace(namespace)
                .serverSideApply();
        Rack.Thing elsewhere = pod(namespace, "elsewhere", "staying");
        Rack.Thing staying = hub.inSpoke(null, "{apiVersion: v1, kind: Node, metadata: {name: staying}}");

        host.resource().delete();
        rack.awaitProblem("h", "NotFound", "no Node leaving", MetadataKeys.DRAIN_TIMEOUT);

        Rack.Thing free = pod(namespace, "free", "leaving");
        Rack.Thing guarded = pod(namespace, "guarded", "leaving");
        Rack.Thing budget = hub.inSpoke(
                namespace,
                "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b}, spec: {minAvailable: 1, selector: {matchLabels: {app: guarded}}}}");
        Rack.Thing node = hub.inSpoke(null, "{apiVersion: v1, kind: Node, metadata: {name: leaving}}");
        rack.awaitProblem("h", "DisruptionBudget", namespace + "/guarded");
        assertThat(node.text("/spec/unschedulable")).isEqualTo("true");
        assertThat(free.exists()).isFalse();
        assertThat(host.annotation(MetadataKeys.DRAIN_STATUS)).isEqualTo("draining in progress");
        assertThat(host.annotation(MetadataKeys.DETACHED)).contains("delay");

        budget.resource().delete();
        rack.awaitStep("h", HostPhase.REMOVING);
        assertThat(guarded.exists()).isFalse();
        assertThat(host.text("/spec/automatedCleaningMode")).isEqualTo("metadata");
        assertThat(List.of(node, agent)).allMatch(Rack.Thing::exists);

        host.change(Samples.state("deleting"));
        eventually(() -> assertThat(List.of(host, node, agent)).noneMatch(Rack.Thing::exists));
        assertThat(List.of(staying, elsewhere)).allMatch(Rack.Thing::exists);
    }
}
