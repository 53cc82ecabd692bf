package io.hostplane.hostedcluster.addon.ingress;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.fleet.SharedIngressProperties;
import io.hostplane.pki.Sha256;
import io.hostplane.support.workload.StaticObjects;
import java.util.Map;
import java.util.TreeMap;

/**
 * The router's objects.
 *
 * @param assignsUsers whether the management cluster picks each namespace's user, as OpenShift does
 */
record RouterObjects(SharedIngressProperties properties, boolean assignsUsers) {
    private static final StaticObjects FILES = new StaticObjects(RouterObjects.class);

    /** The size limit of a ConfigMap, less some room for its metadata. */
    private static final int MAX_CHARACTERS = 1_000_000;

    Namespace namespace() {
        return FILES.read("namespace", Namespace.class);
    }

    /** Throws a {@link Problem} if the files are too large. */
    ConfigMap configMap(Map<String, String> files) {
        if (files.values().stream().mapToInt(String::length).sum() > MAX_CHARACTERS) {
            throw Problem.invalid(
                    "The shared router's configuration would pass the 1 MB of a ConfigMap, and stays as it was. Move clusters to another router.");
        }
        return new ConfigMapBuilder()
                .withMetadata(deploymentTemplate().getMetadata())
                .withData(files)
                .build();
    }

    Secret pullSecret(Secret source) {
        return Secrets.ofEncoded(Names.SHARED_INGRESS_NAMESPACE, Names.PULL_SECRET, source.getType(), source.getData());
    }

    /** A hash of the files is on the pod template, so that a change rolls the pods. */
    Deployment deployment(Map<String, String> files, boolean hasPullSecret) {
        Deployment deployment = deploymentTemplate();
        deployment.getSpec().setReplicas(properties.replicas());
        PodTemplateSpec pod = deployment.getSpec().getTemplate();
        pod.getMetadata()
                .getAnnotations()
                .put(
                        Metadata.GROUP + "/config-hash",
                        Sha256.of(new TreeMap<>(files).toString()).substring(0, 16));
        pod.getSpec().getContainers().get(0).setImage(properties.image());
        if (assignsUsers) {
            pod.getSpec().getSecurityContext().setRunAsUser(null);
        }
        if (hasPullSecret) {
            pod.getSpec().getImagePullSecrets().add(new LocalObjectReference(Names.PULL_SECRET));
        }
        return deployment;
    }

    Service service() {
        Service service = FILES.read("service", Service.class);
        service.getSpec()
                .setType(
                        properties.serviceType() == SharedIngressProperties.ServiceType.NODE_PORT
                                ? "NodePort"
                                : "LoadBalancer");
        return service;
    }

    PodDisruptionBudget budget() {
        return FILES.read("budget", PodDisruptionBudget.class);
    }

    private static Deployment deploymentTemplate() {
        return FILES.read("deployment", Deployment.class);
    }
}
