package io.hostplane.e2e.lab;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.hostplane.testing.Actuator;
import java.util.List;

/** One of Hostplane's services, as the chart runs it. */
record InstalledService(KubernetesClient management, String name) {
    private static final String PREFIX = "hostplane-";

    static List<InstalledService> all(KubernetesClient management) {
        return management.apps().deployments().inNamespace(Lab.RELEASE).list().getItems().stream()
                .map(deployment -> deployment.getMetadata().getName().substring(PREFIX.length()))
                .map(name -> new InstalledService(management, name))
                .toList();
    }

    static Actuator actuator(Pod pod) {
        return new Actuator("http://" + pod.getStatus().getPodIP() + ":8080/actuator");
    }

    /** Without those that are stopping. */
    List<Pod> pods() {
        return management
                .pods()
                .inNamespace(Lab.RELEASE)
                .withLabelSelector(deployment().getSpec().getSelector())
                .list()
                .getItems()
                .stream()
                .filter(pod -> !pod.isMarkedForDeletion())
                .toList();
    }

    Pod leader() {
        return onlyPod(true);
    }

    Pod standby() {
        return onlyPod(false);
    }

    /** Waits until all replicas are ready, and one leads. */
    InstalledService awaitReady() {
        eventually(() -> {
            assertThat(pods()).hasSize(deployment().getSpec().getReplicas()).allMatch(Readiness::isPodReady);
            leader();
        });
        return this;
    }

    private Pod onlyPod(boolean leading) {
        List<Pod> pods = pods().stream()
                .filter(pod -> Readiness.isPodReady(pod) && actuator(pod).isLeading() == leading)
                .toList();
        assertThat(pods)
                .extracting(pod -> pod.getMetadata().getName())
                .as("Ready pods of %s that %s", name, leading ? "lead" : "stand by")
                .hasSize(1);
        return pods.get(0);
    }

    private Deployment deployment() {
        return management
                .apps()
                .deployments()
                .inNamespace(Lab.RELEASE)
                .withName(PREFIX + name)
                .require();
    }
}
