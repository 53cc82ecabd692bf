package io.hostplane.guestconfig;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.hostplane.api.ConditionTypes;
import io.hostplane.guestconfig.remote.Session;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.StallingProxy;
import java.io.IOException;
import java.lang.management.ManagementFactory;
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
    void measure() throws IOException {
        try (ApiServer management = ApiServer.start();
                ApiServer guest = ApiServer.start();
                ApiServer huge = ApiServer.start();
                RunningService service = new RunningService(management);
                StallingProxy hanging = new StallingProxy(guest)) {
            service.newPlane().create(guest, "{}").awaitConfigured();
            Footprint one = Footprint.atRest();
            repair("1 guest", guest);

            List<Plane> fleet = IntStream.range(0, GUESTS)
                    .mapToObj(i -> service.newPlane().create(guest, "{}"))
                    .toList();
            fleet.forEach(Plane::awaitConfigured);
            Footprint many = Footprint.atRest();
            System.out.printf(
                    "Per idle guest, of %d: %d KiB of heap, %.2f threads%n",
                    GUESTS, (many.heap - one.heap) / GUESTS / 1024, (many.threads - one.threads) / (double) GUESTS);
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
            System.out.printf(
                    "A guest with %d ConfigMaps and Secrets: %d KiB of heap%n",
                    CROWD, (Footprint.atRest().heap - before.heap) >> 10);
            repair("beside a hung, a dead and a huge guest", guest);
            repair("in the huge guest", huge);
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

    private static void repair(String situation, ApiServer guest) {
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
        System.out.printf(
                "A deleted object is back, %s: median %d ms, slowest %d ms%n",
                situation, millis.get(millis.size() / 2), millis.get(millis.size() - 1));
    }

    private record Footprint(long heap, long threads) {
        /** Once the pools' idle threads have ended. Those of the benchmark's own clients and proxy are left out. */
        static Footprint atRest() {
            Awaitility.await().atMost(Duration.ofMinutes(2)).until(() -> countThreads("reconciler-.*") == 0);
            ManagementFactory.getMemoryMXBean().gc();
            ManagementFactory.getMemoryMXBean().gc();
            return new Footprint(
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
                    countThreads("(?!pool-|HttpClient-\\d+-Worker|CachedSingle).*"));
        }

        private static long countThreads(String name) {
            return Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getName().matches(name))
                    .count();
        }
    }
}
