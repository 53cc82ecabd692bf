package io.hostplane.hostedcluster.fault;

import static io.hostplane.hostedcluster.Installation.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.value.Flavour;
import io.hostplane.common.apply.Secrets;
import io.hostplane.hostedcluster.RunningService;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import java.util.Map;

/** A cluster in a namespace of its own, which differs from its twins in nothing but that namespace. All text is YAML. */
record Specimen(ClusterHandle cluster, Flavour flavour) {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();

    /** It does not exist yet. */
    static Specimen of(RunningService service, Flavour flavour) {
        return new Specimen(new ClusterHandle(service.server().client(), service.newNamespace(), "c"), flavour);
    }

    KubernetesClient client() {
        return cluster.management();
    }

    /** Of the first release, or of the patch release after it. */
    String version(int patch) {
        return (flavour == Flavour.KUBERNETES ? "1.34." : "4.20.") + patch;
    }

    String image(int patch) {
        return flavour == Flavour.KUBERNETES
                ? "registry.k8s.io/kube-apiserver:v" + version(patch)
                : RunningService.release(version(patch));
    }

    void create(String... specPatches) {
        ObjectNode manifest = JSON.convertValue(
                Examples.cluster(cluster.namespace(), cluster.name(), "release: {image: '%s'}".formatted(image(0))),
                ObjectNode.class);
        for (String patch : specPatches) {
            Examples.merge(manifest.withObject("/spec"), patch);
        }
        ClusterHandle.create(client(), JSON.convertValue(manifest, HostedCluster.class));
    }

    void createPool() {
        ObjectNode pool = JSON.convertValue(Examples.pool(cluster.namespace(), "p", cluster.name()), ObjectNode.class);
        pool.withObject("/spec/release").put("image", image(0));
        client().resource(JSON.convertValue(pool, NodePool.class)).create();
    }

    Resource<NodePool> pool() {
        return client().resources(NodePool.class)
                .inNamespace(cluster.namespace())
                .withName("p");
    }

    void patchSpec(String patch) {
        cluster.patchSpec(json(patch).toString());
    }

    void putSecret(String name, Map<String, String> entries) {
        client().resource(Secrets.of(cluster.namespace(), name, entries)).serverSideApply();
    }

    /** Writes the control plane's status, in its operator's place. */
    void answer(String status) {
        cluster.controlPlane()
                .subresource("status")
                .patch(PatchContext.of(PatchType.JSON_MERGE), "{\"status\":" + json(status) + "}");
    }

    /** For the present spec. */
    void assertHolds(String type) {
        HostedCluster now = cluster.get();
        Condition condition = Condition.find(now.status().conditions(), type).orElseThrow();
        assertThat(condition.holds()).as("%s", condition).isTrue();
        assertThat(condition.observedGeneration()).isEqualTo(now.getMetadata().getGeneration());
    }
}
