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
 * A namespace that existed before its cluster, and that outlives it. The annotation that hands it over is on the Namespace, which no
 * tenant may change. It names the cluster in full, since {@code a-b/c} and {@code a/b-c} ask for the same namespace.
 */
record HandedOverNamespace(Namespace namespace) {
    /** The namespace must be known to be this cluster's. */
    static Optional<HandedOverNamespace> of(Namespace namespace, HostedCluster cluster) {
        return Metadata.isHandedOver(namespace, Metadata.key(cluster))
                ? Optional.of(new HandedOverNamespace(namespace))
                : Optional.empty();
    }

    /** Returns the value of {@link Metadata#REPLACED_LABELS}: the owner's values of the labels that are about to be overwritten. */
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

    /** Applying the result removes our labels and annotations, and puts the owner's labels back. */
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
