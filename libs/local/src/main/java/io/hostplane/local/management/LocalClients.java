package io.hostplane.local.management;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.hostplane.local.LocalException;
import io.hostplane.local.files.PrivateFiles;
import java.nio.file.Path;

/** Clients for kubeconfigs that Hostplane wrote. */
public final class LocalClients {
    private LocalClients() {}

    /** Takes nothing from the environment: no other kubeconfig, and no proxy. */
    public static KubernetesClient open(String kubeconfig, String userAgent) {
        Config config = Config.fromKubeconfig(kubeconfig);
        config.setUserAgent(userAgent);
        config.setHttpsProxy(null);
        config.setHttp2Disable(true);
        config.setRequestRetryBackoffLimit(4);
        config.setRequestTimeout(30_000);
        return new KubernetesClientBuilder().withConfig(config).build();
    }

    public static KubernetesClient open(Path kubeconfig, String userAgent) {
        return open(
                PrivateFiles.read(kubeconfig).orElseThrow(() -> new LocalException(kubeconfig + " does not exist.")),
                userAgent);
    }
}
