package io.hostplane.common.apply;

import io.fabric8.kubernetes.api.model.DeleteOptions;
import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.utils.URLUtils;
import java.net.HttpURLConnection;

/** A delete with a UID precondition, which fabric8's DSL cannot express. */
public final class ExactDelete {
    private ExactDelete() {}

    /** Succeeds too if the object is already gone, or has been replaced by another of its name. */
    public static void send(KubernetesClient client, HasMetadata object) {
        ObjectMeta metadata = object.getMetadata();
        String path = URLUtils.join(
                object.getApiVersion().contains("/") ? "/apis" : "/api",
                object.getApiVersion(),
                metadata.getNamespace() == null
                        ? object.getPlural()
                        : "namespaces/" + metadata.getNamespace() + "/" + object.getPlural(),
                metadata.getName());
        DeleteOptions options = new DeleteOptionsBuilder()
                .withPropagationPolicy("Background")
                .withNewPreconditions(null, metadata.getUid())
                .build();
        try {
            client.raw(path, "DELETE", options);
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_NOT_FOUND && e.getCode() != HttpURLConnection.HTTP_CONFLICT) {
                throw e;
            }
        }
    }
}
