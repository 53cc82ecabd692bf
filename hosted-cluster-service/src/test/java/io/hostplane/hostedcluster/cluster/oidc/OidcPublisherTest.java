package io.hostplane.hostedcluster.cluster.oidc;

import static io.hostplane.api.ConditionTypes.DESTROYED;
import static io.hostplane.api.ConditionTypes.RECONCILIATION_SUCCEEDED;
import static io.hostplane.api.ConditionTypes.VALID_CONFIGURATION;
import static io.hostplane.api.ConditionTypes.VALID_OIDC_CONFIGURATION;
import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.apply.Secrets;
import io.hostplane.hostedcluster.RunningService;
import io.hostplane.hostedcluster.clusterapi.V1Beta1;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.pki.Pem;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Minio;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;

/** On the running service and MinIO. The test writes the keys in a control plane's place. */
class OidcPublisherTest {
    private static final String BUCKET = "oidc";
    private static final String KEY_SET = "/openid/v1/jwks";
    private static final String DISCOVERY = "/.well-known/openid-configuration";
    private static final int WORKERS = 2;

    private static Minio minio;
    private static BucketGate gate;
    private static ApiServer server;
    private static RunningService service;

    private final KubernetesClient client = server.client();
    private final String namespace = service.newNamespace();

    /** The test's infraID. */
    private final String id = namespace;

    /** On a server of its own, since the shared one has a service without a bucket. */
    @BeforeAll
    static void start() {
        minio = Minio.shared();
        minio.createPublicBucket(BUCKET);
        gate = new BucketGate(minio);
        server = ApiServer.start();
        server.install(V1Beta1.Cluster.class, "cluster-api");
        server.install(ExternalResource.AwsCluster.class, "cluster-api");
        Map<String, String> properties = new HashMap<>(minio.properties(BUCKET));
        properties.put("hostplane.oidc.endpoint", gate.endpoint().toString());
        properties.put("hostplane.oidc.public-url", "https://oidc.test/");
        properties.put("hostplane.oidc.check-interval", "1s");
        properties.put("hostplane.controller.workers", String.valueOf(WORKERS));
        service = new RunningService(
                server,
                properties.entrySet().stream().map(property -> "--" + property).toArray(String[]::new));
    }

    @AfterEach
    void openTheGate() {
        gate.open();
    }

    @AfterAll
    static void stop() {
        if (service != null) {
            service.close();
            server.close();
            gate.close();
        }
    }

    @Test
    void h13TheFinalizerComesBeforeTheFirstUploadAndOnlyChangesAreUploaded() throws Exception {
        gate.hold(request("PUT", KEY_SET));
        ClusterHandle cluster = create("a", id);
        String first = giveKey(cluster);
        eventually(() -> assertThat(uploads()).isNotEmpty());
        assertThat(cluster.get().getFinalizers()).contains(Metadata.OIDC_FINALIZER);
        cluster.awaitCondition(VALID_OIDC_CONFIGURATION, "Unknown");
        gate.open();
        awaitPublished(cluster, first);

        String second = giveKey(cluster);
        awaitPublished(cluster, second);
        assertThat(keySet()).doesNotContain(first);

        String version = cluster.get().getMetadata().getResourceVersion();
        service.whileStopped(() -> {});
        int checks = checks();
        eventually(() -> assertThat(checks()).isGreaterThan(checks + 1));

        assertThat(uploads())
                .containsExactly(request("PUT", KEY_SET), request("PUT", DISCOVERY), request("PUT", KEY_SET));
        assertThat(cluster.get().getMetadata().getResourceVersion()).isEqualTo(version);
    }

    @Test
    void anOpenShiftClusterOnAwsIsPublishedFromItsPayloadsKey() throws Exception {
        ClusterHandle cluster = service.createOpenShift(
                namespace,
                "aws",
                "{infraID: %s, issuerURL: 'https://elsewhere.test', %s}".formatted(id, NoBucketTest.AWS));
        awaitMessage(cluster, VALID_OIDC_CONFIGURATION, "Waiting", "sa-signing-key");
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(2048);
        PublicKey key = generator.generateKeyPair().getPublic();

        eventually(() -> cluster.controlPlane().require());
        client.resource(Secrets.of(
                        cluster.controlPlaneNamespace(),
                        "sa-signing-key",
                        Map.of("service-account.pub", Pem.write(key).replace("PUBLIC KEY", "RSA PUBLIC KEY"))))
                .create();

        awaitPublished(cluster, JsonWebKey.of(key).id());
    }

