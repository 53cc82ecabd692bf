package io.hostplane.guestconfig;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.hostplane.api.ConditionTypes;
import io.hostplane.guestconfig.remote.Session;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.Figures;
import io.hostplane.testing.Jdk;
import io.hostplane.testing.StallingProxy;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

/** Measures what idle guests cost, how soon an object is back, and what a huge, a hung and a dead guest do to that. */
class GuestsBenchmark {
    private static final int GUESTS = 100;
    private static final int CROWD = 50_000;

    @Test
    void measure() throws Exception {
        Figures.ofRuns("Guests", GuestsBenchmark::run);
    }

    private static void run(Figures figures) throws IOException {
        try (ApiServer management = ApiServer.start();
                ApiServer guest = ApiServer.start();
                ApiServer huge = ApiServer.start();
                RunningService service = new RunningService(management);
                StallingProxy hanging = new StallingProxy(guest)) {
            service.newPlane().create(guest, "{}").awaitConfigured();
            Footprint one = Footprint.atRest();
            repair("1 guest", guest, figures);

            List<Plane> fleet = IntStream.range(0, GUESTS)
                    .mapToObj(i -> service.newPlane().create(guest, "{}"))
                    .toList();
            fleet.forEach(Plane::awaitConfigured);
            Footprint many = Footprint.atRest();
            figures.record("Heap per idle guest, KiB", (many.kibibytes - one.kibibytes) / GUESTS);
            figures.record("Threads per idle guest", (many.threads - one.threads) / (double) GUESTS);
            fleet.forEach(Plane::close);

            hanging.stallAll();
            Plane hung = service.newPlane().create(Plane.kubeconfigOf(hanging.kubeconfig()), "{}");
            StallingProxy closed = new StallingProxy(guest);
            closed.close();
            Plane down = service.newPlane().create(Plane.kubeconfigOf(closed.kubeconfig()), "{}");
            crowd(huge.client());
            Footprint before = Footprint.atRest();
            Plane crowded = service.newPlane().create(huge, "{}").awaitConfigured();
            Stream.of(hung, down, crowded)
                    .forEach(plane -> System.out.println(
                            plane.condition(ConditionTypes.GUEST_CONFIGURED).message()));
            figures.record("Heap for the huge guest, KiB", Footprint.atRest().kibibytes - before.kibibytes);
            repair("beside a hung, a dead and a huge guest", guest, figures);
            repair("in the huge guest", huge, figures);
        }
    }

    /** All carry our label, which is the worst that a guest's admin can do to the watches. */
    private static void crowd(KubernetesClient client) {
        ExecutorService writers = Executors.newFixedThreadPool(32);
        IntStream.range(0, CROWD)
                .mapToObj(i -> CompletableFuture.runAsync(
                        () -> client.raw(
                                "/api/v1/namespaces/default/" + (i % 2 == 0 ? "configmaps" : "secrets"),
                                "POST",
                                "{\"metadata\":{\"name\":\"o%d\",\"labels\":{\"%s\":\"true\"}},\"data\":{\"k\":\"%s\"}}"
                                        .formatted(i, Session.LABEL, "AAAA".repeat(256))),
                        writers))
                .toList()
                .forEach(CompletableFuture::join);
        writers.shutdown();
    }

    private static void repair(String scenario, ApiServer guest, Figures figures) {
        List<Long> millis = new ArrayList<>();
        for (String name : List.of("coredns", "kube-proxy", "kubeadm-config", "kubelet-config")) {
            for (int i = 0; i < 5; i++) {
                Resource<ConfigMap> object =
                        guest.client().configMaps().inNamespace("kube-system").withName(name);
                long start = System.nanoTime();
                object.delete();
                Awaitility.await()
                        .pollDelay(Duration.ZERO)
                        .pollInterval(Duration.ofMillis(5))
                        .until(() -> object.get() != null);
                millis.add((System.nanoTime() - start) / 1_000_000);
            }
        }
        Collections.sort(millis);
        figures.record(
                "A deleted object is back, " + scenario + ": median, ms", (double) millis.get(millis.size() / 2));
        figures.record(
                "A deleted object is back, " + scenario + ": slowest, ms", (double) millis.get(millis.size() - 1));
    }

    private record Footprint(double kibibytes, long threads) {
        /** Once the pools' idle threads have ended. Those of the benchmark's own clients and proxy are left out. */
        static Footprint atRest() {
            Awaitility.await().atMost(Duration.ofMinutes(2)).until(() -> countThreads("reconciler-.*") == 0);
            return new Footprint(
                    1024 * Jdk.liveHeapMebibytes(ProcessHandle.current().pid()),
                    countThreads("(?!pool-|HttpClient-\\d+-Worker|CachedSingle).*"));
        }

        private static long countThreads(String name) {
            return Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getName().matches(name))
                    .count();
        }
    }
}
