package io.hostplane.hostedcluster.cluster.oidc;

import static io.hostplane.api.ConditionTypes.DESTROYED;
import static io.hostplane.api.ConditionTypes.VALID_CONFIGURATION;
import static io.hostplane.api.ConditionTypes.VALID_OIDC_CONFIGURATION;
import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.hostedcluster.RunningService;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(RunningService.Shared.class)
class NoBucketTest {
    static final String AWS = """
            platform: {type: AWS, aws: {region: us-east-1, rolesRef: {
              controlPlaneOperatorARN: role, imageRegistryARN: role, ingressARN: role, kubeCloudControllerARN: role,
              networkARN: role, nodePoolManagementARN: role, storageARN: role}}}
            """;

    private final KubernetesClient client;
    private final String namespace;

    NoBucketTest(RunningService service) {
        client = service.server().client();
        namespace = service.newNamespace();
    }

    @Test
    void anAwsClusterSaysWhatIsMissingUntilItBringsItsOwnKey() {
        ClusterHandle cluster = ClusterHandle.create(client, Examples.cluster(namespace, "aws", AWS));

        assertThat(cluster.awaitCondition(VALID_OIDC_CONFIGURATION, "False").message())
                .contains("no S3 bucket", "hostplane.oidc.bucket");
        assertThat(cluster.get().getFinalizers()).doesNotContain(Metadata.OIDC_FINALIZER);

        cluster.patchSpec("{\"serviceAccountSigningKey\": {\"name\": \"own\"}}");
        cluster.awaitCondition(VALID_OIDC_CONFIGURATION, "True");
    }

    @Test
    void aClusterOfAnotherPlatformHasNoSuchCondition() {
        ClusterHandle cluster = ClusterHandle.create(client, Examples.cluster(namespace, "none", "{}"));

        cluster.awaitCondition(VALID_CONFIGURATION, "True");

        assertThat(cluster.get().status().conditions())
                .extracting(Condition::type)
                .doesNotContain(VALID_OIDC_CONFIGURATION);
    }

    @Test
    void theDeletionOfAClusterThatWasPublishedSaysHowToGoOn() {
        HostedCluster published = Examples.cluster(namespace, "published", "{}");
        published.addFinalizer(Metadata.OIDC_FINALIZER);
        ClusterHandle cluster = ClusterHandle.create(client, published);
        cluster.awaitCondition(VALID_OIDC_CONFIGURATION, "False");

        client.resource(published).delete();

        eventually(() -> assertThat(cluster.condition(DESTROYED).message())
                .contains("hostplane.oidc.bucket", "remove the finalizer " + Metadata.OIDC_FINALIZER));
    }
}
