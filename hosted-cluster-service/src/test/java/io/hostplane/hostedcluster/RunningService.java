package io.hostplane.hostedcluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.apply.Secrets;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Registry;
import io.hostplane.testing.ServiceUnderTest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** This service alone. Nothing answers a HostedControlPlane unless the test does. */
public final class RunningService extends ServiceUnderTest {
    public static final class Shared extends SharedResolver<RunningService> {
        public Shared() {
            super(RunningService.class, RunningService::new);
        }
    }

    private static final Map<String, String> RELEASES = new ConcurrentHashMap<>();

    public RunningService(ApiServer server, String... properties) {
        super(
                server,
                "hosted-cluster-service",
                HostedClusterApplication.class,
                all(
                        List.of(
                                "--hostplane.kubernetes.discovery-interval=1s",
                                "--hostplane.tenants.allowed-repositories=any"),
                        registry(),
                        List.of(properties)));
    }

    /** The image of an OpenShift release with today's operator. Skips the calling test without docker-registry. */
    public static String release(String version) {
        return RELEASES.computeIfAbsent(
                version, unused -> Registry.shared().pushRelease(version, Registry.TODAYS_LABELS));
    }

    /** A namespace whose Secret {@code pull-secret} opens the test registry, if there is one. */
    public String newNamespace() {
        String namespace = server().newNamespace();
        server().client()
                .resource(
                        Registry.isInstalled()
                                ? Secrets.of(
                                        namespace,
                                        "pull-secret",
                                        Map.of(
                                                Names.PULL_SECRET_KEY,
                                                Registry.shared().pullSecret()))
                                : Examples.pullSecret(namespace))
                .create();
        return namespace;
    }

    /** The example on OpenShift 4.20.0, with a JSON merge patch for its spec, in YAML. */
    public ClusterHandle createOpenShift(String namespace, String name, String specPatch) {
        KubernetesSerialization json = server().client().getKubernetesSerialization();
        ObjectNode cluster = json.convertValue(
                Examples.cluster(namespace, name, "release: {image: '%s'}".formatted(release("4.20.0"))),
                ObjectNode.class);
        Examples.merge(cluster.withObject("/spec"), specPatch);
        return ClusterHandle.create(server().client(), json.convertValue(cluster, HostedCluster.class));
    }
}
