package io.hostplane.controlplane.pod;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSetBuilder;
import io.hostplane.controlplane.runtime.EtcdSeed;
import java.util.Base64;
import java.util.regex.Pattern;

/** Puts an {@link EtcdSeed} on new volumes, with the tool that etcd's own image has. */
final class EtcdSeeding {
    private static final String NAME = "etcd-seed";
    private static final String DIRECTORY = "/etc/etcd-seed";
    private static final String FILE = "snapshot.db";
    private static final Pattern MEMBERSHIP =
            Pattern.compile("--(name|data-dir|initial-cluster|initial-advertise-peer-urls)=.*");

    private EtcdSeeding() {}

    static ConfigMap configMap(String namespace, long revision) {
        return new ConfigMapBuilder()
                .withMetadata(ObjectParts.metadata(namespace, NAME))
                .addToBinaryData(FILE, Base64.getEncoder().encodeToString(EtcdSeed.snapshot(revision)))
                .build();
    }

    /**
     * Adds the init container while a seed is due. It refuses an existing data directory, so it stays only until each member
     * has run it.
     */
    static StatefulSet ifDue(StatefulSet set, PodSettings settings) {
        if (settings.target().seed().isEmpty()) {
            return set;
        }
        Container etcd = set.getSpec().getTemplate().getSpec().getContainers().get(0);
        Container restorer = new ContainerBuilder(etcd)
                .withName(NAME)
                .withCommand(settings.images().etcdRestorer())
                .withArgs(
                        "snapshot",
                        "restore",
                        DIRECTORY + "/" + FILE,
                        "--initial-cluster-token="
                                + EtcdObjects.volume(settings.target().generation()))
                .addAllToArgs(etcd.getArgs().stream()
                        .filter(MEMBERSHIP.asMatchPredicate())
                        .toList())
                .addNewVolumeMount()
                .withName(NAME)
                .withMountPath(DIRECTORY)
                .withReadOnly(true)
                .endVolumeMount()
                .withStartupProbe(null)
                .withReadinessProbe(null)
                .withLivenessProbe(null)
                .build();
        return new StatefulSetBuilder(set)
                .editSpec()
                .editTemplate()
                .editSpec()
                .addToInitContainers(restorer)
                .addNewVolume()
                .withName(NAME)
                .withNewConfigMap()
                .withName(NAME)
                .endConfigMap()
                .endVolume()
                .endSpec()
                .endTemplate()
                .endSpec()
                .build();
    }

    /** Whether each member's tool has done its work, now or in an earlier pod. */
    static boolean isDone(Workload etcd) {
        return etcd.isCurrent()
                && etcd.pods().stream()
                                .filter(pod -> pod.getStatus().getInitContainerStatuses().stream()
                                        .flatMap(container -> Diagnosis.lastEnd(container).stream())
                                        .anyMatch(end -> end.getExitCode() == 0
                                                || String.valueOf(end.getMessage())
                                                        .matches("(?s).*data-dir .*(exists|not empty).*")))
                                .count()
                        == etcd.replicas();
    }
}
