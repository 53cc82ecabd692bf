package io.hostplane.guestconfig.kubernetes;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.value.Networks;
import io.hostplane.common.remote.Json;
import io.hostplane.guestconfig.plan.Bundle;
import io.hostplane.guestconfig.plan.Inputs;
import io.hostplane.guestconfig.plan.Plan;
import io.hostplane.support.spec.KubernetesRelease;
import io.hostplane.support.spec.Specs;

/** Plans the kube-proxy add-on. */
final class KubeProxy {
    private KubeProxy() {}

    static void plan(Inputs inputs, Plan plan) {
        Bundle bundle = Bundle.load(KubeProxy.class, "kube-proxy");
        if (!Addon.isWanted(inputs, GuestOptions.KUBE_PROXY, bundle)) {
            return;
        }
        HostedControlPlaneSpec spec = inputs.controlPlane().getSpec();
        KubernetesRelease release = KubernetesRelease.of(spec.releaseImage());
        Networks networks = Specs.networks(spec.networking());

        ObjectNode config = Json.object()
                .put("apiVersion", "kubeproxy.config.k8s.io/v1alpha1")
                .put("kind", "KubeProxyConfiguration")
                .put("bindAddress", networks.services().get(0).isIpv6() ? "::" : "0.0.0.0")
                .put("clusterCIDR", Joining.podRanges(networks));
        config.putObject("clientConnection").put("kubeconfig", "/var/lib/kube-proxy/kubeconfig.conf");
        ObjectNode files = bundle.get("ConfigMap").withObject("/data");
        files.put("config.conf", Json.yaml(config)).put("kubeconfig.conf", Json.yaml(kubeconfig(inputs.endpoint())));

        ObjectNode daemonSet = bundle.get("DaemonSet");
        Addon.container(daemonSet).put("image", release.beside("kube-proxy:" + release.version()));
        Addon.restartOnChangeOf(daemonSet, files);
        plan.apply(bundle);
    }

    /** kube-proxy needs the API server's real address, since the {@code kubernetes} Service works only once kube-proxy runs. */
    private static ObjectNode kubeconfig(Endpoint server) {
        String account = "/var/run/secrets/kubernetes.io/serviceaccount/";
        ObjectNode config =
                Json.object().put("apiVersion", "v1").put("kind", "Config").put("current-context", "default");
        config.putArray("clusters")
                .addObject()
                .put("name", "default")
                .putObject("cluster")
                .put("server", server.url())
                .put("certificate-authority", account + "ca.crt");
        config.putArray("users")
                .addObject()
                .put("name", "default")
                .putObject("user")
                .put("tokenFile", account + "token");
        config.putArray("contexts")
                .addObject()
                .put("name", "default")
                .putObject("context")
                .put("cluster", "default")
                .put("user", "default");
        return config;
    }
}
