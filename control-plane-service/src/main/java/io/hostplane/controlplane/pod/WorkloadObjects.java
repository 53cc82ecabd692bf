package io.hostplane.controlplane.pod;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.fabric8.kubernetes.api.model.apps.DeploymentStrategy;
import io.fabric8.kubernetes.api.model.apps.RollingUpdateDeployment;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudgetBuilder;
import io.hostplane.controlplane.component.Component;
import java.util.ArrayList;
import java.util.List;

/** The objects that run one component. */
record WorkloadObjects(PodTemplates templates) {

    List<HasMetadata> of(Component component) {
        PodSettings settings = templates.settings();
        String name = component.name();
        List<HasMetadata> objects = new ArrayList<>();
        if (name.equals(Component.ETCD)) {
            objects.add(EtcdObjects.service(settings));
            settings.target()
                    .seed()
                    .ifPresent(revision -> objects.add(EtcdSeeding.configMap(settings.namespace(), revision)));
            objects.add(EtcdSeeding.ifDue(
                    EtcdObjects.statefulSet(settings, templates.of(component), templates.marks()), settings));
        } else {
            objects.add(deployment(component));
        }
        if (settings.replicas(name) > 1) {
            objects.add(new PodDisruptionBudgetBuilder()
                    .withMetadata(ObjectParts.metadata(settings.namespace(), name))
                    .withNewSpec()
                    .withSelector(ObjectParts.podsOf(name))
                    .withNewMaxUnavailable(1)
                    // A broken replica should not hold up a drain, unless it may hold data that the others lack.
                    .withUnhealthyPodEvictionPolicy(name.equals(Component.ETCD) ? "IfHealthyBudget" : "AlwaysAllow")
                    .endSpec()
                    .build());
        }
        return objects;
    }

    private Deployment deployment(Component component) {
        String name = component.name();
        return new DeploymentBuilder()
                .withMetadata(ObjectParts.metadata(templates.settings().namespace(), name))
                .withNewSpec()
                .withReplicas(templates.settings().running(name))
                .withRevisionHistoryLimit(1)
                .withSelector(ObjectParts.podsOf(name))
                .withStrategy(strategy(name))
                .withTemplate(templates.of(component))
                .endSpec()
                .build();
    }

    private DeploymentStrategy strategy(String component) {
        if (!component.equals(Component.API_SERVER) && templates.settings().replicas(component) == 1) {
            // A single replica runs without leader election, so the old pod must end first.
            return new DeploymentStrategy(null, "Recreate");
        }
        int extra = templates.scheduling().requiresRoom(component) ? 0 : 1;
        return new DeploymentStrategy(
                new RollingUpdateDeployment(new IntOrString(extra), new IntOrString(1 - extra)), "RollingUpdate");
    }
}
