package io.hostplane.hostedcluster.cluster;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.scheduling.ClusterSizingConfiguration;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.tenant.TenantProperties;
import io.hostplane.hostedcluster.cluster.release.RunningControlPlanes;
import io.hostplane.support.workload.DedicatedNodes;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Limits a cluster's priority classes and tolerations to those that are allowed, or that its control plane has already. */
@Component
final class TenantPrivileges {
    private static final Set<String> USUAL_CLASSES =
            Set.of("hypershift-control-plane", "hypershift-api-critical", "hypershift-etcd");

    /** Kubernetes gives every pod a toleration of these for a time. With the effect NoExecute, they open no further node to it. */
    private static final Set<String> EVICTION_TAINTS =
            Set.of("node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable");

    private final TenantProperties allowed;
    private final RunningControlPlanes deployed;
    private final KubernetesClient client;
    private final ApiDiscovery discovery;

    TenantPrivileges(
            TenantProperties allowed, RunningControlPlanes deployed, KubernetesClient client, ApiDiscovery discovery) {
        this.allowed = allowed;
        this.deployed = deployed;
        this.client = client;
        this.discovery = discovery;
    }

    void check(HostedCluster cluster, Problems problems) {
        Stream.of(ControlPlaneOptions.Priority.values())
                .forEach(priority -> problems.run(() -> requirePriorityClass(cluster, priority.annotation())));
        requireNonNullElse(cluster.getSpec().tolerations(), List.<Toleration>of())
                .forEach(toleration -> problems.run(() -> requireToleration(cluster, toleration)));
    }

    private void requirePriorityClass(HostedCluster cluster, String annotation) {
        String name = Metadata.annotation(cluster, annotation).orElse("").strip();
        if (name.isEmpty() || USUAL_CLASSES.contains(name) || allowed.allowsPriorityClass(name)) {
            return;
        }
        boolean kept = deployed.controlPlane(cluster)
                .flatMap(controlPlane -> Metadata.annotation(controlPlane, annotation))
                .filter(earlier -> earlier.strip().equals(name))
                .isPresent();
        if (!kept && !isOfASize(name)) {
            throw Problem.invalid(
                    "The annotation %s names the PriorityClass %s, which this management cluster does not allow. Remove it, or have an administrator add the class to %sallowed-priority-classes."
                            .formatted(annotation, name, TenantProperties.PREFIX));
        }
    }

    /** The administrator's cluster sizes set the priority annotations too, so their classes are allowed. */
    private boolean isOfASize(String priorityClass) {
        return discovery.serves(ClusterSizingConfiguration.class)
                && client.resources(ClusterSizingConfiguration.class).list().getItems().stream()
                        .flatMap(configuration -> Stream.ofNullable(configuration.getSpec()))
                        .flatMap(spec -> spec.sizes().stream())
                        .flatMap(size -> Stream.ofNullable(size.effects()))
                        .flatMap(effects -> Stream.of(
                                effects.controlPlanePriorityClassName(),
                                effects.etcdPriorityClassName(),
                                effects.apiCriticalPriorityClassName()))
                        .anyMatch(name -> name != null && name.strip().equals(priorityClass));
    }

    private void requireToleration(HostedCluster cluster, Toleration toleration) {
        String key = requireNonNullElse(toleration.getKey(), "");
        if (allowed.allowsToleration(key) || gainsNoNode(toleration, key, Names.controlPlaneNamespace(cluster))) {
            return;
        }
        boolean kept = deployed.controlPlane(cluster)
                .map(controlPlane -> controlPlane.getSpec().tolerations())
                .filter(earlier -> earlier.contains(toleration))
                .isPresent();
        if (!kept) {
            throw Problem.invalid(
                    "spec.tolerations tolerates %s, which this management cluster does not allow. Remove that entry, or have an administrator add %s to %sallowed-tolerations."
                            .formatted(
                                    key.isEmpty() ? "every taint" : "the taint " + key,
                                    key.isEmpty() ? "any" : "the key",
                                    TenantProperties.PREFIX));
        }
    }

    private static boolean gainsNoNode(Toleration toleration, String key, String namespace) {
        return (EVICTION_TAINTS.contains(key) && "NoExecute".equals(toleration.getEffect()))
                || DedicatedNodes.tolerations(namespace).stream()
                        .anyMatch(own -> own.getKey().equals(key)
                                && own.getValue().equals(toleration.getValue())
                                && !"Exists".equals(toleration.getOperator()));
    }
}