    @Test
    void aLostOrDamagedDocumentIsUploadedAgain() throws Exception {
        ClusterHandle cluster = create("a", id);
        String key = giveKey(cluster);
        awaitPublished(cluster, key);

        minio.client().deleteObject(request -> request.bucket(BUCKET).key(id + DISCOVERY));
        minio.client()
                .putObject(request -> request.bucket(BUCKET).key(id + KEY_SET), RequestBody.fromString("<no JSON>"));

        eventually(() -> awaitPublished(cluster, key));
    }

    @Test
    void h13ASecondClusterWithAnInfraIdInUseIsRefusedAndTouchesNothing() throws Exception {
        ClusterHandle first = create("a", id);
        String key = giveKey(first);
        awaitPublished(first, key);
        HostedCluster copy = manifest("copy", id);
        copy.addFinalizer(Metadata.OIDC_FINALIZER);

        for (ClusterHandle second : List.of(create("b", id), ClusterHandle.create(client, copy))) {
            assertThat(second.awaitCondition(VALID_CONFIGURATION, "False").message())
                    .contains("spec.infraID (%s) is in use by HostedCluster %s/a".formatted(id, namespace));
            assertThat(second.condition(VALID_OIDC_CONFIGURATION).status()).isEqualTo("False");
            assertThat(controlPlaneNamespace(second)).isNull();
            second.deleteAndAwait();
        }

        assertThat(uploads()).hasSize(2);
        assertThat(gate.requests(request("DELETE", "/"))).isEmpty();
        awaitPublished(first, key);
    }

    @Test
    void h13OfClustersCreatedAtOnceOneGetsTheInfraId() {
        List<ClusterHandle> clusters = IntStream.range(0, 4)
                .parallel()
                .mapToObj(i -> create("c" + i, id))
                .toList();

        eventually(() -> assertThat(clusters)
                .extracting(cluster -> cluster.condition(VALID_CONFIGURATION).status())
                .containsExactlyInAnyOrder("True", "False", "False", "False"));
        assertThat(clusters)
                .filteredOn(cluster -> cluster.get().hasFinalizer(Metadata.OIDC_FINALIZER))
                .hasSize(1);
    }

    @Test
    void aSlowBucketHoldsNoWorker() throws Exception {
        for (int i = 0; i < WORKERS; i++) {
            String read = request("GET", "-" + i + KEY_SET);
            gate.hold(read);
            giveKey(create("slow" + i, id + "-" + i));
            eventually(() -> assertThat(gate.requests(read)).isNotEmpty());
        }

        ClusterHandle other = create("other", id);
        awaitPublished(other, giveKey(other));

        // Still on the way, so the other did not wait for their time to run out.
        for (int i = 0; i < WORKERS; i++) {
            Condition slow = new ClusterHandle(client, namespace, "slow" + i).condition(VALID_OIDC_CONFIGURATION);
            assertThat(slow.message()).startsWith("Uploading");
        }
    }

    @Test
    void unreadableKeysAndARefusedUploadAreNamedAndStopNothingElse() throws Exception {
        // A key that may not list the bucket is refused where an object is missing.
        gate.deny(request("GET", KEY_SET));
        gate.deny(request("PUT", KEY_SET));
        ClusterHandle cluster = create("a", id);
        writeKeys(cluster, "no key");
        assertThat(cluster.awaitCondition(VALID_OIDC_CONFIGURATION, "False").message())
                .contains("'verifying.pub'", "holds no PEM public key");
        assertThat(uploads()).isEmpty();

        String key = giveKey(cluster);
        awaitMessage(cluster, VALID_OIDC_CONFIGURATION, "Cannot upload s3://oidc/" + id + KEY_SET, "AccessDenied");
        assertThat(uploads()).isNotEmpty();
        assertThat(cluster.condition(RECONCILIATION_SUCCEEDED).holds()).isTrue();

        gate.open();
        awaitPublished(cluster, key);
    }

