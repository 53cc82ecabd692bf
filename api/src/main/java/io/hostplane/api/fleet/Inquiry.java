package io.hostplane.api.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.value.Flavour;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Follows a symptom to its cause. */
record Inquiry(Evidence evidence) {
    private static final Set<String> ORDINARY_WAITS = Set.of("", "ContainerCreating", "PodInitializing");

    Optional<Finding> find() {
        Seen cluster = evidence.cluster();
        Outages outages = new Outages(evidence);
        Optional<Finding> finding = outages.of(
                        Evidence.CLUSTERS, cluster.conditions().isEmpty())
                .or(() -> cluster.isDeleted() ? Optional.of(new Deletion(evidence).find()) : ofLiving(outages));
        return finding.map(found -> found.behind("HostedCluster %s is %s".formatted(cluster.key(), Phase.of(cluster))));
    }

    /** What a service that is down last reported says nothing of the present. */
    private Optional<Finding> ofLiving(Outages outages) {
        Seen cluster = evidence.cluster();
        Optional<Seen.State> fault = Faults.ofCluster(cluster);
        boolean ours = Flavour.ofImage(cluster.text("/spec/release/image")) == Flavour.KUBERNETES;
        return cluster.when(ConditionTypes.RECONCILIATION_SUCCEEDED, false)
                .flatMap(unused -> fault)
                .map(this::ofCondition)
                .or(() -> ours
                        ? outages.of(
                                Evidence.CONTROL_PLANES,
                                fault.filter(it -> it.message().contains(Evidence.CONTROL_PLANES))
                                        .isPresent())
                        : Optional.empty())
                .or(() -> fault.filter(Seen.State::isHarmful).map(this::ofCondition))
                .or(() -> cluster.when(ConditionTypes.RECONCILIATION_ACTIVE, false)
                        .map(paused -> Finding.of(
                                link("HostedCluster", cluster, paused),
                                "spec.pausedUntil holds. " + paused.message(),
                                Remedies.resume(cluster))))
                .or(() -> ours ? outages.of(Evidence.GUESTS, false) : Optional.empty())
                .or(() -> fault.map(this::ofCondition))
                .or(() -> ours && !evidence.pools().isEmpty() ? outages.of(Evidence.IGNITION, false) : Optional.empty())
                .or(() -> evidence.pools().stream()
                        .filter(pool -> pool.isDeleted() || !cluster.isHibernated())
                        .flatMap(pool -> ofPool(pool).stream())
                        .findFirst())
                .or(() -> cluster.conditions().isEmpty()
                        ? Optional.of(Finding.of(
                                "It has no status",
                                "hosted-cluster-service has not reported on it yet.",
                                outages.remedy(Evidence.CLUSTERS)))
                        : Optional.empty());
    }

    private Finding ofCondition(Seen.State fault) {
        Seen cluster = evidence.cluster();
        Finding named = Finding.of(
                link("HostedCluster", cluster, fault), fault.message(), Remedies.of("hostedcluster", cluster, fault));
        Optional<Seen.State> below = evidence.controlPlane().conditions().stream()
                .filter(fault::equals)
                .findFirst();
        if (below.isEmpty() && !fault.isWaiting()) {
            return named;
        }
        // A payload's operator names no pod, and before it runs nothing does.
        Optional<Finding> pod = evidence.pods().stream()
                .filter(it -> fault.isWaiting()
                        || Flavour.ofImage(cluster.text("/spec/release/image")) == Flavour.OPENSHIFT
                        || fault.message().contains("Pod " + it.key() + ":"))
                .flatMap(it -> ofPod(it).stream())
                .findFirst();
        Finding deepest = pod.map(found -> fault.message().startsWith("Pod ")
                        ? new Finding(fault.message(), found.chain(), found.fix())
                        : found)
                .orElse(new Finding(named.cause(), List.of(), named.fix()));
        return below.map(state -> deepest.behind(link("HostedControlPlane", evidence.controlPlane(), state)))
                .orElse(deepest)
                .behind(named.chain().get(0));
    }

    private Optional<Finding> ofPool(Seen pool) {
        if (pool.isDeleted()) {
            return Optional.of(new Deletion(evidence).ofPool(pool));
        }
        return Faults.ofPool(pool).map(fault -> {
            Finding finding = Finding.of(
                    link("NodePool", pool, fault),
                    "NodePool %s: %s".formatted(pool.key(), fault.message()),
                    Remedies.of("nodepool", pool, fault));
            return pool.when(PoolConditions.READY, false)
                    .map(ready -> finding.behind(link("NodePool", pool, ready)))
                    .orElse(finding);
        });
    }

    private static Optional<Finding> ofPod(Seen pod) {
        Stream<JsonNode> containers = Stream.of("/status/initContainerStatuses", "/status/containerStatuses")
                .flatMap(field -> pod.json().at(field).valueStream())
                .map(container -> container.at("/state/waiting"));
        return Stream.concat(
                        pod.when("PodScheduled", false).stream()
                                .map(state -> Map.entry(state.reason(), state.message())),
                        containers.map(waiting -> Map.entry(
                                waiting.path("reason").asText(),
                                waiting.path("message").asText())))
                .filter(state -> !ORDINARY_WAITS.contains(state.getKey()))
                .findFirst()
                .map(state -> Finding.of(
                        "Pod %s: %s".formatted(pod.key(), state.getKey()),
                        "Pod %s: %s: %s".formatted(pod.key(), state.getKey(), state.getValue()),
                        Remedies.inspect("Pod", pod.namespace(), pod.name(), state.getKey())));
    }

    static String link(String kind, Seen object, Seen.State state) {
        return "%s %s: %s".formatted(kind, object.key(), state);
    }
}
