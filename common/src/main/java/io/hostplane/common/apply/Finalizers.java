package io.hostplane.common.apply;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Adds and removes a finalizer that is not the controller's own. */
public final class Finalizers {
    private Finalizers() {}

    /**
     * Adds or removes the finalizer, and makes no request if it is already as wanted. The call fails with a conflict
     * if the object has changed since it was read.
     */
    public static void keep(KubernetesClient client, HasMetadata object, String finalizer, boolean wanted) {
        if (object.hasFinalizer(finalizer) != wanted) {
            List<String> finalizers = Stream.concat(
                            object.getFinalizers().stream().filter(other -> !other.equals(finalizer)),
                            wanted ? Stream.of(finalizer) : Stream.empty())
                    .toList();
            MergePatch.sendIfUnchanged(client, object, Map.of("metadata", Map.of("finalizers", finalizers)));
        }
    }
}
