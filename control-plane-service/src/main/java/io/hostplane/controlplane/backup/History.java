package io.hostplane.controlplane.backup;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Metadata;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.text.KubernetesJson;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.util.Assert;

/**
 * The part of the operations' state that must outlast the control plane's namespace. It is an annotation of the HostedControlPlane and
 * of the HostedCluster. Its JSON is a stored format.
 *
 * @param identity see {@link BackupManifest#identity}
 * @param series see {@link BackupName#series}
 * @param requests by operation, the hashes of the annotation's values that were accepted, oldest first
 * @param keys the fingerprints of the keys that the cluster has now
 * @param incomplete whether a restore has begun to replace etcd's data
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record History(
        int formatVersion,
        String identity,
        String series,
        Map<String, List<String>> requests,
        Map<String, String> keys,
        Endpoint address,
        boolean incomplete) {
    public static final int FORMAT_VERSION = 1;

    public History {
        Assert.isTrue(formatVersion == FORMAT_VERSION, "A history of another format");
        requireNonNull(identity);
        requireNonNull(address);
        requests = new TreeMap<>(requests);
        keys = new TreeMap<>(keys);
    }

    /** The result is empty if the resource has no readable history. */
    public static Optional<History> of(HasMetadata resource) {
        try {
            return Metadata.annotation(resource, StatusAnnotations.HISTORY)
                    .map(json -> KubernetesJson.SHARED.unmarshal(json, History.class))
                    .filter(history -> history.series.matches(BackupName.SERIES));
        } catch (RuntimeException e) {
            return Optional.empty();
        }
    }

    /** The result is empty if the annotation came with a copy of another cluster's manifest. */
    public static Optional<History> ofCluster(HostedCluster cluster) {
        Optional<String> owner = Metadata.annotation(cluster, StatusAnnotations.HISTORY_OF);
        return owner.isPresent() && owner.get().equals(cluster.getMetadata().getUid()) ? of(cluster) : Optional.empty();
    }

    public String toJson() {
        return KubernetesJson.SHARED.asJson(this);
    }
}
