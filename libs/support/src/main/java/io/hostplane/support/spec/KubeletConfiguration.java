package io.hostplane.support.spec;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.value.Networks;

/** The configuration that every kubelet of a Kubernetes guest starts from, however its node joins. */
public final class KubeletConfiguration {
    public static final String CLIENT_CA = "/etc/kubernetes/pki/ca.crt";

    private KubeletConfiguration() {}

    public static ObjectNode of(Networks networks) {
        ObjectNode config = JsonNodeFactory.instance
                .objectNode()
                .put("apiVersion", "kubelet.config.k8s.io/v1beta1")
                .put("kind", "KubeletConfiguration")
                .put("cgroupDriver", "systemd")
                .put("clusterDomain", "cluster.local")
                // A system's update may switch swap on. Pods still get none of it.
                .put("failSwapOn", false)
                .put("rotateCertificates", true)
                .put("serverTLSBootstrap", true)
                .put("staticPodPath", "/etc/kubernetes/manifests");
        config.putArray("clusterDNS").add(networks.dnsAddresses().get(0));
        config.withObject("/authentication/anonymous").put("enabled", false);
        config.withObject("/authentication/webhook").put("enabled", true);
        config.withObject("/authentication/x509").put("clientCAFile", CLIENT_CA);
        config.withObject("/authorization").put("mode", "Webhook");
        return config;
    }
}
