package io.hostplane.controlplane.pod;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.runtime.TerminationMessage;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says, in Kubernetes' own words, why something is stuck.
 *
 * @param events the Events of the namespace. They cost a request, and are asked for only once something is overdue.
 */
record Diagnosis(Instant now, Supplier<List<Event>> events) {
    /** Within this time, a complaint such as an unbound claim is part of a normal start. */
    static final Duration GRACE = Duration.ofSeconds(10);

    /** After this time, any wait is reported. */
    static final Duration PATIENCE = Duration.ofMinutes(2);

    /** Events that tell of a wait, and not of a fault. */
    private static final Set<String> ROUTINE =
            Set.of("Unhealthy", "ExternalProvisioning", "Provisioning", "Pulling", "EnsuringLoadBalancer");

    /** The waiting reasons of a container that starts normally. */
    private static final Set<String> STARTING = Set.of("ContainerCreating", "PodInitializing");

    private static final int MAX_MESSAGE_LENGTH = 400;

    Optional<Problem> of(Workload workload, List<PersistentVolumeClaim> claims) {
        return missingPods(workload)
                .or(() -> first(workload.inTheWay(), this::ofLeaving))
                .or(() -> first(claims, this::ofClaim))
                .or(() -> first(workload.pods(), pod -> Workload.isReady(pod) ? Optional.empty() : ofPod(pod)));
    }

    /** Explains why a LoadBalancer Service has no address. */
    Optional<Problem> ofLoadBalancer(Service service) {
        return latestEvent(service, created(service))
                .or(() -> overdue(
                        service,
                        created(service),
                        "No load balancer has given it an address. Does the management cluster have one?"));
    }

    /** The last termination message of each container that is not ready. */
    static Stream<String> terminationMessages(Pod pod) {
        return pod.getStatus().getContainerStatuses().stream()
                .filter(container -> !container.getReady())
                .flatMap(container -> lastEnd(container).stream())
                .map(end -> requireNonNullElse(end.getMessage(), ""));
    }

    static Problem problem(HasMetadata object, @Nullable String reason, @Nullable String message) {
        // A condition's reason must be one word.
        String word = reason != null && reason.matches("[A-Za-z]\\w*") ? reason : Reasons.COMPONENT_FAILING;
        return new Problem(
                word,
                "%s: %s: %s"
                        .formatted(
                                Metadata.describe(object),
                                word,
                                requireNonNullElse(message, "").strip()));
    }

    private Optional<Problem> missingPods(Workload workload) {
        HasMetadata object = workload.object();
        if (object instanceof Deployment deployment) {
            return Stream.ofNullable(deployment.getStatus())
                    .flatMap(status -> status.getConditions().stream())
                    .filter(condition -> condition.getType().equals("ReplicaFailure"))
                    .findFirst()
                    .map(condition -> problem(object, condition.getReason(), condition.getMessage()));
        }
        // A StatefulSet has no such condition. Its controller retries at least this often, so an older Event is stale.
        Instant oldest = Collections.max(List.of(created(object), now.minus(Duration.ofMinutes(20))));
        return workload.pods().size() < workload.replicas() ? latestEvent(object, oldest) : Optional.empty();
    }

    private Optional<Problem> ofLeaving(Pod pod) {
        if (!pod.isMarkedForDeletion()) {
            return Optional.ofNullable(pod.getStatus().getReason())
                    .map(reason -> problem(pod, reason, pod.getStatus().getMessage()));
        }
        // The deletion timestamp is the time by which the pod should have ended.
        Instant due = Instant.parse(pod.getMetadata().getDeletionTimestamp());
        String cause = pod.getFinalizers().isEmpty()
                ? "Its node, %s, has not confirmed its end. If that machine is off for good, delete its Node."
                        .formatted(pod.getSpec().getNodeName())
                : "It waits for the finalizers " + pod.getFinalizers() + ".";
        return hasLasted(due, GRACE) ? Optional.of(problem(pod, "Terminating", cause)) : Optional.empty();
    }

    private Optional<Problem> ofClaim(PersistentVolumeClaim claim) {
        return switch (requireNonNullElse(claim.getStatus().getPhase(), "Pending")) {
            case "Pending" -> latestEvent(claim, created(claim));
            case "Lost" -> Optional.of(problem(claim, "ClaimLost", "Its volume no longer exists."));
            default -> Optional.empty();
        };
    }

    private Optional<Problem> ofPod(Pod pod) {
        Instant since = Workload.condition(pod, "Ready")
                .map(PodCondition::getLastTransitionTime)
                .map(Instant::parse)
                .orElse(created(pod));
        Optional<PodCondition> unscheduled = Workload.condition(pod, "PodScheduled")
                .filter(it -> it.getStatus().equals("False"));
        if (unscheduled.isPresent()) {
            // While a volume is being made for it, the pod is merely waiting.
            boolean forClaim =
                    requireNonNullElse(unscheduled.get().getMessage(), "").contains("unbound immediate");
            if (!hasLasted(since, forClaim ? PATIENCE : GRACE)) {
                return Optional.empty();
            }
            return unscheduled.map(condition -> problem(pod, condition.getReason(), condition.getMessage()));
        }
        if (hasLostItsNode(pod)) {
            return Optional.of(problem(
                    pod,
                    "NodeNotReady",
                    "Its node, %s, is not ready.".formatted(pod.getSpec().getNodeName())));
        }
        return first(pod.getStatus().getInitContainerStatuses(), container -> ofContainer(pod, container))
                .or(() -> first(pod.getStatus().getContainerStatuses(), container -> ofContainer(pod, container)))
                .or(() -> latestEvent(pod, since))
                .or(() -> overdue(pod, since, "It is not ready. See its log."));
    }

