package io.hostplane.controlplane.operation;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.Secrets;
import io.hostplane.controlplane.Fixtures;
import io.hostplane.local.management.LocalClients;
import io.hostplane.pki.Credential;
import io.hostplane.support.etcd.EtcdClient;
import io.hostplane.testing.NumberedWrites;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/** One HostedControlPlane, as hosted-cluster-service would drive it. */
record Plane(KubernetesClient management, String namespace) {
    private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);

    /** Its backups are those of the HostedCluster {@code clusters/<cluster>}, which does not exist. */
    Plane create(String cluster, String specPatch, Map<String, String> annotations) {
        HostedControlPlane controlPlane = Fixtures.controlPlane(specPatch);
        controlPlane.getMetadata().setNamespace(namespace);
        controlPlane.getMetadata().getAnnotations().putAll(annotations);
        controlPlane.getMetadata().getAnnotations().put(Metadata.CLUSTER, "clusters/" + cluster);
        management.resource(tenant()).serverSideApply();
        management.resource(controlPlane).create();
        return this;
    }

    static Namespace tenant() {
        return new NamespaceBuilder()
                .withNewMetadata()
                .withName("clusters")
                .endMetadata()
                .build();
    }

    Resource<HostedControlPlane> resource() {
        return management
                .resources(HostedControlPlane.class)
                .inNamespace(namespace)
                .withName("c");
    }

    void patchSpec(String json) {
        resource().patch(MERGE, "{\"spec\":" + json + "}");
    }

    void annotate(String name, String value) {
        MergePatch.annotate(management, resource().get(), name, value);
    }

    /** Returns how the answer begins. */
    String ask(Operation operation, String request) {
        annotate(operation.annotation().orElseThrow(), request);
        return Operation.answering(request);
    }

    /** Returns the message of its success. */
    String run(Operation operation, String request) {
        return await(operation.condition(), Reasons.AS_EXPECTED, ask(operation, request));
    }

    /** Returns the backup's name. */
    String backUp(String request) {
        return run(Operation.BACKUP, request).replaceFirst(".*Backup (\\S+) .*", "$1");
    }

    /** Returns the message. */
    String await(String type, String reason, String... words) {
        AtomicReference<String> message = new AtomicReference<>();
        eventually(() -> {
            HostedControlPlane now = resource().get();
            Condition condition = Condition.find(now.status().conditions(), type)
                    .orElseThrow(() -> new AssertionError(now.status().conditions()));
            assertThat(condition.observedGeneration())
                    .isEqualTo(now.getMetadata().getGeneration());
            assertThat(condition.reason() + ": " + condition.message())
                    .startsWith(reason)
                    .contains(words);
            message.set(condition.message());
        });
        return message.get();
    }

    Plane awaitRest() {
        await(ConditionTypes.PROGRESSING, Reasons.AS_EXPECTED, "Every component runs");
        return this;
    }

    /** Also waits for the backup that every cluster takes after its start. */
    Plane awaitFirstBackup() {
        await(ConditionTypes.BACKED_UP, Reasons.AS_EXPECTED, "newest backup");
        return awaitRest();
    }

    Secret secret(String name) {
        return management.secrets().inNamespace(namespace).withName(name).require();
    }

    String text(String secret, String entry) {
        return Secrets.text(secret(secret), entry).orElseThrow();
    }

    void store(String secret, Map<String, String> entries) {
        management.resource(Secrets.of(namespace, secret, entries)).create();
    }

    Resource<ConfigMap> ledger() {
        return management.configMaps().inNamespace(namespace).withName(Operation.LEDGER);
    }

    String kubeconfig() {
        return text(Names.ADMIN_KUBECONFIG, Names.KUBECONFIG_KEY);
    }

    KubernetesClient connect() {
        return LocalClients.open(kubeconfig(), "test");
    }

    NumberedWrites write() {
        return new NumberedWrites(this::kubeconfig);
    }

    Credential etcdClient() {
        return Secrets.credential(secret("etcd-client-tls"));
    }

    String etcdUrl(ForkedService service) {
        return "https://127.0.0.1:" + service.guest(namespace).state().ports().get("etcd-client");
    }

    EtcdClient etcd(ForkedService service) {
        return EtcdClient.of(etcdUrl(service), text("etcd-signer", "ca.crt"), etcdClient(), () -> {});
    }

    void delete() {
        resource().delete();
        eventually(() -> assertThat(resource().get()).isNull());
    }
}
