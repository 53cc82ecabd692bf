package io.hostplane.bmac;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.bmac.resource.Agent;
import io.hostplane.bmac.resource.MetadataKeys;
import io.hostplane.testing.Actuator;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.Figures;
import io.hostplane.testing.PackagedService;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Measures the packaged service, as its image runs it, from the outside: while it approves a whole namespace of hosts that
 * were there before it.
 */
class HostsBenchmark {

    @ParameterizedTest
    @ValueSource(ints = {350, 3500})
    void measure(int hosts) throws Exception {
        Figures.ofRuns(hosts + " hosts", figures -> run(hosts, figures));
    }

    private static void run(int hosts, Figures figures) {
        try (ApiServer server = ApiServer.start()) {
            Hub.installCrds(server);
            Rack rack = new Rack(server, null);
            rack.create(Samples.infraEnv());
            fill(rack, hosts);
            try (PackagedService service = new PackagedService(server, Hub.SERVICE)) {
                Actuator actuator = service.actuator();
                service.await(() -> actuator.readiness().matches(".*(syncing caches|running).*"));
                AuditLog audit = server.audit();
                long start = System.nanoTime();
                Duration cpuAtStart = service.cpu();

                service.await(() -> actuator.get("/hosts?limit=0").contains("\"Approved\":" + hosts));

                double seconds = (System.nanoTime() - start) / 1e9;
                double cpu = service.cpu().minus(cpuAtStart).toMillis();
                Map<String, Long> writes = audit.writes(Hub.USER_AGENT).stream()
                        .collect(
                                Collectors.groupingBy(AuditLog.Request::resource, TreeMap::new, Collectors.counting()));
                figures.record("Until all are approved, s", seconds);
                figures.record("CPU per host, ms", cpu / hosts);
                figures.record("Resident at most, MiB", (double) service.peakResidentMebibytes());
                writes.forEach(
                        (resource, count) -> figures.record("Writes per host to " + resource, count / (double) hosts));
                assertThat(server.client()
                                .resources(Agent.class)
                                .inNamespace(rack.namespace)
                                .list()
                                .getItems())
                        .hasSize(hosts)
                        .allMatch(Agent::approved);
            }
        }
    }

    private static void fill(Rack rack, int hosts) {
        ExecutorService writers = Executors.newFixedThreadPool(8);
        IntStream.range(0, hosts)
                .mapToObj(i -> CompletableFuture.runAsync(
                        () -> {
                            String mac = "00:00:5e:00:%02x:%02x".formatted(i >> 8, i & 0xff);
                            rack.create(Samples.host(
                                    name(i),
                                    mac,
                                    Samples.annotation(MetadataKeys.ROLE, "worker"),
                                    Samples.annotation(MetadataKeys.HOSTNAME, name(i)),
                                    "spec: {rootDeviceHints: {deviceName: /dev/sdb}}"));
                            rack.create(realistic(Samples.agent(name(i), mac), i));
                        },
                        writers))
                .toList()
                .forEach(CompletableFuture::join);
        writers.shutdown();
    }

    /** A two-socket server: 170 CPU flags, 6 interfaces and 9 disks, with the conditions and validations of assisted-service. */
    private static ObjectNode realistic(ObjectNode agent, int number) {
        ObjectNode status = agent.withObject("/status");
        IntStream.range(3, 170)
                .forEach(i -> status.withArray("/inventory/cpu/flags").add("flag_" + i));
        ArrayNode nics = status.withArray("/inventory/interfaces");
        IntStream.range(2, 6)
                .forEach(i -> nics.add(nics.get(1)
                        .<ObjectNode>deepCopy()
                        .put("name", "ens" + i)
                        .put("macAddress", "02:00:00:%02x:%02x:%02x".formatted(i, number >> 8, number & 0xff))));
        ArrayNode disks = status.withArray("/inventory/disks");
        for (int i = 3; i < 9; i++) {
            String wwn = "0x5000c5%02x%08x".formatted(i, number);
            disks.add(disks.get(1)
                    .<ObjectNode>deepCopy()
                    .put("id", "/dev/disk/by-id/wwn-" + wwn)
                    .put("byID", "/dev/disk/by-id/wwn-" + wwn)
                    .put("wwn", wwn)
                    .put("serial", "ZC" + i + number)
                    .put("path", "/dev/sd" + (char) ('a' + i)));
        }
        Stream.of("SpecSynced", "Connected", "RequirementsMet", "Validated", "Installed", "Bound")
                .forEach(type -> status.withArray("/conditions")
                        .addObject()
                        .put("type", type)
                        .put("status", "False")
                        .put("reason", "Unbound")
                        .put("message", "The agent is not bound to any cluster deployment")
                        .put("lastTransitionTime", "2030-01-01T00:00:00Z"));
        IntStream.range(0, 50)
                .forEach(i -> status.withArray("/validationsInfo/category" + i % 3)
                        .addObject()
                        .put("id", "has-what-is-required-" + i)
                        .put("status", "success")
                        .put(
                                "message",
                                "The host %d meets the requirement that has the number %d".formatted(number, i)));
        agent.withObject("/metadata/annotations")
                .put(
                        "agent.agent-install.openshift.io/inventory",
                        status.get("inventory").toString())
                .put(
                        "agent.agent-install.openshift.io/validations-info",
                        status.get("validationsInfo").toString());
        return agent;
    }

    private static String name(int number) {
        return "host-%04d".formatted(number);
    }
}
