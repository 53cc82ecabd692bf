package io.hostplane.hostedcluster.cluster;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.value.MergePatches;
import io.hostplane.pki.Sha256;
import java.util.Optional;

/** Fills in {@code infraID} and {@code clusterID}. They come from the UID, and are stored so that a restore keeps them. */
public final class Identifiers {
    /** This length leaves room for a suffix in cloud names of 32 characters. */
    private static final int STEM_LENGTH = 21;

    private static final int SUFFIX_LENGTH = 5;

    private Identifiers() {}

    /** Returns the cluster as its first reconciliation leaves it. */
    public static HostedCluster filledIn(HostedCluster cluster) {
        KubernetesSerialization json = ClusterObjects.JSON;
        return patchForMissing(cluster)
                .map(patch -> json.convertValue(
                        MergePatches.apply(
                                json.convertValue(cluster, ObjectNode.class), json.unmarshal(patch, JsonNode.class)),
                        HostedCluster.class))
                .orElse(cluster);
    }

    /** Returns a merge patch, or empty if both identifiers are set. */
    static Optional<String> patchForMissing(HostedCluster cluster) {
        String uid = cluster.getMetadata().getUid();
        ObjectNode patch = JsonNodeFactory.instance.objectNode();
        patch.putObject("metadata").put("uid", uid);
        ObjectNode spec = patch.putObject("spec");
        if (requireNonNullElse(cluster.getSpec().infraID(), "").isEmpty()) {
            String name = cluster.getMetadata().getName().replace('.', '-');
            String stem =
                    name.substring(0, Math.min(name.length(), STEM_LENGTH)).replaceAll("-+$", "");
            spec.put("infraID", stem + "-" + Sha256.of(uid).substring(0, SUFFIX_LENGTH));
        }
        if (requireNonNullElse(cluster.getSpec().clusterID(), "").isEmpty()) {
            spec.put("clusterID", uid);
        }
        return spec.isEmpty() ? Optional.empty() : Optional.of(patch.toString());
    }
}
