package io.hostplane.client.fleet;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A control plane's pod that cannot be scheduled, or has a container that cannot start, with Kubernetes' words for that. */
record StuckPod(Unstructured pod, String reason, String message) {
    private static final Set<String> ORDINARY_WAITS = Set.of("", "ContainerCreating", "PodInitializing");

    static Optional<StuckPod> of(Unstructured pod) {
        Stream<StuckPod> unscheduled = pod.when("PodScheduled", false).stream()
                .map(state -> new StuckPod(pod, state.reason(), state.message()));
        Stream<StuckPod> waiting = Stream.of("/status/initContainerStatuses", "/status/containerStatuses")
                .flatMap(field -> pod.json().at(field).valueStream())
                .map(container -> new StuckPod(
                        pod,
                        container.at("/state/waiting/reason").asText(),
                        container.at("/state/waiting/message").asText()));
        return Stream.concat(unscheduled, waiting)
                .filter(it -> !ORDINARY_WAITS.contains(it.reason()))
                .findFirst();
    }

    /** Compares reasons loosely: the kubelet alternates between a failed pull and its back-off, while a condition reports the former. */
    boolean isReportedAs(String conditionsReason) {
        return conditionsReason.equals(reason.equals("ImagePullBackOff") ? "ErrImagePull" : reason);
    }

    RootCause rootCause() {
        return rootCause(link() + ": " + message);
    }

    RootCause rootCause(String cause) {
        List<String> fix = new ArrayList<>(List.of(Remedies.kubectl(pod.namespace(), "describe", "pod", pod.name())));
        if (reason.equals("CrashLoopBackOff")) {
            fix.add(Remedies.kubectl(pod.namespace(), "logs", pod.name(), "--all-containers", "--previous"));
        }
        return RootCause.of(link(), cause, fix);
    }

    private String link() {
        return "Pod %s: %s".formatted(pod.key(), reason);
    }
}
