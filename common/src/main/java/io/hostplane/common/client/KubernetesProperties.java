package io.hostplane.common.client;

import io.hostplane.common.Checks;
import java.io.File;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How the management cluster is reached.
 *
 * @param kubeconfig A kubeconfig file. By default KUBECONFIG, ~/.kube/config or the pod's service account.
 * @param requestTimeout How long one attempt to connect, or one request, may take.
 * @param retries How often a request is repeated, with a growing pause, after a 429, a 5xx or a broken connection.
 * @param watchSilenceLimit How long a watch may deliver nothing before it is opened again. The API server is asked to end each watch after four fifths of this.
 * @param discoveryInterval How often the API server is asked again whether it serves an API.
 */
@ConfigurationProperties(prefix = "hostplane.kubernetes", ignoreUnknownFields = false)
public record KubernetesProperties(
        @Nullable File kubeconfig,
        @DefaultValue("10s") Duration requestTimeout,
        @DefaultValue("5") int retries,
        @DefaultValue("45s") Duration watchSilenceLimit,
        @DefaultValue("10s") Duration discoveryInterval) {
    public KubernetesProperties {
        Checks.require(
                kubeconfig == null || kubeconfig.isFile(),
                "hostplane.kubernetes.kubeconfig names " + kubeconfig + ", which is not a file.");
        Checks.requireAtLeast(Duration.ofSeconds(1), requestTimeout, "hostplane.kubernetes.request-timeout");
        Checks.require(retries >= 0, "hostplane.kubernetes.retries must be 0 or more.");
        Checks.requireAtLeast(Duration.ofSeconds(1), watchSilenceLimit, "hostplane.kubernetes.watch-silence-limit");
        Checks.requireAtLeast(Duration.ofMillis(100), discoveryInterval, "hostplane.kubernetes.discovery-interval");
    }
}
