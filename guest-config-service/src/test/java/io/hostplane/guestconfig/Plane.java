package io.hostplane.guestconfig;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.Secrets;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.Examples;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** A hand-written HostedControlPlane. Closing it deletes it, so that the next may have its guest. */
public record Plane(KubernetesClient management, String namespace) implements AutoCloseable {
    public static final String RELEASE = "registry.example/k8s/kube-apiserver:v1.34.3";
    private static final KubernetesSerialization JSON = new KubernetesSerialization();

    public static String kubeconfigOf(Path file) {
        return PrivateFiles.read(file).orElseThrow();
    }

    /** The second argument is a JSON merge patch for the whole resource, in YAML. */
    public Plane create(ApiServer guest, String patch) {
        return create(kubeconfigOf(guest.kubeconfig()), patch);
    }

    public Plane create(String kubeconfig, String patch) {
        setKubeconfig(kubeconfig);
        ObjectNode resource = JSON.unmarshal(
                """
apiVersion: hypershift.openshift.io/v1beta1
kind: HostedControlPlane
metadata: {namespace: %s, name: guest}
spec:
  releaseImage: %s
  infraID: guest
  issuerURL: https://kubernetes.default.svc
  platform: {type: None}
  pullSecret: {name: pull-secret}
  sshKey: {}
  dns: {baseDomain: example.test}
  etcd: {managementType: Managed, managed: {storage: {type: PersistentVolume}}}
  networking: {clusterNetwork: [{cidr: 10.132.0.0/14}], serviceNetwork: [{cidr: 10.96.0.0/16}]}
  %s
status:
  controlPlaneEndpoint: {host: api.example.test, port: 6443}
  kubeConfig: {name: admin-kubeconfig, key: kubeconfig}
""".formatted(
                        namespace, RELEASE, Examples.services("{type: NodePort, nodePort: {address: 127.0.0.1}}")),
                ObjectNode.class);
        Examples.merge(resource, patch);
        management
                .resource(JSON.convertValue(resource, HostedControlPlane.class))
                .create();
        patchStatus(resource.get("status").toString());
        return this;
    }

    public void setKubeconfig(String kubeconfig) {
        put(Secrets.of(namespace, Names.ADMIN_KUBECONFIG, Map.of(Names.KUBECONFIG_KEY, kubeconfig)));
    }

    /** Creates or changes an object in the control plane's namespace. */
    public <T extends HasMetadata> T put(T object) {
        return management
                .resource(object)
                .inNamespace(namespace)
                .forceConflicts()
                .serverSideApply();
    }

    public void putConfigMap(String name, Map<String, String> data) {
        put(new ConfigMapBuilder()
                .withNewMetadata()
                .withName(name)
                .endMetadata()
                .withData(data)
                .build());
    }

    /** A JSON merge patch, in YAML. */
    public void patch(String patch) {
        resource().patch(PatchContext.of(PatchType.JSON_MERGE), json(patch));
    }

    /** Null removes it. */
    public void annotate(String annotation, String value) {
        MergePatch.annotate(management, get(), annotation, value);
    }

    public void patchStatus(String patch) {
        resource()
                .subresource("status")
                .patch(PatchContext.of(PatchType.JSON_MERGE), "{\"status\":" + json(patch) + "}");
    }

    public HostedControlPlane get() {
        return resource().get();
    }

    public Condition condition(String type) {
        return Condition.find(get().status().conditions(), type)
                .orElseThrow(() -> new AssertionError("No condition " + type));
    }

    /** Waits until the condition has this status, and these words in its message. */
    public Condition await(String type, String status, String... words) {
        AtomicReference<Condition> seen = new AtomicReference<>();
        eventually(() -> {
            seen.set(condition(type));
            assertThat(seen.get().status()).as(seen.get().toString()).isEqualTo(status);
            Stream.of(words).forEach(word -> assertThat(seen.get().message()).contains(word));
        });
        return seen.get();
    }

    public Plane awaitConfigured() {
        await(ConditionTypes.GUEST_CONFIGURED, "True");
        return this;
    }

    public Resource<HostedControlPlane> resource() {
        return management
                .resources(HostedControlPlane.class)
                .inNamespace(namespace)
                .withName("guest");
    }

    @Override
    public void close() {
        if (get() != null) {
            patch("metadata: {finalizers: null}");
            resource().delete();
        }
    }

    public static String json(String yaml) {
        return JSON.unmarshal("---\n" + yaml, JsonNode.class).toString();
    }
}
