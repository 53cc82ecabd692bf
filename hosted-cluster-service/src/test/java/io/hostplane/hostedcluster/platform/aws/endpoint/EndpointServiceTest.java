package io.hostplane.hostedcluster.platform.aws.endpoint;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.hostedcluster.Installation;
import io.hostplane.hostedcluster.clusterapi.V1Beta1;
import io.hostplane.hostedcluster.flavour.openshift.payload.Specs;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;

/** With the real SDK, against {@link LoopbackAws}. A Kubernetes cluster stands in wherever no OpenShift release is needed. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Lengthy
class EndpointServiceTest {
    private static final String CREATE = "CreateVpcEndpointServiceConfiguration";
    private static final String OPERATOR = "arn:aws:iam::123456789012:role/operator";
    private static final LoopbackAws aws = new LoopbackAws();

    @RegisterExtension
    static final Installation installation = new Installation(
            "--private-platform=AWS",
            "--hostplane.aws.region=us-east-1",
            "--hostplane.aws.endpoint=" + aws.url(),
            "--hostplane.aws.access-key-id=id",
            "--hostplane.aws.secret-access-key=secret",
            "--hostplane.aws.retry-interval=200ms");

    private final KubernetesClient client = installation.client();

    @AfterAll
    static void stop() {
        aws.close();
    }

    @Test
    @Order(1)
    void theApiIsWaitedFor() {
        installation.awaitWaiting("aws-endpoint-service", ExternalResource.AwsEndpointService.class);
        installation.server().install("cluster-api", List.of(V1Beta1.Cluster.class, ExternalResource.AwsCluster.class));
        installation.server().install(ExternalResource.AwsEndpointService.class, "hypershift");
        installation.awaitRunning("aws-endpoint-service");
        // So that whatever is looked for is on a later page.
        Stream.of("x", "y", "z").forEach(name -> aws.add(name, Map.of()));
    }

    @Test
    void aServiceIsMadeOnceItsLoadBalancerIsActiveFollowsItsClusterAndIsRemoved() {
        ClusterHandle cluster = cluster("course");
        ExternalResource resource = ask(cluster);
        awaitMessage(resource, "AWS has no load balancer course");
        aws.loadBalancers.put("course", "provisioning");
        awaitMessage(resource, "which is provisioning");
        aws.throttled.addAll(Set.of(CREATE, "DescribeLoadBalancers"));

        aws.loadBalancers.put("course", "active");

        awaitMessage(resource, "takes connections");
        LoopbackAws.EndpointService service = aws.of("course").get(0);
        assertThat(aws.throttled).isEmpty();
        assertThat(installation.read(resource).at("/status/endpointServiceName").asText())
                .isEqualTo(service.name());
        assertThat(service.tags()).containsEntry("team", "a");
        assertThat(service.principals()).containsExactly(OPERATOR);

        service.principals().addAll(Set.of("arn:a", "arn:b", "arn:z"));
        installation.patch(cluster.get(), "spec: {platform: {aws: {additionalAllowedPrincipals: ['arn:b']}}}");
        NodePool pool = installation.pool(
                cluster,
                "workers",
                "platform: {type: AWS, aws: {instanceType: m5.xlarge, subnet: {id: subnet-0123456789abcdef0}}}");
        eventually(() -> {
            assertThat(service.principals()).containsExactlyInAnyOrder(OPERATOR, "arn:b");
            assertThat(installation.read(resource).at("/spec/subnetIDs"))
                    .extracting(JsonNode::asText)
                    .containsExactly("subnet-0123456789abcdef0");
            assertThat(aws.actions).contains("DescribeInstanceTypes");
        });
        client.resource(pool).delete();
        eventually(() ->
                assertThat(installation.read(resource).at("/spec/subnetIDs")).isEmpty());

        aws.actions.clear();
        installation.assertRestartWritesNothing("aws-endpoint-service");
        assertThat(aws.actions).isNotEmpty().allMatch(action -> action.startsWith("Describe"));

        Stream.of("vpce-1", "vpce-2", "vpce-3")
                .forEach(id -> service.connections().put(id, "available"));
        deleteAndAwait(resource);
        assertThat(aws.of("course")).isEmpty();
    }

    @Test
    void aServiceThatWasMadeAndNeverRecordedIsUsedOrDeleted() {
        List<ExternalResource> resources = new ArrayList<>();
        List<ClusterHandle> clusters = List.of(cluster("kept"), cluster("dropped"));
        // The service learns nothing more after its request has taken effect, and is then stopped.
        aws.unanswered.addAll(Set.of(CREATE, "DescribeVpcEndpointServicePermissions"));
        clusters.forEach(cluster -> {
            aws.loadBalancers.put(cluster.name(), "active");
            resources.add(ask(cluster));
            eventually(() -> assertThat(aws.of(cluster.name())).isNotEmpty());
        });

        installation.service().whileStopped(() -> {
            aws.unanswered.clear();
            resources.forEach(resource -> installation.patchStatus(resource, "endpointServiceName: null"));
            client.resource(resources.get(1)).delete();
        });

        awaitMessage(resources.get(0), "takes connections");
        eventually(() -> assertThat(client.resource(resources.get(1)).get()).isNull());
        assertThat(aws.of("kept")).hasSize(1);
        assertThat(aws.of("dropped")).isEmpty();

        aws.services.removeAll(aws.of("kept"));
        deleteAndAwait(resources.get(0));
    }

    @Test
    void anotherClustersServiceIsNeitherOpenedNorDeleted() {
        aws.loadBalancers.put("foreign", "active");
        LoopbackAws.EndpointService foreign =
                aws.add("foreign", Map.of("hostplane.io/owner", "other/kube-apiserver-private"));
        ExternalResource resource = ask(cluster("foreign"));

        awaitMessage(resource, "belongs to another cluster");
        installation.patchStatus(resource, "endpointServiceName: " + foreign.name());
        deleteAndAwait(resource);

        assertThat(aws.of("foreign")).containsExactly(foreign);
        assertThat(foreign.principals()).isEmpty();
    }

    @Test
    void aPrivateClusterShowsHowItsEndpointServicesStand() {
        ClusterHandle cluster = installation
                .service()
                .createOpenShift(
                        installation.service().newNamespace(),
                        "private",
                        Specs.AWS.replace("region:", "endpointAccess: Private\n    region:"));
        eventually(() -> cluster.controlPlane().require());
        ExternalResource resource = ask(cluster);
        eventually(() -> assertThat(
                        cluster.condition(EndpointServiceReconciler.AVAILABLE).message())
                .contains("AWS has no load balancer private"));

        aws.loadBalancers.put("private", "active");

        cluster.awaitCondition(EndpointServiceReconciler.AVAILABLE, "True");
        deleteAndAwait(resource);
    }

    @Test
    void aPrivateClusterInAnotherRegionIsNotSupported() {
        ClusterHandle cluster = installation
                .service()
                .createOpenShift(
                        installation.service().newNamespace(),
                        "far",
                        Specs.AWS.replace("region: us-east-1", "endpointAccess: Private\n    region: eu-west-1"));

        assertThat(cluster.awaitCondition(ConditionTypes.SUPPORTED, "False").message())
                .contains("spec.platform.aws.region is eu-west-1", "us-east-1");
        assertThat(cluster.controlPlane().get()).isNull();
    }

    private static ClusterHandle cluster(String name) {
        ClusterHandle cluster = installation.cluster(name, "{}", Specs.AWS);
        eventually(() -> cluster.controlPlane().require());
        return cluster;
    }

    /** Creates the resource as the control-plane-operator does. The load balancer has the cluster's name. */
    private static ExternalResource ask(ClusterHandle cluster) {
        return installation.create(ExternalResource.AwsEndpointService.class, """
                metadata: {namespace: %s, name: kube-apiserver-private}
                spec: {networkLoadBalancerName: %s, resourceTags: [{key: team, value: a}]}
                """.formatted(
                        cluster.controlPlaneNamespace(), cluster.name()));
    }

    private static void awaitMessage(ExternalResource resource, String words) {
        eventually(() -> assertThat(installation
                        .read(resource)
                        .at("/status/conditions/0/message")
                        .asText())
                .contains(words));
    }

    private void deleteAndAwait(ExternalResource resource) {
        client.resource(resource).delete();
        eventually(() -> assertThat(client.resource(resource).get()).isNull());
    }
}
