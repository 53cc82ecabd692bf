package io.hostplane.bmac.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.common.access.Caller;
import io.hostplane.common.access.Guarded;
import io.hostplane.common.controller.StandDown;
import io.hostplane.common.leader.Leadership;
import java.security.Principal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.stereotype.Component;

/** Lists the hosts and their progress at {@code /actuator/hosts}. */
@Component
@Endpoint(id = "hosts")
final class HostsEndpoint implements Guarded {
    /**
     * The answer.
     *
     * @param note why this replica knows of no hosts
     * @param steps how many hosts are in each phase
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Hosts(@Nullable String note, Map<String, Long> steps, List<Row> hosts) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Row(
            String namespace,
            String name,
            @Nullable String agent,
            String step,
            String waitsFor,
            List<String> problems) {}

    private final HostStatusRegistry statuses;
    private final Leadership leadership;
    private final StandDown standDown;

    HostsEndpoint(HostStatusRegistry statuses, Leadership leadership, StandDown standDown) {
        this.statuses = statuses;
        this.leadership = leadership;
        this.standDown = standDown;
    }

    @ReadOperation
    public Hosts hosts(
            @Nullable Principal principal,
            @Nullable String namespace,
            @Nullable String name,
            @Nullable String step,
            @Nullable Integer limit) {
        Predicate<String> readable = Caller.of(principal).namespacesWith(BareMetalHost.class);
        List<HostStatusRegistry.Entry> chosen = statuses.entries()
                .filter(entry -> fits(namespace, entry.namespace())
                        && fits(name, entry.name())
                        && fits(step, entry.progress().step().toString())
                        && readable.test(entry.namespace()))
                .toList();
        Map<String, Long> steps = new LinkedHashMap<>();
        chosen.stream()
                .map(entry -> entry.progress().step())
                .sorted()
                .forEach(at -> steps.merge(at.toString(), 1L, Long::sum));
        String note = leadership.isLeading()
                ? standDown.reason().map(reason -> "Standing down: " + reason).orElse(null)
                : "This replica stands by. Ask the leader.";
        return new Hosts(
                note,
                steps,
                chosen.stream()
                        .limit(limit == null ? chosen.size() : Math.max(0, limit))
                        .map(HostsEndpoint::row)
                        .toList());
    }

    private static boolean fits(@Nullable String wanted, String value) {
        return wanted == null || wanted.isBlank() || wanted.strip().equalsIgnoreCase(value);
    }

    private static Row row(HostStatusRegistry.Entry entry) {
        HostProgress progress = entry.progress();
        return new Row(
                entry.namespace(),
                entry.name(),
                entry.agent().orElse(null),
                progress.step().toString(),
                progress.waitsFor(),
                progress.complaints());
    }
}
