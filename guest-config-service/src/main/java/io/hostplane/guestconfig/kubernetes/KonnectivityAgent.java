package io.hostplane.guestconfig.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.contract.Names;
import io.hostplane.guestconfig.GuestProperties;
import io.hostplane.guestconfig.plan.Bundle;
import io.hostplane.guestconfig.plan.ControlPlaneObjects;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Inputs;
import io.hostplane.guestconfig.plan.Plan;
import io.hostplane.support.spec.KonnectivityEndpoint;
import io.hostplane.support.spec.KubernetesRelease;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Plans the konnectivity agent, the workers' end of the tunnel, if the control plane has a tunnel. */
record KonnectivityAgent(GuestProperties properties) {
    void plan(Inputs inputs, Plan plan) {
        ControlPlaneObjects objects = inputs.controlPlaneObjects();
        Optional<KonnectivityEndpoint> tunnel =
                objects.find(ConfigMap.class, KonnectivityEndpoint.CONFIG_MAP).map(KonnectivityEndpoint::read);
        Bundle bundle = Bundle.load(KonnectivityAgent.class, "konnectivity-agent");
        if (tunnel.isEmpty() || !Addon.isWanted(inputs, GuestOptions.KONNECTIVITY_AGENT, bundle)) {
            return;
        }
        Map<String, String> files = new TreeMap<>(
                objects.require(Secret.class, Names.KONNECTIVITY_AGENT).getData());
        files.keySet().retainAll(List.of("tls.crt", "tls.key"));
        files.put(
                "ca.crt",
                Base64.getEncoder().encodeToString(tunnel.get().authority().getBytes(UTF_8)));
        ObjectNode secret = GuestObject.secret("kube-system", Names.KONNECTIVITY_AGENT, "kubernetes.io/tls", files);

        ObjectNode daemonSet = bundle.get("DaemonSet");
        ObjectNode container = Addon.container(daemonSet);
        container.put(
                "image",
                objects.options()
                        .value(GuestOptions.KONNECTIVITY_AGENT_IMAGE)
                        .or(() -> Optional.ofNullable(properties.konnectivityAgentImage()))
                        .orElseGet(() -> KubernetesRelease.of(
                                        inputs.controlPlane().getSpec().releaseImage())
                                .konnectivity("proxy-agent")));
        container
                .withArray("/args")
                .add("--proxy-server-host=" + tunnel.get().server().host())
                .add("--proxy-server-port=" + tunnel.get().server().port());
        new TreeMap<>(Map.of("HTTPS_PROXY", "httpsProxy", "NO_PROXY", "noProxy")).forEach((variable, field) -> {
            String value = objects.spec().at("/configuration/proxy").path(field).asText();
            if (!value.isEmpty()) {
                // A kubelet expands $(NAME).
                container.withArray("/env").addObject().put("name", variable).put("value", value.replace("$", "$$"));
            }
        });
        Addon.restartOnChangeOf(daemonSet, secret);
        plan.apply(secret);
        plan.apply(daemonSet);
    }
}
