package io.hostplane.common.cloud;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import java.util.function.Supplier;
import org.springframework.cloud.kubernetes.commons.PodUtils;
import org.springframework.core.env.Environment;

/**
 * The service's pod, as the chart's environment variables describe it. Spring Cloud would ask the API server, for which
 * every service would need the right to read all pods of its namespace.
 */
record DownwardApiPod(Environment environment) implements PodUtils<Pod> {
    @Override
    public Supplier<Pod> currentPod() {
        return () -> new PodBuilder()
                .withNewMetadata()
                .withNamespace(environment.getProperty("OWN_NAMESPACE", ""))
                .withName(environment.getProperty("HOSTNAME", ""))
                .endMetadata()
                .withNewSpec()
                .withNodeName(environment.getProperty("OWN_NODE_NAME", ""))
                .withServiceAccountName(environment.getProperty("OWN_SERVICE_ACCOUNT", ""))
                .endSpec()
                .withNewStatus()
                .withPodIP(environment.getProperty("OWN_POD_IPS", "").split(",", -1)[0])
                .withHostIP(environment.getProperty("OWN_NODE_IP", ""))
                .endStatus()
                .build();
    }

    @Override
    public boolean isInsideKubernetes() {
        return true;
    }
}
