package io.hostplane.hostedcluster.flavour.openshift.etcd;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the kubelet says of a member. */
record MemberPod(Pod resource) {
    /** The URL has the pod's IP address, since a name in the management cluster's DNS may lag behind the pod. */
    Optional<String> clientUrl() {
        return Optional.ofNullable(resource.getStatus().getPodIP())
                .filter(address -> !address.isEmpty())
                .map(address -> address.contains(":") ? "[" + address + "]" : address)
                .flatMap(host -> resource.getSpec().getContainers().stream()
                        .filter(container -> container.getName().equals(EtcdSet.NAME))
                        .flatMap(container -> container.getPorts().stream())
                        .filter(port -> EtcdSet.CLIENT_PORT.equals(port.getName()))
                        .map(port -> "https://" + host + ":" + port.getContainerPort())
                        .findFirst());
    }

    boolean isUnreadySince(Instant time) {
        return !resource.isMarkedForDeletion()
                && resource.getStatus().getConditions().stream()
                        .anyMatch(condition -> "Ready".equals(condition.getType())
                                && "False".equals(condition.getStatus())
                                && condition.getLastTransitionTime() != null
                                && !Instant.parse(condition.getLastTransitionTime())
                                        .isAfter(time));
    }

    boolean hasRestarted() {
        return etcd().filter(status -> status.getRestartCount() > 0).isPresent();
    }

    /** Whether etcd itself keeps exiting. An empty volume is no cure for a missing image, or for too little memory. */
    boolean isCrashing() {
        return hasRestarted()
                && etcd().filter(status -> !ranOutOfMemory(status.getLastState()))
                        .map(ContainerStatus::getState)
                        .filter(MemberPod::isBetweenCrashes)
                        .isPresent();
    }

    /** Only a pod with a node keeps its claim from being deleted. */
    boolean isScheduled() {
        return resource.getSpec().getNodeName() != null;
    }

    private Optional<ContainerStatus> etcd() {
        return resource.getStatus().getContainerStatuses().stream()
                .filter(status -> status.getName().equals(EtcdSet.NAME))
                .findFirst();
    }

    private static boolean isBetweenCrashes(ContainerState state) {
        return (state.getWaiting() != null
                        && "CrashLoopBackOff".equals(state.getWaiting().getReason()))
                || (state.getTerminated() != null
                        && "Error".equals(state.getTerminated().getReason()));
    }

    private static boolean ranOutOfMemory(@Nullable ContainerState state) {
        return state != null
                && state.getTerminated() != null
                && "OOMKilled".equals(state.getTerminated().getReason());
    }
}
