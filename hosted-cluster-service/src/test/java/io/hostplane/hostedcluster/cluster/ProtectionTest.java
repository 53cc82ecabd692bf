package io.hostplane.hostedcluster.cluster;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.hostedcluster.RunningService;
import io.hostplane.local.management.AdmissionPolicies;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Lengthy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The chart's admission policies, and the finalizer that holds a protected cluster where they are absent. */
@ExtendWith(RunningService.Shared.class)
@Lengthy
class ProtectionTest {
    private final RunningService service;
    private final KubernetesClient client;
    private final ClusterHandle cluster;

    ProtectionTest(RunningService service) {
        this.service = service;
        client = service.server().client();
        cluster = ClusterHandle.create(client, Examples.cluster(service.newNamespace(), "c", "{}"));
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
    }

    @Test
    void thePoliciesRefuseTheDeletionOfTheClusterAndOfBothItsNamespaces() {
        ClusterHandle neighbour = ClusterHandle.create(client, Examples.cluster(cluster.namespace(), "other", "{}"));
        String key = cluster.namespace() + "/c";
        cluster.patchSpec("{\"pausedUntil\":\"true\"}");
        cluster.annotate(Metadata.PROTECT, "ture");
        AdmissionPolicies.install(client);
        try {
            eventually(() -> {
                assertThatThrownBy(() -> client.resource(cluster.get()).dryRun().delete())
                        .hasMessageContaining("HostedCluster " + key + " is protected");
                assertThatThrownBy(() -> tryToDeleteNamespace(cluster.namespace()))
                        .hasMessageContaining("It holds the protected HostedCluster " + key);
                assertThatThrownBy(() -> tryToDeleteNamespace(cluster.controlPlaneNamespace()))
                        .hasMessageContaining("the data of the protected HostedCluster " + key);
            });
            tryToDeleteNamespace(service.server().newNamespace());
            neighbour.deleteAndAwait();
            assertThatThrownBy(() -> client.resources(HostedCluster.class)
                            .inNamespace(cluster.namespace())
                            .delete())
                    .hasMessageContaining("annotate hostedcluster c hostplane.io/protect-");
            assertThat(cluster.get().isMarkedForDeletion()).isFalse();

            cluster.annotate(Metadata.PROTECT, " False");
            eventually(() -> tryToDeleteNamespace(cluster.namespace()));
            cluster.deleteAndAwait();
        } finally {
            removePolicies();
        }
    }

    @Test
    void aClusterThatWentWithItsNamespaceSaysThatItAnswersAndNamesTheWayOut() {
        cluster.controlPlane().subresource("status").patch(PatchContext.of(PatchType.JSON_MERGE), """
                {"status":{"conditions":[{"type":"Available","status":"True","reason":"AsExpected",
                  "message":"It answers.","lastTransitionTime":"2026-01-01T00:00:00Z"}]}}
                """);
        cluster.annotate(Metadata.PROTECT, "true");

        client.namespaces().withName(cluster.namespace()).delete();

        eventually(() -> {
            assertThat(cluster.condition(ConditionTypes.VALID_CONFIGURATION).reason())
                    .isEqualTo(Reasons.SECRET_NOT_FOUND);
            assertThat(cluster.condition(ConditionTypes.AVAILABLE).holds()).isTrue();
            assertThat(cluster.condition(ConditionTypes.DESTROYED).message())
                    .containsSubsequence(
                            cluster.controlPlaneNamespace() + "/admin-kubeconfig",
                            "hostplane backup",
                            GuestOptions.CLEAN_UP + "=false",
                            "remove " + Metadata.PROTECT,
                            "hostplane restore");
            assertThat(cluster.get().status().conditions())
                    .map(Condition::message)
                    .noneMatch(it -> it.contains("Create it"));
        });
        cluster.annotate(Metadata.PROTECT, "false");
        eventually(() -> assertThat(cluster.get()).isNull());
    }

    private void tryToDeleteNamespace(String name) {
        client.namespaces().withName(name).dryRun().delete();
    }

    /** Other tests on this server delete protected clusters. */
    private void removePolicies() {
        client.admissionRegistration().v1().validatingAdmissionPolicyBindings().delete();
        ClusterHandle probe = ClusterHandle.create(client, Examples.cluster(service.newNamespace(), "probe", "{}"));
        probe.annotate(Metadata.PROTECT, "true");
        eventually(() -> client.resource(probe.get()).dryRun().delete());
        probe.annotate(Metadata.PROTECT, "false");
        client.resource(probe.get()).delete();
    }
}
