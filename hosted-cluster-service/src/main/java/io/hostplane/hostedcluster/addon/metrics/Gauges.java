package io.hostplane.hostedcluster.addon.metrics;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The gauges of one scrape. */
final class Gauges {
    /**
     * A metric family.
     *
     * @param name gets the prefix {@code hypershift_}, unless it starts with {@code hostplane_}
     */
    record Gauge(String name, String help) {
        String fullName() {
            return name.startsWith("hostplane_") ? name : "hypershift_" + name;
        }
    }

    private final Map<Gauge, Map<Labels, Double>> families = new HashMap<>();

    /** Adds to the series, which begins at 0. */
    void add(Gauge gauge, Labels labels, double value) {
        families.computeIfAbsent(gauge, unused -> new HashMap<>()).merge(labels, value, Double::sum);
    }

    void flag(Gauge gauge, Labels labels, boolean value) {
        add(gauge, labels, value ? 1 : 0);
    }

    void secondsSince(Gauge gauge, Labels labels, Instant start, Instant now) {
        add(gauge, labels, Duration.between(start, now).toMillis() / 1000.0);
    }

    Stream<GaugeSnapshot> snapshots() {
        return families.entrySet().stream().map(family -> {
            GaugeSnapshot.Builder snapshot = GaugeSnapshot.builder()
                    .name(family.getKey().fullName())
                    .help(family.getKey().help());
            family.getValue()
                    .forEach((labels, value) ->
                            snapshot.dataPoint(new GaugeSnapshot.GaugeDataPointSnapshot(value, labels, null)));
            return snapshot.build();
        });
    }

    /** Returns the platform's name as the API spells it. */
    static String spelling(PlatformType platform) {
        return SPELLINGS.getOrDefault(platform, "");
    }

    private static final Map<PlatformType, String> SPELLINGS = Stream.of(PlatformType.values())
            .collect(toMap(type -> type, type -> new ObjectMapper().convertValue(type, String.class)));
}
