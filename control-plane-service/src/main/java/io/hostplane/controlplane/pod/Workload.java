package io.hostplane.controlplane.pod;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentStatus;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSetStatus;
import io.hostplane.api.Metadata;
import io.hostplane.common.apply.Applier;
import io.hostplane.controlplane.component.Component;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A component's Deployment or StatefulSet, as last seen.
 *
 * @param pods in the order of their names
 * @param leaving those that have ended or are ending, which are not among the others
 */
record Workload(HasMetadata object, List<Pod> pods, List<Pod> leaving) {

    static Workload of(HasMetadata object, List<Pod> podsOfControlPlane) {
        Optional<String> name = Optional.of(object.getMetadata().getName());
        List<Pod> all = podsOfControlPlane.stream()
                .filter(pod -> Metadata.label(pod, Metadata.COMPONENT_LABEL).equals(name))
                .toList();
        Predicate<Pod> leaving = pod -> pod.isMarkedForDeletion()
                || List.of("Failed", "Succeeded").contains(pod.getStatus().getPhase());
        return new Workload(
                object,
                all.stream().filter(leaving.negate()).toList(),
                all.stream().filter(leaving).toList());
    }

    /** Reads the workload and its pods from the cache. */
    static Optional<Workload> find(Applier applier, String namespace, String name) {
        Optional<? extends HasMetadata> object = name.equals(Component.ETCD)
                ? applier.cached(StatefulSet.class, namespace, name)
                : applier.cached(Deployment.class, namespace, name);
        return object.map(it -> of(it, applier.owned(Pod.class, namespace)));
    }

    static boolean isReady(Pod pod) {
        return condition(pod, "Ready")
                .filter(ready -> ready.getStatus().equals("True"))
                .isPresent();
    }

    static Optional<PodCondition> condition(Pod pod, String type) {
        return pod.getStatus().getConditions().stream()
                .filter(condition -> condition.getType().equals(type))
                .findFirst();
    }

    int replicas() {
        return object instanceof StatefulSet set
                ? set.getSpec().getReplicas()
                : ((Deployment) object).getSpec().getReplicas();
    }

    List<Pod> readyPods() {
        return pods.stream().filter(Workload::isReady).toList();
    }

    /** etcd needs most of its members, and the others one replica. */
    boolean isServing() {
        return readyPods().size() > (object instanceof StatefulSet ? replicas() / 2 : 0);
    }

    /** Whether no pod of an earlier template is left. */
    boolean isCurrent() {
        if (object instanceof StatefulSet set) {
            return revision(set).isPresent() && outdated(set).isEmpty();
        }
        DeploymentStatus status = ((Deployment) object).getStatus();
        return status != null
                && object.getMetadata().getGeneration().equals(status.getObservedGeneration())
                && Objects.equals(status.getUpdatedReplicas(), status.getReplicas())
                // Pods have their own informer, which may still show an old pod as ready.
                && requireNonNullElse(status.getReadyReplicas(), 0)
                        >= readyPods().size();
    }

    boolean isSettled() {
        return replicas() == 0 ? isStopped() : isCurrent() && readyPods().size() == replicas();
    }

    boolean isStopped() {
        return replicas() == 0 && pods.isEmpty() && inTheWay().isEmpty();
    }

    /** The terminating or failed pods that delay a stop, or that have not been replaced. */
    List<Pod> inTheWay() {
        if (replicas() == 0) {
            return leaving.stream().filter(Pod::isMarkedForDeletion).toList();
        }
        return pods.size() < replicas() ? leaving : List.of();
    }

    /**
     * The next outdated etcd member to restart. One that is down anyway comes first. A ready one is restarted only while all
     * are ready.
     */
    Optional<Pod> nextToRestart() {
        List<Pod> outdated = object instanceof StatefulSet set ? outdated(set) : List.of();
        Optional<Pod> down = outdated.stream().filter(pod -> !isReady(pod)).findFirst();
        return down.isEmpty() && readyPods().size() == replicas()
                ? outdated.stream().findFirst()
                : down;
    }

    private List<Pod> outdated(StatefulSet set) {
        Optional<String> revision = revision(set);
        return pods.stream()
                .filter(pod -> revision.isPresent()
                        && !Metadata.label(pod, "controller-revision-hash").equals(revision))
                .toList();
    }

    /** Empty until Kubernetes has seen the latest template. */
    private static Optional<String> revision(StatefulSet set) {
        return Optional.ofNullable(set.getStatus())
                .filter(status -> set.getMetadata().getGeneration().equals(status.getObservedGeneration()))
                .map(StatefulSetStatus::getUpdateRevision);
    }
}
