package io.hostplane.guestconfig.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.value.Cidr;
import io.hostplane.api.value.KubernetesMinor.Feature;
import io.hostplane.api.value.Networks;
import io.hostplane.common.remote.Json;
import io.hostplane.guestconfig.plan.Bundle;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Inputs;
import io.hostplane.guestconfig.plan.Plan;
import io.hostplane.support.spec.KubeletConfiguration;
import io.hostplane.support.spec.KubernetesRelease;
import io.hostplane.support.spec.Specs;
import java.util.Base64;
import java.util.Map;

/** Plans the ConfigMaps that {@code kubeadm join} reads. */
final class Joining {
    private Joining() {}

    /** The controller manager adds a signature for each bootstrap token. */
    static void clusterInfo(Inputs inputs, Plan plan) {
        ObjectNode kubeconfig = Json.object().put("apiVersion", "v1").put("kind", "Config");
        kubeconfig
                .putArray("clusters")
                .addObject()
                .put("name", "")
                .putObject("cluster")
                .put("server", inputs.endpoint().url())
                .put(
                        "certificate-authority-data",
                        Base64.getEncoder().encodeToString(inputs.authority().getBytes(UTF_8)));
        plan.apply(GuestObject.configMap("kube-public", "cluster-info", Map.of("kubeconfig", Json.yaml(kubeconfig))));
        plan.apply(Bundle.load(Joining.class, "cluster-info"));
    }

    static void configuration(Inputs inputs, Plan plan) {
        KubernetesRelease release =
                KubernetesRelease.of(inputs.controlPlane().getSpec().releaseImage());
        Networks networks = Specs.networks(inputs.controlPlane().getSpec().networking());

        ObjectNode cluster = Json.object()
                .put(
                        "apiVersion",
                        "kubeadm.k8s.io/" + (Feature.KUBEADM_V1BETA4.isIn(release.version()) ? "v1beta4" : "v1beta3"))
                .put("kind", "ClusterConfiguration")
                .put("kubernetesVersion", release.version().toString())
                .put("controlPlaneEndpoint", inputs.endpoint().authority());
        release.repository().ifPresent(repository -> cluster.put("imageRepository", repository));
        cluster.putObject("networking")
                .put("dnsDomain", "cluster.local")
                .put("podSubnet", podRanges(networks))
                .put(
                        "serviceSubnet",
                        networks.services().stream().map(Cidr::toString).collect(joining(",")));
        plan.apply(GuestObject.configMap(
                "kube-system", "kubeadm-config", Map.of("ClusterConfiguration", Json.yaml(cluster))));
        plan.apply(GuestObject.configMap(
                "kube-system", "kubelet-config", Map.of("kubelet", Json.yaml(KubeletConfiguration.of(networks)))));
        plan.apply(Bundle.load(Joining.class, "kubeadm-config"));
    }

    static String podRanges(Networks networks) {
        return networks.pods().stream().map(pods -> pods.range().toString()).collect(joining(","));
    }
}
