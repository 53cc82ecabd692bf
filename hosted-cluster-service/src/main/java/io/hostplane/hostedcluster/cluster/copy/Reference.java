package io.hostplane.hostedcluster.cluster.copy;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.resource.Identities;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A user's Secret or ConfigMap that the control plane needs.
 *
 * @param field the field or annotation that names the source
 * @param fixedName the name of the copy, unless it keeps the source's
 * @param content makes the copy, without its metadata; throws a {@link Problem} if the source is of no use
 */
record Reference<T extends HasMetadata>(
        Class<T> kind, String field, String source, Optional<String> fixedName, UnaryOperator<T> content) {

    static Reference<Secret> secret(String field, String source, UnaryOperator<Secret> content) {
        return new Reference<>(Secret.class, field, source, Optional.empty(), content);
    }

    static Reference<ConfigMap> configMap(String field, String source, UnaryOperator<ConfigMap> content) {
        return new Reference<>(ConfigMap.class, field, source, Optional.empty(), content);
    }

    Reference<T> copiedAs(String name) {
        return new Reference<>(kind, field, source, Optional.of(name), content);
    }

    String target() {
        return fixedName.orElse(source);
    }

    /** The source is null if it does not exist. */
    T copyOf(@Nullable HasMetadata found, HostedCluster cluster, CopyRules rules) {
        if (source.isEmpty()) {
            throw Problem.invalid(
                    "%s.name is empty. Name a %s in the cluster's namespace.".formatted(field, kind.getSimpleName()));
        }
        if (found == null) {
            throw new Problem(
                    kind == Secret.class ? Reasons.SECRET_NOT_FOUND : Reasons.INVALID_CONFIGURATION,
                    "%s %s/%s, which %s names, does not exist. Create it."
                            .formatted(
                                    kind.getSimpleName(), cluster.getMetadata().getNamespace(), source, field));
        }
        T copy = content.apply(kind.cast(found));
        copy.setMetadata(Identities.inControlPlane(cluster, target()));
        if (rules.annotatesSource()) {
            copy.getMetadata().getAnnotations().put(Metadata.COPY_OF, source);
        }
        return copy;
    }
}
