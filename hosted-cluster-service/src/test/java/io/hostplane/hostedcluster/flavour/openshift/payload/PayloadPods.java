package io.hostplane.hostedcluster.flavour.openshift.payload;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.testing.ClusterHandle;
import java.util.Objects;

/** Reports for the pods that a real operator makes, whose programs no test has. It writes only what is not yet reported. */
record PayloadPods(ClusterHandle cluster) {
    private static final String TIME = "2030-01-01T00:00:00Z";
    private static final String CLEANED_UP = "CloudResourcesDestroyed";

    void reportReady() {
        String namespace = cluster.controlPlaneNamespace();
        for (Deployment it :
                client().apps().deployments().inNamespace(namespace).list().getItems()) {
            reportReplicas(
                    it, it.getStatus().getObservedGeneration(), it.getSpec().getReplicas());
        }
        for (StatefulSet it :
                client().apps().statefulSets().inNamespace(namespace).list().getItems()) {
            reportReplicas(
                    it, it.getStatus().getObservedGeneration(), it.getSpec().getReplicas());
        }
        client().batch().v1().jobs().inNamespace(namespace).list().getItems().stream()
                .filter(job -> job.getStatus().getCompletionTime() == null)
                .forEach(this::generateFeatureGates);
    }

    /** As the release's config operator does, once the HostedControlPlane is deleted. */
    void reportCleanedUp() {
        HostedControlPlane controlPlane = cluster.controlPlane().get();
        if (controlPlane != null
                && controlPlane.isMarkedForDeletion()
                && Condition.find(controlPlane.status().conditions(), CLEANED_UP)
                        .isEmpty()) {
            cluster.controlPlane().subresource("status").patch(PatchContext.of(PatchType.JSON), """
                    [{"op": "add", "path": "/status/conditions/-", "value":
                      {"type": "%s", "status": "True", "reason": "AsExpected", "message": "", "lastTransitionTime": "%s"}}]
                    """.formatted(
                            CLEANED_UP, TIME));
        }
    }

    private void reportReplicas(HasMetadata workload, Long observedGeneration, int replicas) {
        Long generation = workload.getMetadata().getGeneration();
        if (!Objects.equals(generation, observedGeneration)) {
            report(workload, """
                    {"observedGeneration": %d, "replicas": %d, "readyReplicas": %2$d, "availableReplicas": %2$d, "updatedReplicas": %2$d,
                     "conditions": [{"type": "Available", "status": "True"}]}
                    """.formatted(generation, replicas));
        }
    }

    /** The operator's one Job leaves the release's feature gates in a ConfigMap. */
    private void generateFeatureGates(Job job) {
        client().resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withNamespace(cluster.controlPlaneNamespace())
                        .withName("feature-gate")
                        .endMetadata()
                        .addToData("feature-gate.yaml", "apiVersion: config.openshift.io/v1\nkind: FeatureGate\n")
                        .build())
                .serverSideApply();
        report(job, """
                {"startTime": "%s", "completionTime": "%1$s", "succeeded": 1,
                 "conditions": [{"type": "SuccessCriteriaMet", "status": "True"}, {"type": "Complete", "status": "True"}]}
                """.formatted(TIME));
    }

    private void report(HasMetadata workload, String status) {
        client().resource(workload)
                .subresource("status")
                .patch(PatchContext.of(PatchType.JSON_MERGE), "{\"status\":" + status + "}");
    }

    private KubernetesClient client() {
        return cluster.management();
    }
}
