package io.hostplane.hostedcluster.flavour.openshift.etcd;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSetStatus;
import io.hostplane.api.Metadata;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the StatefulSet of an OpenShift control plane says of its etcd. */
record EtcdSet(StatefulSet resource) {
    /** The name of the StatefulSet, and of its main container. */
    static final String NAME = "etcd";

    static final Map<String, String> LABELS = Map.of("app", NAME);

    /** The name of the container's port. */
    static final String CLIENT_PORT = "client";

    private static final long DEFAULT_QUOTA = 2L << 30;

    List<String> memberNames() {
        return IntStream.range(0, requireNonNullElse(resource.getSpec().getReplicas(), 1))
                .mapToObj(ordinal -> NAME + "-" + ordinal)
                .toList();
    }

    Optional<String> peerUrl(String member) {
        return variable("ETCD_INITIAL_CLUSTER").stream()
                .flatMap(all -> Stream.of(all.split(",", -1)))
                .filter(entry -> entry.startsWith(member + "="))
                .map(entry -> entry.substring(member.length() + 1))
                .findFirst();
    }

    long quota() {
        return variable("ETCD_QUOTA_BACKEND_BYTES")
                .filter(text -> text.matches("[1-9]\\d{0,17}"))
                .map(Long::parseLong)
                .orElse(DEFAULT_QUOTA);
    }

    boolean isRollingOut() {
        StatefulSetStatus status = resource.getStatus();
        return status == null
                || !Objects.equals(status.getCurrentRevision(), status.getUpdateRevision())
                || !Objects.equals(
                        status.getObservedGeneration(), resource.getMetadata().getGeneration());
    }

    boolean defragmentsItself() {
        return has(pod().getContainers(), "etcd-defrag");
    }

    /** Returns why a pod on an empty volume might not rejoin as a member, as the end of a sentence. */
    Optional<String> obstacleToReplacing() {
        String set = Metadata.describe(resource);
        if (isRollingOut()) {
            return Optional.of(set + " is rolling out, and its new template may be the cause");
        }
        if (has(pod().getInitContainers(), "etcd-init")) {
            return Optional.of(set + " would fill an empty volume from the snapshot of restoreSnapshotURL");
        }
        if (!has(pod().getInitContainers(), "reset-member")) {
            return Optional.of(set + " has no init container reset-member, by which an empty member joins");
        }
        return Optional.empty();
    }

    private Optional<String> variable(String name) {
        return pod().getContainers().stream()
                .filter(container -> container.getName().equals(NAME))
                .flatMap(container -> container.getEnv().stream())
                .filter(variable -> variable.getName().equals(name))
                .flatMap(variable -> Stream.ofNullable(variable.getValue()))
                .reduce((earlier, later) -> later);
    }

    private PodSpec pod() {
        return resource.getSpec().getTemplate().getSpec();
    }

    private static boolean has(List<Container> containers, String name) {
        return containers.stream().anyMatch(container -> container.getName().equals(name));
    }
}