    /**
     * When a node is lost, the node controller marks the pod unready without a reason, and leaves its containers ready. A
     * kubelet would give a reason.
     */
    private static boolean hasLostItsNode(Pod pod) {
        return Workload.condition(pod, "ContainersReady")
                        .filter(it -> it.getStatus().equals("True"))
                        .isPresent()
                && Workload.condition(pod, "Ready")
                        .filter(it -> it.getReason() == null)
                        .isPresent();
    }

    private static Optional<Problem> ofContainer(Pod pod, ContainerStatus container) {
        Optional<ContainerStateWaiting> waiting = Optional.ofNullable(container.getState())
                .map(ContainerState::getWaiting)
                .filter(state -> state.getReason() != null && !STARTING.contains(state.getReason()));
        String reason = waiting.map(ContainerStateWaiting::getReason).orElse("");
        String message = waiting.map(ContainerStateWaiting::getMessage).orElse("");
        // The kubelet alternates between these two reasons. Reporting one keeps the condition stable.
        if (reason.equals("ErrImagePull") || reason.equals("ImagePullBackOff")) {
            return Optional.of(problem(
                    pod,
                    "ErrImagePull",
                    "Cannot pull %s: %s"
                            .formatted(
                                    container.getImage(), message.replaceFirst("(?s)^Back-off.*?ErrImagePull: ", ""))));
        }
        if (reason.equals("CrashLoopBackOff")
                || (reason.isEmpty() && !container.getReady() && container.getRestartCount() > 1)) {
            return lastEnd(container)
                    .filter(end -> end.getExitCode() != 0
                            || !Metadata.label(pod, Metadata.COMPONENT_LABEL).equals(Optional.of(SidePods.TRIAL)))
                    .map(end -> problem(
                            pod,
                            "CrashLoopBackOff",
                            "%s ended with code %d (%s): %s"
                                    .formatted(
                                            container.getName(), end.getExitCode(), end.getReason(), lastLine(end))));
        }
        return waiting.map(state -> problem(pod, reason, message));
    }

    private Optional<Problem> latestEvent(HasMetadata object, Instant since) {
        if (!hasLasted(since, GRACE)) {
            return Optional.empty();
        }
        return events.get().stream()
                .filter(event -> object.getMetadata()
                                .getUid()
                                .equals(event.getInvolvedObject().getUid())
                        && !time(event).isBefore(since))
                .max(Comparator.comparing(Diagnosis::time))
                .filter(event -> ROUTINE.contains(event.getReason()) ? hasLasted(since, PATIENCE) : isFault(event))
                .map(event -> problem(object, event.getReason(), event.getMessage()));
    }

    private Optional<Problem> overdue(HasMetadata object, Instant since, String message) {
        return hasLasted(since, PATIENCE)
                ? Optional.of(new Problem(Reasons.COMPONENT_FAILING, Metadata.describe(object) + ": " + message))
                : Optional.empty();
    }

    private boolean hasLasted(Instant since, Duration duration) {
        return !now.isBefore(since.plus(duration));
    }

    private static boolean isFault(Event event) {
        // FailedBinding is a fault although its type is Normal. FailedScheduling is read from the pod's condition
        // instead.
        return event.getReason().equals("FailedBinding")
                || ("Warning".equals(event.getType()) && !event.getReason().equals("FailedScheduling"));
    }

    static Optional<ContainerStateTerminated> lastEnd(ContainerStatus container) {
        return Stream.of(container.getState(), container.getLastState())
                .filter(Objects::nonNull)
                .map(ContainerState::getTerminated)
                .filter(Objects::nonNull)
                .findFirst();
    }

    private static String lastLine(ContainerStateTerminated end) {
        String output = requireNonNullElse(end.getMessage(), "").strip();
        String line =
                TerminationMessage.cause(output).orElseGet(() -> output.lines().reduce("", (earlier, later) -> later));
        return line.substring(0, Math.min(line.length(), MAX_MESSAGE_LENGTH));
    }

    private static Instant time(Event event) {
        return Optional.ofNullable(event.getLastTimestamp()).map(Instant::parse).orElse(created(event));
    }

    private static Instant created(HasMetadata object) {
        return Instant.parse(object.getMetadata().getCreationTimestamp());
    }

    private static <T> Optional<Problem> first(List<T> items, Function<T, Optional<Problem>> check) {
        return items.stream().map(check).flatMap(Optional::stream).findFirst();
    }
}
