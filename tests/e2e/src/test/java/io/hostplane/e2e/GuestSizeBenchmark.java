package io.hostplane.e2e;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.local.Poll;
import io.hostplane.local.process.ProcessId;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Figures;
import io.hostplane.testing.MeasuredProcess;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** What a guest's four programs take in each size, at rest and under load. It judges nothing. */
@Isolated
class GuestSizeBenchmark {
    private static final Duration REST = Duration.ofSeconds(30);
    private static final int CLIENTS = 4;
    private static final int OBJECTS = 1000;
    private static final int LIST_EVERY = 50;

    /** The last is not offered. It shows what the API server's watch cache takes and gives. */
    private static final List<Variant> VARIANTS = List.of(
            new Variant("standard", Map.of()),
            new Variant("small", Map.of(ControlPlaneOptions.SIZE, "small")),
            new Variant(
                    "uncached", Map.of(ControlPlaneOptions.SIZE, "small", ControlPlaneOptions.COMPONENTS, "uncached")));

    private record Variant(String name, Map<String, String> annotations) {}

    @Test
    void measure() throws Exception {
        Figures.ofRuns("Sizes of a guest", figures -> {
            try (LocalHostplane hostplane = new LocalHostplane()) {
                hostplane.up(LocalHostplane.TWO_SERVICES).succeeded();
                hostplane
                        .management()
                        .resource(new ConfigMapBuilder()
                                .withNewMetadata()
                                .withNamespace("clusters")
                                .withName("uncached")
                                .endMetadata()
                                .addToData("components.yaml", """
                    formatVersion: 1
                    components: {kube-apiserver: {arguments: [{name: watch-cache, value: "false"}]}}
                    """)
                                .build())
                        .create();
                Map<Variant, ClusterHandle> guests = new LinkedHashMap<>();
                for (Variant variant : VARIANTS) {
                    HostedCluster cluster = Examples.cluster("clusters", variant.name, "{}");
                    cluster.getMetadata().getAnnotations().putAll(variant.annotations);
                    guests.put(
                            variant,
                            ClusterHandle.create(hostplane.management(), cluster)
                                    .awaitSettled());
                }
                // This warms the client up.
                work(hostplane.demo());
                Poll.pause(REST);
                guests.forEach((variant, guest) ->
                        recordMemory(variant.name + ", at rest", hostplane.processesOf(guest), figures));
                guests.forEach((variant, guest) -> {
                    List<ProcessId> programs = hostplane.processesOf(guest);
                    Duration before = cpu(programs);
                    figures.time(variant.name + ": the load, s", () -> work(guest));
                    figures.record(
                            variant.name + ": its CPU, s",
                            cpu(programs).minus(before).toMillis() / 1e3);
                    recordMemory(variant.name + ", after the load", programs, figures);
                });
            }
        });
    }

    /** Creates, changes and reads ConfigMaps of 2 KiB, and lists some by label now and then. */
    private static void work(ClusterHandle guest) {
        String maps = "/api/v1/namespaces/default/configmaps";
        try (KubernetesClient client = guest.connect()) {
            ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
            IntStream.range(0, OBJECTS)
                    .mapToObj(index -> CompletableFuture.runAsync(
                            () -> {
                                String object =
                                        "{\"metadata\":{\"name\":\"o%d\",\"labels\":{\"group\":\"g%d\"}},\"data\":{\"k\":\"%s\"}}"
                                                .formatted(index, index % 20, "a".repeat(2048));
                                client.raw(maps, "POST", object);
                                client.raw(maps + "/o" + index, "PUT", object.replace("aa\"", "bb\""));
                                client.raw(maps + "/o" + index);
                                if (index % LIST_EVERY == 0) {
                                    client.raw(maps + "?labelSelector=group%3Dg0");
                                }
                            },
                            clients))
                    .toList()
                    .forEach(CompletableFuture::join);
            clients.shutdown();
        }
    }

    /** The rest of what is resident is the programs' code, which all guests on a machine share. */
    private static void recordMemory(String when, List<ProcessId> programs, Figures figures) {
        Map.of("resident", "VmRSS", "its own", "RssAnon")
                .forEach((name, field) -> figures.record(when + ": " + name + ", MiB", (double) programs.stream()
                        .mapToLong(program -> MeasuredProcess.mebibytes(program.pid(), field))
                        .sum()));
    }

    private static Duration cpu(List<ProcessId> programs) {
        return programs.stream()
                .map(program -> MeasuredProcess.cpu(program.pid()))
                .reduce(Duration.ZERO, Duration::plus);
    }
}
