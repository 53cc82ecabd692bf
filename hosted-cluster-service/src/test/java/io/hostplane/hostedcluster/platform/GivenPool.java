package io.hostplane.hostedcluster.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.platform.spi.PoolPlatform;
import io.hostplane.support.registry.BootImages;
import io.hostplane.support.registry.ReleaseImage;
import io.hostplane.testing.Examples;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Builds a {@link PoolInput}: the pool {@code workers} of the example, on OpenShift 4.20.0. Patches are YAML. */
public final class GivenPool {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final String OPERATOR = "io.openshift.hypershift.control-plane-operator-";

    private final ObjectNode cluster =
            JSON.convertValue(Examples.cluster("clusters", "demo", "infraID: infra"), ObjectNode.class);
    private final ObjectNode pool = JSON.convertValue(Examples.pool("clusters", "workers", "demo"), ObjectNode.class);
    private final ObjectNode controlPlane =
            JSON.unmarshal("metadata: {namespace: clusters-demo, name: demo}", ObjectNode.class);
    private final Map<String, String> labels = new TreeMap<>();
    private Optional<ReleaseImage> release = Optional.empty();

    public GivenPool() {
        release("4.20.0", "amd64", "arm64", "ppc64le", "s390x");
        operator("skips-haproxy", "manages.decompress-decode-config", "creates-aws-sg");
        spec("arch: amd64");
        cluster("status: {platform: {aws: {defaultWorkerSecurityGroupID: sg-default}}}");
        endpoint("api.example.com", 30443);
    }

    public GivenPool cluster(String patch) {
        Examples.merge(cluster, patch);
        return this;
    }

    public GivenPool clusterSpec(String patch) {
        Examples.merge(cluster.withObject("/spec"), patch);
        return this;
    }

    public GivenPool pool(String patch) {
        Examples.merge(pool, patch);
        return this;
    }

    public GivenPool spec(String patch) {
        Examples.merge(pool.withObject("/spec"), patch);
        return this;
    }

    /** Gives one of HyperShift's annotations to both the cluster and the pool. */
    public GivenPool annotated(String name, String value) {
        List.of(cluster, pool)
                .forEach(object -> object.withObject("/metadata/annotations").put(Metadata.GROUP + "/" + name, value));
        return this;
    }

    public GivenPool endpoint(String host, int port) {
        controlPlane
                .withObject("/status/controlPlaneEndpoint")
                .put("host", host)
                .put("port", port);
        return this;
    }

    public GivenPool release(String version, String... architectures) {
        Map<String, String> components =
                Map.of("haproxy-router", "example/haproxy:" + version, "hypershift", "example/operator:" + version);
        return release(new ReleaseImage(
                version,
                "sha256:0",
                components,
                Set.of(architectures),
                Map.of(),
                new BootImages(Optional.of(resource("platform/stream.json")), Map.of())));
    }

    public GivenPool release(ReleaseImage image) {
        release = Optional.of(image);
        return this;
    }

    /** Replaces what the operator's image claims. */
    public GivenPool operator(String... claims) {
        labels.clear();
        Stream.of(claims).forEach(claim -> labels.put(OPERATOR + claim, "true"));
        return this;
    }

    public GivenPool kubernetes() {
        release = Optional.empty();
        return operator();
    }

    public PoolInput input() {
        return new PoolInput(
                JSON.convertValue(pool, NodePool.class),
                JSON.convertValue(cluster, HostedCluster.class),
                JSON.convertValue(controlPlane, HostedControlPlane.class),
                release,
                Map.copyOf(labels));
    }

    PoolPlatform platform() {
        return Platforms.of(input());
    }

    /** Reads a test resource by its path below the service's root package. */
    public static String resource(String path) {
        try (InputStream file = GivenPool.class.getResourceAsStream("/io/hostplane/hostedcluster/" + path)) {
            return new String(requireNonNull(file, path).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