    @Test
    void h14TheDocumentsGoBetweenControlPlaneAndNamespaceAndOneRefusalKeepsTheFinalizer() throws Exception {
        ClusterHandle cluster = create("a", id);
        awaitPublished(cluster, giveKey(cluster));
        setControlPlaneFinalizers(cluster, "[\"test.hostplane.io/hold\"]");
        gate.hold(request("DELETE", DISCOVERY));
        gate.deny(request("DELETE", KEY_SET));

        client.resource(cluster.get()).delete();
        awaitMessage(cluster, DESTROYED, "HostedControlPlane");
        assertThat(gate.requests(request("DELETE", "/"))).isEmpty();

        setControlPlaneFinalizers(cluster, "[]");
        awaitMessage(cluster, DESTROYED, "the OIDC documents in s3://oidc/" + id + "/", Metadata.OIDC_FINALIZER);
        gate.release(request("DELETE", DISCOVERY));
        awaitMessage(cluster, DESTROYED, "Cannot delete s3://oidc/" + id + KEY_SET, "AccessDenied");
        assertThat(cluster.get().getFinalizers()).contains(Metadata.OIDC_FINALIZER);
        assertThat(controlPlaneNamespace(cluster).isMarkedForDeletion()).isFalse();

        gate.open();
        eventually(() -> assertThat(cluster.get()).isNull());
        assertThat(minio.keys(BUCKET, id + "/")).isEmpty();
    }

    @Test
    void h14AMissingBucketIsNamedAndBlocksNoDeletion() throws Exception {
        minio.deleteBucket(BUCKET);
        try {
            ClusterHandle cluster = create("a", id);
            giveKey(cluster);
            awaitMessage(cluster, VALID_OIDC_CONFIGURATION, "NoSuchBucket", "hostplane.oidc.bucket");

            cluster.deleteAndAwait();
            assertThat(gate.requests(request("DELETE", "/"))).isNotEmpty();
        } finally {
            minio.createPublicBucket(BUCKET);
        }
    }

    private HostedCluster manifest(String name, String infraId) {
        return Examples.cluster(
                namespace, name, "{infraID: %s, issuerURL: 'https://oidc.test/%s'}".formatted(infraId, infraId));
    }

    private ClusterHandle create(String name, String infraId) {
        return ClusterHandle.create(client, manifest(name, infraId));
    }

    /** Returns the new key's ID. */
    private String giveKey(ClusterHandle cluster) throws GeneralSecurityException {
        PublicKey key = KeyPairGenerator.getInstance("EC").generateKeyPair().getPublic();
        writeKeys(cluster, Pem.write(key));
        return JsonWebKey.of(key).id();
    }

    private void writeKeys(ClusterHandle cluster, String pem) {
        eventually(() -> cluster.controlPlane().require());
        client.resource(Secrets.of(
                        cluster.controlPlaneNamespace(), "kas-service-account-keys", Map.of("verifying.pub", pem)))
                .serverSideApply();
    }

    private void awaitPublished(ClusterHandle cluster, String keyId) {
        awaitMessage(cluster, VALID_OIDC_CONFIGURATION, keyId);
        assertThat(cluster.condition(VALID_OIDC_CONFIGURATION).holds()).isTrue();
        assertThat(keySet()).contains(keyId);
        assertThat(minio.keys(BUCKET, id + "/")).containsExactly(id + DISCOVERY, id + KEY_SET);
    }

    private static void awaitMessage(ClusterHandle cluster, String type, String... parts) {
        eventually(() -> assertThat(cluster.condition(type).message()).contains(parts));
    }

    private static void setControlPlaneFinalizers(ClusterHandle cluster, String list) {
        cluster.controlPlane()
                .patch(PatchContext.of(PatchType.JSON_MERGE), "{\"metadata\": {\"finalizers\": " + list + "}}");
    }

    private Namespace controlPlaneNamespace(ClusterHandle cluster) {
        return client.namespaces().withName(cluster.controlPlaneNamespace()).get();
    }

    private String keySet() {
        return minio.client()
                .getObjectAsBytes(request -> request.bucket(BUCKET).key(id + KEY_SET))
                .asUtf8String();
    }

    private String request(String method, String path) {
        return "%s /%s/%s%s".formatted(method, BUCKET, id, path);
    }

    private List<String> uploads() {
        return gate.requests(request("PUT", "/"));
    }

    private int checks() {
        return gate.requests(request("GET", DISCOVERY)).size();
    }
}
