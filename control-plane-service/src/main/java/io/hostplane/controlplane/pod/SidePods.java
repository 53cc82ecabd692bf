package io.hostplane.controlplane.pod;

import static java.util.stream.Collectors.toCollection;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.fabric8.kubernetes.api.model.apps.DeploymentStrategy;
import io.hostplane.api.Metadata;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.Components;
import java.util.ArrayList;
import java.util.List;

/**
 * The pods that an operation needs beside the components. Each is a Deployment, which is pruned once a reconciliation no longer
 * applies it.
 */
final class SidePods {
    static final String TRIAL = "release-trial";
    static final String SURVIVOR = "etcd-survivor";

    private SidePods() {}

    /** Has each program of another release print its version, so that a wrong image is known before anything is stopped. */
    static Deployment trial(PodTemplateSpec scheduler, List<PodSettings> etcdSteps, PodSettings other) {
        Container model = scheduler.getSpec().getContainers().get(0);
        List<Container> programs = Components.enabledIn(other.controlPlane()).stream()
                .map(program -> printingVersion(program, program, other, model))
                .collect(toCollection(ArrayList::new));
        for (int i = 0; i < etcdSteps.size(); i++) {
            programs.add(printingVersion(Component.ETCD + "-step-" + (i + 1), Component.ETCD, etcdSteps.get(i), model));
        }
        return deployment(
                other.namespace(),
                TRIAL,
                new PodTemplateSpecBuilder(scheduler)
                        .editSpec()
                        .withContainers(programs)
                        .withVolumes(List.of())
                        .endSpec()
                        .build());
    }

    static boolean hasPassed(Workload trial) {
        return trial.isCurrent()
                && trial.pods().size() == 1
                && trial.pods().stream()
                        .allMatch(pod -> !pod.getStatus().getContainerStatuses().isEmpty()
                                && pod.getStatus().getContainerStatuses().stream()
                                        .allMatch(container -> Diagnosis.lastEnd(container)
                                                .filter(end -> end.getExitCode() == 0)
                                                .isPresent()));
    }

    /** Runs one etcd member on its old volume as a new cluster, so that its data can be read without a quorum. */
    static Deployment survivor(PodTemplateSpec etcd, PodSettings settings, String member, int generation) {
        return deployment(
                settings.namespace(),
                SURVIVOR,
                new PodTemplateSpecBuilder(etcd)
                        .editSpec()
                        .addNewVolume()
                        .withName(EtcdObjects.volume(settings.target().generation()))
                        .withNewPersistentVolumeClaim(EtcdObjects.claim(member, generation), false)
                        .endVolume()
                        .editFirstContainer()
                        .addToArgs("--force-new-cluster")
                        .addToEnv(new EnvVar(PodPlacement.POD_NAME, member, null))
                        .endContainer()
                        .endSpec()
                        .build());
    }

    private static Container printingVersion(String name, String program, PodSettings settings, Container model) {
        return new ContainerBuilder()
                .withName(name)
                .withImage(settings.images().of(program))
                .withCommand(Components.named(program).command(), "--version")
                .withResources(model.getResources())
                .withSecurityContext(Containers.securityContext(program))
                .withTerminationMessagePolicy(model.getTerminationMessagePolicy())
                .build();
    }

    private static Deployment deployment(String namespace, String name, PodTemplateSpec template) {
        return new DeploymentBuilder()
                .withMetadata(ObjectParts.metadata(namespace, name))
                .withNewSpec()
                .withReplicas(1)
                .withRevisionHistoryLimit(0)
                .withSelector(ObjectParts.podsOf(name))
                .withStrategy(new DeploymentStrategy(null, "Recreate"))
                .withNewTemplateLike(template)
                .editMetadata()
                .addToLabels("app", name)
                .addToLabels(Metadata.COMPONENT_LABEL, name)
                .endMetadata()
                .editSpec()
                .editOrNewAffinity()
                .withPodAntiAffinity(null)
                .endAffinity()
                .withTopologySpreadConstraints(List.of())
                .endSpec()
                .endTemplate()
                .endSpec()
                .build();
    }
}
