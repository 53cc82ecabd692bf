package io.hostplane.hostedcluster.platform.spi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.hostedcluster.resource.Identities;

/** What the platforms' Cluster API resources have in common. */
public final class Infrastructure {
    private static final String MANAGED_BY = "cluster.x-k8s.io/managed-by";
    private static final String ENDPOINT = "controlPlaneEndpoint";

    private Infrastructure() {}

    /** Whether the resource describes what the user has built, which its provider must leave alone. */
    public static boolean isExternal(ExternalResource resource) {
        return Metadata.annotation(resource, MANAGED_BY).isPresent();
    }

    /** Cluster API reads the API server's address once, and providers' webhooks refuse a change of it. So the first stays. */
    public static void retainEndpoint(ExternalResource desired, ExternalResource existing) {
        JsonNode first = existing.spec().path(ENDPOINT);
        if (desired.spec() instanceof ObjectNode spec
                && spec.has(ENDPOINT)
                && !first.path("host").asText().isEmpty()) {
            spec.set(ENDPOINT, first.deepCopy());
        }
    }

    /** Starts a resource that is marked as externally managed, and returns its spec. */
    public static ObjectNode external(ExternalResource resource, HostedCluster cluster, String name) {
        return resource.start(new ObjectMetaBuilder(Identities.inControlPlane(cluster, name))
                .addToAnnotations(MANAGED_BY, "external")
                .build());
    }

    /** The same, under the cluster's name and with its API server's address. */
    public static ObjectNode external(
            ExternalResource resource, HostedCluster cluster, ClusterPlatform.Addresses addresses) {
        return withEndpoint(external(resource, cluster, cluster.getMetadata().getName()), addresses);
    }

    public static ObjectNode withEndpoint(ObjectNode spec, ClusterPlatform.Addresses addresses) {
        Endpoint endpoint = addresses.apiServer().orElse(new Endpoint("", 0));
        spec.putObject(ENDPOINT).put("host", endpoint.host()).put("port", endpoint.port());
        return spec;
    }
}
