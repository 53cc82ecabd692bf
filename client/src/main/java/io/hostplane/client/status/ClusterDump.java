package io.hostplane.client.status;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.hostplane.client.Progress;
import io.hostplane.client.Yaml;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.ClusterSnapshot;
import io.hostplane.client.fleet.Explanation;
import io.hostplane.client.fleet.Unstructured;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Collects the objects, Events and logs of one cluster for a support archive. */
public final class ClusterDump {
    private static final List<String> OF_CONTROL_PLANE = List.of(
            ApiReader.HYPERSHIFT + "/hostedcontrolplanes",
            "/apis/apps/v1/deployments",
            "/apis/apps/v1/statefulsets",
            "/api/v1/pods",
            "/api/v1/services",
            "/api/v1/persistentvolumeclaims",
            "/api/v1/configmaps",
            "/api/v1/secrets",
            "/api/v1/events",
            "/apis/networking.k8s.io/v1/networkpolicies",
            "/apis/route.openshift.io/v1/routes");
    private static final String CLUSTER_API = "/apis/cluster.x-k8s.io";
    private static final int LOG_LINES = 2000;

    private final Unstructured cluster;
    private final SupportArchive archive;

    private ClusterDump(Unstructured cluster, SupportArchive archive) {
        this.cluster = cluster;
        this.archive = archive;
    }

    /** Reads what the caller may read. The archive names the parts that were left out. */
    public static ClusterDump collect(Management management, Unstructured cluster, Instant now) {
        ClusterSnapshot snapshot = ClusterSnapshot.gather(management, cluster, management.home(), now);
        SupportArchive archive = new SupportArchive();
        snapshot.unread().forEach(archive::leftOut);
        archive.text("explain.yaml", () -> Yaml.of(Explanation.of(snapshot)));
        archive.objects("hostedcluster.yaml", () -> List.of(cluster));
        archive.objects("nodepools.yaml", snapshot::pools);
        archive.objects(
                "leases.yaml",
                () -> snapshot.leases().values().stream()
                        .filter(Unstructured::exists)
                        .toList());
        Set<String> names = Stream.concat(Stream.of(cluster), snapshot.pools().stream())
                .map(Unstructured::name)
                .collect(toSet());
        archive.objects(
                "events.yaml",
                () -> management.all(ApiReader.CORE, cluster.namespace(), "events").stream()
                        .filter(event -> names.contains(event.text("/involvedObject/name")))
                        .toList());
        if (snapshot.namespace().exists()) {
            addControlPlane(management, snapshot, archive);
        }
        addServices(management, cluster, archive);

        return new ClusterDump(cluster, archive);
    }

    /** Adds the log of a service that does not run as a pod. */
    public void addServiceLog(String service, String log) {
        archive.text("services/" + service + ".log", () -> ownLines(cluster, log));
    }

    /** Adds the log of a control-plane component that does not run as a pod. */
    public void addComponentLog(String fileName, String log) {
        archive.text("control-plane/logs/" + fileName, () -> tail(log));
    }

    /** Writes the zip file, which must not exist. */
    public void write(Path target, Progress progress) {
        archive.write(target, progress);
    }

    /** Keeps only the lines about this cluster, because the others belong to other tenants. */
    private static String ownLines(Unstructured cluster, String log) {
        return log.lines()
                .filter(line -> line.contains("[" + cluster.key() + "]") || line.contains('"' + cluster.key() + '"'))
                .collect(joining("\n", "", "\n"));
    }

    private static void addControlPlane(Management management, ClusterSnapshot snapshot, SupportArchive archive) {
        String namespace = snapshot.namespace().name();
        archive.objects("control-plane/namespace.yaml", () -> List.of(snapshot.namespace()));
        for (String path : OF_CONTROL_PLANE) {
            String resource = path.substring(path.lastIndexOf('/') + 1);
            archive.objects(
                    "control-plane/" + resource + ".yaml",
                    () -> management.all(path.substring(0, path.lastIndexOf('/')), namespace, resource));
        }
        for (String resource : List.of("machinedeployments", "machines")) {
            archive.objects("control-plane/" + resource + ".yaml", () -> {
                String version = management
                        .get(CLUSTER_API)
                        .at("/preferredVersion/version")
                        .asText("v1beta2");
                return management.all(CLUSTER_API + "/" + version, namespace, resource);
            });
        }
        snapshot.pods()
                .forEach(pod -> pod.json()
                        .at("/spec/containers")
                        .forEach(container -> archive.text(
                                "control-plane/logs/%s.%s.log"
                                        .formatted(
                                                pod.name(),
                                                container.path("name").asText()),
                                () -> log(
                                        management, pod, container.path("name").asText()))));
    }

    private static void addServices(Management management, Unstructured cluster, SupportArchive archive) {

        archive.attempt(
                "the services' pods",
                () -> Unstructured.items(management.get(ApiReader.path(ApiReader.CORE, management.home(), "pods")
                                + "?labelSelector=app.kubernetes.io/part-of%3Dhostplane"))
                        .forEach(pod -> archive.text(
                                "services/" + pod.name() + ".log",
                                () -> ownLines(cluster, log(management, pod, pod.text("/spec/containers/0/name"))))));
    }

    private static String log(Management management, Unstructured pod, String container) {
        return requireNonNullElse(
                management
                        .client()
                        .raw("%s/%s/log?container=%s&tailLines=%d&limitBytes=%d"
                                .formatted(
                                        ApiReader.path(ApiReader.CORE, pod.namespace(), "pods"),
                                        pod.name(),
                                        container,
                                        LOG_LINES,
                                        4 << 20)),
                "");
    }

    static String tail(String log) {
        return log.lines().skip(Math.max(0, log.lines().count() - LOG_LINES)).collect(joining("\n", "", "\n"));
    }
}
