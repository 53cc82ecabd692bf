package io.hostplane.hostedcluster.cluster;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A namespace that existed before its cluster, and that outlives it. The mark is on the Namespace, which no tenant may change,
 * and names the cluster in full, since {@code a-b/c} and {@code a/b-c} ask for the same one.
 */
record HandedOverNamespace(Namespace namespace) {
    /** For a namespace that is the cluster's already. */
    static Optional<HandedOverNamespace> of(Namespace namespace, HostedCluster cluster) {
        return Metadata.isHandedOver(namespace, Metadata.key(cluster))
                ? Optional.of(new HandedOverNamespace(namespace))
                : Optional.empty();
    }

    /** The value of {@link Metadata#REPLACED_LABELS}, where the labels of these names are about to be set. */
    String replacedLabels(Collection<String> names) {
        Optional<String> recorded = Metadata.annotation(namespace, Metadata.REPLACED_LABELS);
        // On a namespace that the cluster has claimed already, these labels are ours.
        if (recorded.isPresent()
                || Metadata.annotation(namespace, Metadata.OWNER).isPresent()) {
            return recorded.orElse("");
        }
        return names.stream()
                .sorted()
                .flatMap(name -> Metadata.label(namespace, name).map(value -> name + "=" + value).stream())
                .collect(joining(","));
    }

    /** To apply this removes our labels and annotations, and puts the owner's back. */
    Namespace givenBack() {
        Map<String, String> labels = Stream.of(Metadata.annotation(namespace, Metadata.REPLACED_LABELS)
                        .orElse("")
                        .split(",", -1))
                .map(label -> label.split("=", 2))
                .filter(parts -> parts.length == 2)
                .collect(toMap(parts -> parts[0], parts -> parts[1]));
        return new NamespaceBuilder()
                .withNewMetadata()
                .withName(namespace.getMetadata().getName())
                .withUid(namespace.getMetadata().getUid())
                .withLabels(labels)
                .endMetadata()
                .build();
    }
}
