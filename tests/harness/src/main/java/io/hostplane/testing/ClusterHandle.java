package io.hostplane.testing;

import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.local.management.LocalClients;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/** One HostedCluster, as its user sees it. */
public record ClusterHandle(KubernetesClient management, String namespace, String name) {
    public static ClusterHandle create(KubernetesClient management, HostedCluster cluster) {
        management.resource(cluster).create();
        return new ClusterHandle(
                management,
                cluster.getMetadata().getNamespace(),
                cluster.getMetadata().getName());
    }

    /** Null once it is gone. */
    public HostedCluster get() {
        return resource().get();
    }

    public String controlPlaneNamespace() {
        return namespace + "-" + name.replace('.', '-');
    }

    public Resource<HostedControlPlane> controlPlane() {
        return management
                .resources(HostedControlPlane.class)
                .inNamespace(controlPlaneNamespace())
                .withName(name);
    }

    public Resource<Secret> controlPlaneSecret(String secret) {
        return management.secrets().inNamespace(controlPlaneNamespace()).withName(secret);
    }

    public Resource<Secret> kubeconfigSecret() {
        return management.secrets().inNamespace(namespace).withName(name + "-admin-kubeconfig");
    }

    public String kubeconfig() {
        return new String(
                Base64.getDecoder()
                        .decode(kubeconfigSecret().require().getData().get("kubeconfig")),
                UTF_8);
    }

    /** An administrator's client of the guest, which the caller closes. */
    public KubernetesClient connect() {
        return LocalClients.open(kubeconfig(), "test");
    }

    public void patchSpec(String mergePatch) {
        resource().patch(PatchContext.of(PatchType.JSON_MERGE), "{\"spec\":" + mergePatch + "}");
    }

    public void annotate(String annotation, String value) {
        String patch = management
                .getKubernetesSerialization()
                .asJson(Map.of("metadata", Map.of("annotations", Map.of(annotation, value))));
        resource().patch(PatchContext.of(PatchType.JSON_MERGE), patch);
    }

    public Condition condition(String type) {
        return Condition.find(get().status().conditions(), type)
                .orElseThrow(() -> new AssertionError("No condition " + type));
    }

    /** Waits until the condition has this status for the present spec. */
    public Condition awaitCondition(String type, String status) {
        AtomicReference<Condition> seen = new AtomicReference<>();
        eventually(() -> {
            Condition condition = condition(type);
            seen.set(condition);
            assertEquals(status, condition.status(), condition::toString);
            assertEquals(get().getMetadata().getGeneration(), condition.observedGeneration());
        });
        return requireNonNull(seen.get());
    }

    /** Waits until it is available, and every component runs the present spec. */
    public ClusterHandle awaitSettled() {
        eventually(() -> {
            Condition progressing = awaitCondition(ConditionTypes.PROGRESSING, "False");
            assertEquals(Reasons.AS_EXPECTED, progressing.reason(), progressing::toString);
            assertEquals("True", condition(ConditionTypes.AVAILABLE).status());
        });
        return this;
    }

    public void deleteAndAwait() {
        resource().delete();
        eventually(() -> assertNull(get()));
    }

    private Resource<HostedCluster> resource() {
        return management.resources(HostedCluster.class).inNamespace(namespace).withName(name);
    }
}
