package io.hostplane.hostedcluster.cluster;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.Shards;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.Secrets;
import io.hostplane.hostedcluster.RunningService;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Recreation;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** This service alone: nothing answers the HostedControlPlane. */
@ExtendWith(RunningService.Shared.class)
class HostedClusterReconcilerTest {

    private final KubernetesClient client;
    private final String namespace;

    HostedClusterReconcilerTest(RunningService service) {
        client = service.server().client();
        namespace = service.server().newNamespace();
        client.resource(Examples.pullSecret(namespace)).create();
    }

    private ClusterHandle create(String name, String specPatch) {
        return ClusterHandle.create(client, Examples.cluster(namespace, name, specPatch));
    }

    private Secret secret(String inNamespace, String name) {
        return client.secrets().inNamespace(inNamespace).withName(name).get();
    }

    /** Deletes a cluster that has run and has a pool, and returns once the deletion waits for the guest's clean-up. */
    private ClusterHandle deleteWithCleanUp(String name) {
        ClusterHandle cluster = create(name, "{}");
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        cluster.controlPlane()
                .subresource("status")
                .patch(PatchContext.of(PatchType.JSON_MERGE), "{\"status\":{\"initialized\":true}}");
        eventually(() -> assertThat(Metadata.annotation(cluster.controlPlane().get(), Metadata.INITIALIZED))
                .isPresent());
        NodePool pool = client.resource(Examples.pool(namespace, name, name)).create();
        cluster.annotate(GuestOptions.CLEAN_UP, "True");
        client.resource(cluster.get()).delete();
        eventually(() -> assertThat(cluster.condition(ConditionTypes.DESTROYED).message())
                .contains("has not begun", GuestOptions.CLEAN_UP));
        assertThat(client.resource(pool).require().isMarkedForDeletion()).isFalse();
        return cluster;
    }

    @Test
    void aGuestIsCleanedUpBeforeItsPoolsGoAndALeakIsAnnounced() {
        ClusterHandle silent = deleteWithCleanUp("silent");
        ClusterHandle unserved = deleteWithCleanUp("unserved");
        ClusterHandle saved = deleteWithCleanUp("saved");

        silent.controlPlane().subresource("status").patch(PatchContext.of(PatchType.JSON_MERGE), """
{"status":{"conditions":[{"type":"CloudResourcesDestroyed","status":"False","reason":"CloudResourcesCleanupSkipped",
  "message":"Service a/b may have leaked.","lastTransitionTime":"2026-01-01T00:00:00Z"}]}}
""");
        MergePatch.annotate(
                client,
                unserved.controlPlane().get(),
                GuestOptions.CLEAN_UP_REQUESTED,
                Instant.now().minusSeconds(301).toString());
        saved.annotate(Metadata.PROTECT, "true");

        eventually(() -> {
            assertThat(Stream.of(silent, unserved))
                    .allMatch(cluster -> cluster.controlPlane().get() == null);
            assertThat(client.v1().events().inNamespace(namespace).list().getItems())
                    .filteredOn(event -> event.getType().equals("Warning")
                            && event.getMessage().contains("may have leaked"))
                    .extracting(event -> event.getInvolvedObject().getName())
                    .containsExactlyInAnyOrder("silent", "unserved");
            assertThat(Metadata.annotation(saved.controlPlane().get(), GuestOptions.CLEAN_UP_REQUESTED))
                    .isEmpty();
        });
    }

