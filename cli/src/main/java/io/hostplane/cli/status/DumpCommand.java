package io.hostplane.cli.status;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.hostplane.api.contract.Names;
import io.hostplane.cli.client.Connection;
import io.hostplane.cli.client.Management;
import io.hostplane.cli.client.Output;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.ClusterSnapshot;
import io.hostplane.client.fleet.Explanation;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.local.files.PrivateFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hostplane dump}. */
@Command(
        name = "dump",
        description = "Writes a support archive of a cluster: its objects, Events and logs, and no secret.")
public final class DumpCommand implements Runnable {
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

    @Parameters(paramLabel = "NAME", description = "The cluster, as NAME or NAMESPACE/NAME.")
    private String name = "";

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "The archive, which must not exist. Default: NAMESPACE-NAME-TIME.zip")
    private @Nullable Path file;

    @Mixin
    private Connection connection = new Connection();

    @Override
    public void run() {
        try (Management management = connection.open()) {
            Unstructured cluster = management.cluster(management.name(name));
            ClusterSnapshot snapshot = ClusterSnapshot.gather(management, cluster, management.home(), Instant.now());
            SupportArchive archive = new SupportArchive();
            snapshot.unread().forEach(archive::leftOut);
            archive.text("explain.yaml", () -> Output.yaml(Explanation.of(snapshot)));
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

            Path target = requireNonNullElseGet(
                    file,
                    () -> Path.of("%s-%s-%s.zip"
                            .formatted(
                                    cluster.namespace(),
                                    cluster.name(),
                                    DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss")
                                            .withZone(ZoneOffset.UTC)
                                            .format(snapshot.now()))));
            archive.write(target);
            System.out.println("Wrote " + target + ".");
        }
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

    /** Their lines about other clusters are other tenants' business. */
    private static void addServices(Management management, Unstructured cluster, SupportArchive archive) {
        UnaryOperator<String> ownLines = log -> log.lines()
                .filter(line -> line.contains("[" + cluster.key() + "]") || line.contains('"' + cluster.key() + '"'))
                .collect(joining("\n", "", "\n"));
        archive.attempt(
                "the services' pods",
                () -> Unstructured.items(management.get(ApiReader.path(ApiReader.CORE, management.home(), "pods")
                                + "?labelSelector=app.kubernetes.io/part-of%3Dhostplane"))
                        .forEach(pod -> archive.text(
                                "services/" + pod.name() + ".log",
                                () -> ownLines.apply(log(management, pod, pod.text("/spec/containers/0/name"))))));
        // An installation of "up" has its logs beside its kubeconfig.
        Optional.of(management.kubeconfig().resolveSibling("services.json"))
                .filter(Files::exists)
                .ifPresent(services -> {
                    ClusterSnapshot.SERVICES.forEach(service -> PrivateFiles.read(
                                    services.resolveSibling("logs/" + service + ".log"))
                            .ifPresent(log -> archive.text("services/" + service + ".log", () -> ownLines.apply(log))));
                    Path logs = services.resolveSibling("guests/%s_%s/logs"
                            .formatted(
                                    Names.controlPlaneNamespace(cluster.namespace(), cluster.name()), cluster.name()));
                    PrivateFiles.list(logs).stream()
                            .filter(log -> log.toString().endsWith(".log") && !log.endsWith("audit.log"))
                            .forEach(log -> archive.text(
                                    "control-plane/logs/" + log.getFileName(),
                                    () -> tail(PrivateFiles.read(log).orElse(""))));
                });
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
