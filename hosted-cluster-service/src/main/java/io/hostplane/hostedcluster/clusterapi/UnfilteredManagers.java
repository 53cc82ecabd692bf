package io.hostplane.hostedcluster.clusterapi;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the management cluster's own Cluster API managers that reconcile every object in every namespace. No label or
 * annotation keeps one of those away from an object, and two managers would both make a pool's machines.
 */
public final class UnfilteredManagers {
    /** Cluster API and its providers put this label on their namespaces and Deployments. */
    private static final String PROVIDER = ClusterApi.GROUP + "/provider";

    private static final Pattern RESTRICTION = Pattern.compile("--?(namespace|watch-filter)(=.+)?");

    private UnfilteredManagers() {}

    /** Throws a {@link Problem} if such a manager would reconcile a cluster of this platform. */
    public static void requireNone(KubernetesClient client, String platform) {
        String[] providers = {
            "cluster-api", "infrastructure-" + platform.toLowerCase(Locale.ROOT).replace("powervs", "ibmcloud")
        };
        // A tenant can label a Deployment, but not a namespace.
        String found = client.namespaces().withLabel(PROVIDER).list().getItems().stream()
                .flatMap(namespace -> client
                        .apps()
                        .deployments()
                        .inNamespace(namespace.getMetadata().getName())
                        .withLabelIn(PROVIDER, providers)
                        .list()
                        .getItems()
                        .stream())
                .filter(UnfilteredManagers::watchesEverything)
                .map(Metadata::describe)
                .collect(joining(" and "));
        if (!found.isEmpty()) {
            throw new Problem(
                    Reasons.OWNED_BY_ANOTHER,
                    "This cluster has its own Cluster API, and %s would manage its machines too. Add --watch-filter=NAME there, and set hostplane.cluster-api.watch-filter=NAME (see docs/guides/workers/cluster-api.md)."
                            .formatted(found));
        }
    }

    private static boolean watchesEverything(Deployment manager) {
        return manager.getSpec().getReplicas() > 0
                && manager.getSpec().getTemplate().getSpec().getContainers().stream()
                        .flatMap(container ->
                                Stream.concat(container.getCommand().stream(), container.getArgs().stream()))
                        .noneMatch(RESTRICTION.asMatchPredicate());
    }
}