    @Test
    void theControlPlaneMirrorsTheSpecAndCopiesFollowTheirSources() {
        client.resource(Secrets.of(namespace, "new", Map.of("key", "0123456789abcdef", "other", "stays behind")))
                .create();
        client.resource(Secrets.of(namespace, "old", Map.of("key", "fedcba9876543210")))
                .create();
        ClusterHandle cluster = create("my.cluster", """
                secretEncryption: {type: aescbc, aescbc: {activeKey: {name: new}, backupKey: {name: old}}}
                configuration: {proxy: {noProxy: "é"}}
                """);
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        String target = namespace + "-my-cluster";

        HostedControlPlaneSpec spec = cluster.controlPlane().get().getSpec();
        assertThat(spec.infraID())
                .matches("my-cluster-\\w{5}")
                .isEqualTo(cluster.get().getSpec().infraID());
        assertThat(spec.configuration()).isEqualTo(cluster.get().getSpec().configuration());
        assertThat(spec.secretEncryption().aescbc().activeKey().name()).isEqualTo("new");
        assertThat(secret(target, "new").getData()).containsOnlyKeys("key");

        client.resource(Secrets.ofEncoded(
                        namespace,
                        "pull-secret",
                        "kubernetes.io/dockerconfigjson",
                        Map.of(Names.PULL_SECRET_KEY, "e30=")))
                .update();
        eventually(() -> assertThat(Secrets.text(secret(target, Names.PULL_SECRET), Names.PULL_SECRET_KEY))
                .contains("{}"));

        cluster.patchSpec("{\"configuration\":null,\"secretEncryption\":{\"aescbc\":{\"backupKey\":null}}}");
        eventually(() -> {
            assertThat(cluster.controlPlane().get().getSpec().configuration()).isNull();
            assertThat(secret(target, "old")).isNull();
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            release: {image: 'r.example/kube-apiserver:latest'}                | ValidConfiguration     | Give it a tag of the form vX.Y.Z
            secretEncryption: {type: aescbc}                                   | ValidConfiguration     | spec.secretEncryption.aescbc.activeKey.name is missing
            secretEncryption: {type: kms}                                      | SupportedHostedCluster | Use aescbc
            secretEncryption: {type: aescbc, aescbc: {activeKey: {name: bad}}} | ValidConfiguration     | has 17 bytes. Make it 16, 24 or 32
            serviceAccountSigningKey: {name: bad}                              | ValidConfiguration     | holds no PEM private key
            pullSecret: {name: bad}                                            | ValidConfiguration     | is not a JSON object
            pullSecret: {name: ''}                                             | ValidConfiguration     | spec.pullSecret.name is empty
            pullSecret: {name: '../../default/secrets/x'}                      | ValidConfiguration     | does not exist
            """)
    void aWrongSpecIsNamedAndGetsNoNamespace(String specPatch, String type, String message) {
        client.resource(Secrets.of(
                        namespace, "bad", Map.of("key", "0123456789abcdef\n", Names.PULL_SECRET_KEY, "{} trailing")))
                .create();

        ClusterHandle cluster = create("c", specPatch);

        assertThat(cluster.awaitCondition(type, "False").message())
                .contains(message)
                .doesNotContain("0123456789abcdef");
        assertThat(cluster.awaitCondition(ConditionTypes.AVAILABLE, "False").message())
                .contains(message);
        assertThat(client.namespaces().withName(namespace + "-c").get()).isNull();
    }

    @Test
    void aNameThatIsTooLongIsRefusedWithTheLimitAndCanBeDeleted() {
        ClusterHandle cluster = create("x".repeat(200), "{}");

        assertThat(cluster.awaitCondition(ConditionTypes.VALID_CONFIGURATION, "False")
                        .message())
                .contains("may have 63");
        cluster.deleteAndAwait();
    }

    @Test
    void twoClustersNeverShareANamespace() {
        ClusterHandle first = create("b-c", "{}");
        first.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        String shared = namespace + "-b-c";
        String uid = first.controlPlane().get().getMetadata().getUid();
        client.resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(namespace + "-b")
                        .endMetadata()
                        .build())
                .create();
        client.resource(Examples.pullSecret(namespace + "-b")).create();

        MergePatch.annotate(
                client, client.namespaces().withName(shared).get(), Metadata.HAND_OVER_TO, namespace + "-b/c");
        ClusterHandle second = ClusterHandle.create(client, Examples.cluster(namespace + "-b", "c", "{}"));
        assertThat(second.awaitCondition(ConditionTypes.VALID_CONFIGURATION, "False")
                        .message())
                .contains("Namespace " + shared, "belongs to the HostedCluster " + namespace + "/b-c");
        second.deleteAndAwait();

        ClusterHandle third = create("b", "{}");
        assertThat(third.awaitCondition(ConditionTypes.VALID_CONFIGURATION, "False")
                        .message())
                .contains("already exists");
        third.deleteAndAwait();

        assertThat(first.controlPlane().get().getMetadata().getUid()).isEqualTo(uid);
        assertThat(List.of(shared, namespace + "-b"))
                .noneMatch(name -> client.namespaces().withName(name).get().isMarkedForDeletion());
    }

    @Test
    void aNamespaceThatIsHandedOverIsUsedAndGivenBackWithWhatOthersPutThere() {
        String name = namespace + "-lab";
        String level = "pod-security.kubernetes.io/enforce";
        Resource<Namespace> theirs = client.namespaces().withName(name);
        Namespace before = client.resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .addToLabels(level, "baseline")
                        .endMetadata()
                        .build())
                .create();
        Secret inTheWay = client.resource(Secrets.of(name, Names.PULL_SECRET, Map.of("of", "the hosts")))
                .create();
        Secret fencing = keptFor("bare-metal-host", name, "fencing");
        MergePatch.annotate(client, before, Metadata.HAND_OVER_TO, namespace + "/another");

        ClusterHandle cluster = create("lab", "{}");
        assertThat(cluster.awaitCondition(ConditionTypes.VALID_CONFIGURATION, "False")
                        .message())
                .contains("kubectl annotate namespace %s --overwrite hostplane.io/hand-over-to=%s/lab"
                        .formatted(name, namespace));
        assertThat(theirs.get().getMetadata().getLabels())
                .isEqualTo(before.getMetadata().getLabels());

        MergePatch.annotate(client, before, Metadata.HAND_OVER_TO, namespace + "/lab");
        cluster.annotate("example.com/reconcile", "1");
        eventually(() -> assertThat(cluster.condition(ConditionTypes.RECONCILIATION_SUCCEEDED)
                        .message())
                .contains("Secret %s/pull-secret was not made by Hostplane".formatted(name)));
        assertThat(secret(name, Names.PULL_SECRET)).isEqualTo(inTheWay);

        client.resource(inTheWay).delete();
        cluster.annotate("example.com/reconcile", "2");
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        assertThat(cluster.controlPlane().get()).isNotNull();
        assertThat(theirs.get().getMetadata().getLabels()).containsEntry(level, "restricted");
        keptFor(Shards.CONTROL_PLANE_CONTROLLER, name, "root-ca");
        Secret bmc = client.resource(Secrets.of(name, "bmc", Map.of("password", "a")))
                .create();

        // The namespace stays even without the mark.
        MergePatch.annotate(client, before, Metadata.HAND_OVER_TO, null);
        cluster.deleteAndAwait();

        assertThat(theirs.get().isMarkedForDeletion()).isFalse();
        assertThat(theirs.get().getMetadata().getLabels())
                .isEqualTo(before.getMetadata().getLabels());
        assertThat(theirs.get().getMetadata().getAnnotations()).isEmpty();
        assertThat(client.secrets().inNamespace(name).list().getItems()).containsExactlyInAnyOrder(fencing, bmc);
    }

    /** As another service keeps it for its resource {@code lab}. */
    private Secret keptFor(String controller, String inNamespace, String name) {
        Secret secret = Secrets.of(inNamespace, name, Map.of("key", "a"));
        secret.getMetadata().setLabels(Map.of(Metadata.CONTROLLER_LABEL, controller));
        secret.getMetadata().setAnnotations(Map.of(Metadata.OWNER, inNamespace + "/lab"));
        return client.resource(secret).create();
    }

    @Test
    void clustersThatAreDeletedAndMadeAgainAtOnceAreServed() {
        Recreation.assertAllAreServed(
                client,
                IntStream.range(0, Recreation.COUNT)
                        .mapToObj(i -> Examples.cluster(namespace, "c" + i, "{}"))
                        .toList(),
                cluster -> {
                    ClusterHandle handle = new ClusterHandle(
                            client, namespace, cluster.getMetadata().getName());
                    assertThat(handle.condition(ConditionTypes.RECONCILIATION_SUCCEEDED)
                                    .holds())
                            .isTrue();
                    // The ID is random, so this is not the predecessor's.
                    assertThat(handle.controlPlane().require().getSpec().infraID())
                            .isEqualTo(cluster.getSpec().infraID());
                    assertThat(handle.controlPlaneSecret(Names.PULL_SECRET).get())
                            .isNotNull();
                });
    }

    @Test
    void deletionGoesInOrderAndSaysWhatItWaitsFor() {
        ClusterHandle cluster = create("c", "{}");
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        String hold = "{\"metadata\":{\"finalizers\":[\"example.com/hold\"]}}";
        String release = "{\"metadata\":{\"finalizers\":null}}";
        PatchContext merge = PatchContext.of(PatchType.JSON_MERGE);
        NodePool pool = client.resource(Examples.pool(namespace, "pool", "c")).create();
        NodePool anothers =
                client.resource(Examples.pool(namespace, "anothers", "d")).create();
        client.resource(pool).patch(merge, hold);
        cluster.controlPlane().patch(merge, hold);
        client.resource(Examples.pullSecret(namespace)).delete();

        client.resource(cluster.get()).delete();

        eventually(() -> assertThat(cluster.condition(ConditionTypes.DESTROYED).message())
                .contains("NodePool " + namespace + "/pool (finalizers: example.com/hold)"));
        assertThat(cluster.controlPlane().get().isMarkedForDeletion()).isFalse();
        client.resource(pool).patch(merge, release);
        eventually(() -> assertThat(cluster.condition(ConditionTypes.DESTROYED).message())
                .contains("HostedControlPlane " + namespace + "-c/c (finalizers: example.com/hold)"));
        assertThat(client.namespaces().withName(namespace + "-c").get().isMarkedForDeletion())
                .isFalse();
        cluster.controlPlane().patch(merge, release);
        eventually(() -> assertThat(cluster.get()).isNull());
        assertThat(client.namespaces().withName(namespace + "-c").get()).isNull();
        assertThat(client.resource(anothers).get()).isNotNull();
    }

    @Test
    void optionsAreMirroredAsTheyChangeAndOtherAnnotationsAreNot() {
        ClusterHandle cluster = create("c", "{}");
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");

        cluster.annotate("example.com/note", "mine");
        cluster.annotate(ControlPlaneOptions.RESTART_DATE, "today");

        eventually(() -> assertThat(cluster.controlPlane().get().getMetadata().getAnnotations())
                .containsEntry(ControlPlaneOptions.RESTART_DATE, "today")
                .doesNotContainKey("example.com/note"));
        cluster.annotate(ControlPlaneOptions.KONNECTIVITY, "off");
        assertThat(cluster.awaitCondition(ConditionTypes.VALID_CONFIGURATION, "False")
                        .message())
                .contains("hostplane.io/konnectivity is 'off'");
    }

    @Test
    void aDeletedControlPlaneComesBackOnTheLastCopyOfAMissingSecret() {
        ClusterHandle cluster = create("c", "{}");
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        String uid = cluster.controlPlane().get().getMetadata().getUid();
        client.resource(Examples.pullSecret(namespace)).delete();
        cluster.awaitCondition(ConditionTypes.VALID_CONFIGURATION, "False");

        cluster.controlPlane().delete();

        eventually(() ->
                assertThat(cluster.controlPlane().get().getMetadata().getUid()).isNotEqualTo(uid));
    }

    @Test
    void aUsersSecretOfTheKubeconfigsNameIsNeitherOverwrittenNorDeleted() {
        Secret mine = client.resource(Secrets.of(namespace, "c-admin-kubeconfig", Map.of("kubeconfig", "mine")))
                .create();
        ClusterHandle cluster = create("c", "{}");
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");

        client.resource(Secrets.of(cluster.controlPlaneNamespace(), "admin", Map.of("kubeconfig", "theirs")))
                .create();
        cluster.controlPlane()
                .subresource("status")
                .patch(
                        PatchContext.of(PatchType.JSON_MERGE),
                        "{\"status\":{\"kubeConfig\":{\"name\":\"admin\",\"key\":\"kubeconfig\"}}}");

        assertThat(cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "False")
                        .reason())
                .isEqualTo(Reasons.OWNED_BY_ANOTHER);
        cluster.deleteAndAwait();
        assertThat(cluster.kubeconfigSecret().get()).isEqualTo(mine);
    }

    @Test
    void aClusterWithoutASpecGetsACondition() {
        HostedCluster empty = Examples.cluster(namespace, "empty", "{}");
        empty.setSpec(null);

        ClusterHandle cluster = ClusterHandle.create(client, empty);

        assertThat(cluster.awaitCondition(ConditionTypes.VALID_CONFIGURATION, "False")
                        .message())
                .contains("spec is missing");
        cluster.deleteAndAwait();
    }
}
