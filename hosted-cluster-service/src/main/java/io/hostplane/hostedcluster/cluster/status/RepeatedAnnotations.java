package io.hostplane.hostedcluster.cluster.status;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.MergePatch;
import java.util.Map;

/** The {@link StatusAnnotations} of a HostedControlPlane, which its HostedCluster shows too. */
public final class RepeatedAnnotations {
    private RepeatedAnnotations() {}

    /** Call this after the status is written, since the annotations say what its conditions are about. */
    public static void apply(KubernetesClient client, HostedCluster cluster, HostedControlPlane controlPlane) {
        Map<String, String> present = StatusAnnotations.of(cluster);
        present.remove(StatusAnnotations.OIDC_KEYS);
        Map<String, String> wanted = StatusAnnotations.of(controlPlane);
        if (wanted.containsKey(StatusAnnotations.HISTORY)) {
            wanted.put(StatusAnnotations.HISTORY_OF, cluster.getMetadata().getUid());
        } else {
            // A HostedControlPlane that was made again learns its history from here.
            present.remove(StatusAnnotations.HISTORY);
            present.remove(StatusAnnotations.HISTORY_OF);
        }
        MergePatch.keepAnnotations(client, cluster, present, wanted);
    }
}
