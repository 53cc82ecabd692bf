package io.hostplane.testing;

import static java.util.Objects.requireNonNull;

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
    private static final int RUNS = Integer.getInteger("hostplane.benchmark.runs", 3);

    private static final int LIMIT_SECONDS = 120;

    private final Map<String, List<Double>> byName = new LinkedHashMap<>();

    /** One run of a benchmark, on servers of its own. */
    public interface Run {
        void record(Figures figures) throws Exception;
    }

    /** Repeats the run, and prints its figures. */
    public static Figures ofRuns(String title, Run run) throws Exception {
        return requireNonNull(inTurns(Map.of(title, run)).get(title));
    }

    /** Repeats the runs in turns, so that a machine whose speed drifts favours none. Both maps are by title. */
    public static Map<String, Figures> inTurns(Map<String, Run> runs) throws Exception {
        Map<String, Figures> byTitle = new LinkedHashMap<>();
        for (int count = 1; count <= RUNS; count++) {
            for (Map.Entry<String, Run> run : runs.entrySet()) {
                Figures figures = byTitle.computeIfAbsent(run.getKey(), unused -> new Figures());
                run.getValue().record(figures);
                System.out.printf("%n%s, after run %d of %d%n", run.getKey(), count, RUNS);
                figures.print();
            }
        }
        return byTitle;
    }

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

    public void time(String name, Runnable work) {
        record(name, seconds(work));
    }

    public double median(String name) {
        List<Double> values =
                requireNonNull(byName.get(name), name).stream().sorted().toList();
        return values.get(values.size() / 2);
    }

    public void print() {
        System.out.println("\n| Measure | Median | Range |\n|---|---|---|");
        byName.forEach((name, values) -> System.out.printf(
                "| %s | %s | %s to %s |%n",
                name, text(median(name)), text(Collections.min(values)), text(Collections.max(values))));
    }

    private static String text(double value) {
        return String.format(Locale.ROOT, Math.abs(value) < 10 ? "%.2f" : "%.1f", value);
    }
}
