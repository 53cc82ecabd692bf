package io.hostplane.ignition;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.BootstrapToken;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.Networking;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.Secrets;
import io.hostplane.pki.Pki;
import io.hostplane.testing.Examples;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/**
 * A hand-written control plane, and what the other services put beside it.
 *
 * @param tenant the namespace of its HostedCluster
 */
public record Cluster(RunningService service, String tenant) implements AutoCloseable {
    public static final String VERSION = "v1.34.3";

    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final String GUEST_AUTHORITY =
            Pki.withDefaults(Clock.systemUTC()).newAuthority("guest").certificatePem();
    private static final String NETWORKING =
            "{clusterNetwork: [{cidr: 10.132.0.0/14}], serviceNetwork: [{cidr: 10.96.0.0/16}]}";

    Cluster create() {
        client().resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(namespace())
                        .endMetadata()
                        .build())
                .create();
        client().resource("""
                        apiVersion: hypershift.openshift.io/v1beta1
                        kind: HostedControlPlane
                        metadata: {namespace: %s, name: guest, annotations: {%s: %s/guest}}
                        spec:
                          releaseImage: registry.example/k8s/kube-apiserver:%s
                          infraID: guest
                          issuerURL: https://kubernetes.default.svc
                          platform: {type: None}
                          pullSecret: {name: pull-secret}
                          sshKey: {}
                          dns: {baseDomain: example.test}
                          etcd: {managementType: Managed, managed: {storage: {type: PersistentVolume}}}
                          networking: %s
                          %s
                        """.formatted(
                                namespace(),
                                Metadata.CLUSTER,
                                tenant,
                                VERSION,
                                NETWORKING,
                                Examples.services("{type: NodePort, nodePort: {address: 127.0.0.1}}")))
                .create();
        awaitServing("True");
        return this;
    }

    /** The control plane's. */
    public String namespace() {
        return tenant + "-guest";
    }

    public Resource<HostedControlPlane> controlPlane() {
        return client().resources(HostedControlPlane.class)
                .inNamespace(namespace())
                .withName("guest");
    }

    public Condition awaitServing(String status) {
        eventually(() -> assertThat(serving().status()).as(serving().toString()).isEqualTo(status));
        return serving();
    }

    public Resource<ConfigMap> published() {
        return client().configMaps().inNamespace(namespace()).withName(IgnitionEndpoint.CONFIG_MAP);
    }

    public IgnitionEndpoint endpoint() {
        return IgnitionEndpoint.read(published().require());
    }

    /** A machine that pins the CA which is published now. */
    public Fetcher worker() {
        return new Fetcher(service.port(), endpoint().authority());
    }

    /** Gives a pool a token Secret of hash {@code a} and a bootstrap token, and returns the token once it is served. */
    public String newPool(String pool) {
        String token = UUID.randomUUID().toString();
        put(tokenSecret(pool, "a", token));
        putBootstrapToken(pool, BootstrapToken.LIFETIME);
        worker().awaitPayload(token);
        awaitReason(pool, Reasons.AS_EXPECTED);
        return token;
    }

    /** Its payload has the label {@code from=<tenant>.<pool>.<hash>}. */
    public Secret tokenSecret(String pool, String hash, String token) {
        return Secrets.of(namespace(), BootNames.tokenSecret(pool, hash), Map.of(BootNames.TOKEN_KEY, token))
                .edit()
                .addToData(BootNames.CONFIG_KEY, config(pool, VERSION, tenant + "." + pool + "." + hash))
                .editMetadata()
                .addToLabels(BootNames.LABEL, BootNames.TOKEN)
                .addToAnnotations(BootNames.NODE_POOL, tenant + "/" + pool)
                .addToAnnotations(BootNames.TOKEN_GENERATED, Instant.now().toString())
                .endMetadata()
                .build();
    }

    /** As a Secret's entry. */
    public static String config(String pool, String version, String label) {
        return Base64.getEncoder()
                .encodeToString(new WorkerConfig(
                                pool,
                                version,
                                "amd64",
                                "registry.example/k8s",
                                JSON.unmarshal("---\n" + NETWORKING, Networking.class),
                                Map.of("from", label),
                                List.of(),
                                "",
                                "{}",
                                List.of(),
                                WorkerConfig.Proxy.NONE,
                                "",
                                JSON.unmarshal("{\"ignition\": {\"version\": \"3.2.0\"}}", JsonNode.class))
                        .encode());
    }

    public String putBootstrapToken(String pool, Duration life) {
        BootstrapToken token = BootstrapToken.generate(
                pool, Instant.now().plus(life), "https://api.example.test:6443", GUEST_AUTHORITY);
        put(token.toSecret(namespace()));
        return token.token();
    }

    public <T extends HasMetadata> T put(T object) {
        return client().resource(object).forceConflicts().serverSideApply();
    }

    /** The pool's token Secret of hash {@code a}. */
    public Secret secretOf(String pool) {
        return client().secrets()
                .inNamespace(namespace())
                .withName(BootNames.tokenSecret(pool, "a"))
                .require();
    }

    /** Null removes it. */
    public void annotate(String pool, String annotation, Object value) {
        MergePatch.annotate(client(), secretOf(pool), annotation, Objects.toString(value, null));
    }

    /** Returns the message. */
    public String awaitReason(String pool, String reason) {
        eventually(() -> assertThat(Secrets.text(secretOf(pool), BootNames.REASON_KEY))
                .as(Secrets.text(secretOf(pool), BootNames.MESSAGE_KEY).toString())
                .contains(reason));
        return Secrets.text(secretOf(pool), BootNames.MESSAGE_KEY).orElseThrow();
    }

    @Override
    public void close() {
        controlPlane().delete();
    }

    private Condition serving() {
        return Condition.find(controlPlane().require().status().conditions(), ConditionTypes.IGNITION_SERVING)
                .orElseThrow();
    }

    private KubernetesClient client() {
        return service.server().client();
    }
}
