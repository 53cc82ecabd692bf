package io.hostplane.e2e;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A benchmark's measurements, printed as the manual's table. */
public final class Figures {
    /** For the benchmarks that repeat a whole run. */
    public static final int RUNS = Integer.getInteger("hostplane.benchmark.runs", 3);

    private static final int LIMIT_SECONDS = 120;

    private final Map<String, List<Double>> byName = new LinkedHashMap<>();

    public static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    /** Creates the cluster, and watches it. */
    public static double untilAvailable(KubernetesClient management, HostedCluster cluster) {
        var resource = management.resource(cluster);
        // Warms this JVM's client, so that its start-up is not measured.
        management.resource(cluster).dryRun().create();
        return seconds(() -> {
            resource.create();
            resource.waitUntilCondition(
                    seen -> Condition.find(seen.status().conditions(), ConditionTypes.AVAILABLE)
                            .filter(Condition::holds)
                            .isPresent(),
                    LIMIT_SECONDS,
                    TimeUnit.SECONDS);
        });
    }

    public void record(String name, double value) {
        byName.computeIfAbsent(name, unused -> new ArrayList<>()).add(value);
    }

    public void print() {
        System.out.println("\n| Measure | Median | Range |\n|---|---|---|");
        byName.forEach((name, values) -> {
            Collections.sort(values);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.1f | %.1f to %.1f |%n",
                    name,
                    values.get(values.size() / 2),
                    values.get(0),
                    values.get(values.size() - 1));
        });
    }
}
