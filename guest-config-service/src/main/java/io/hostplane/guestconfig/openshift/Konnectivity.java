package io.hostplane.guestconfig.openshift;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.remote.Json;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.PublishedEndpoints;
import io.hostplane.guestconfig.openshift.platform.GuestPlatform;
import io.hostplane.guestconfig.plan.Bundle;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The workers' end of the tunnel from the control plane. */
final class Konnectivity {
    private static final String NAMESPACE = "kube-system";

    private Konnectivity() {}

    static void plan(GuestInputs inputs, Plan plan) {
        ObjectNode authority = inputs.copy("konnectivity-ca-bundle", NAMESPACE);
        plan.apply(authority);
        ObjectNode key = GuestObject.secret(
                NAMESPACE,
                Names.KONNECTIVITY_AGENT,
                "Opaque",
                inputs.controlPlaneObjects()
                        .require(Secret.class, Names.KONNECTIVITY_AGENT)
                        .getData());
        plan.apply(key);

        Bundle bundle = Bundle.load(Konnectivity.class, "konnectivity-agent");
        ObjectNode template = bundle.get("DaemonSet").withObject("/spec/template");
        ObjectNode annotations = template.withObject("/metadata/annotations")
                .put(Metadata.GROUP + "/release-image", inputs.text("/releaseImage"))
                // The agent reads its files once.
                .put("hostplane.io/files-hash", Applier.hash(Json.tree(List.of(authority, key))));
        inputs.annotation("restart-date").ifPresent(date -> annotations.put(Metadata.GROUP + "/restart-date", date));

        ObjectNode agent = template.withObject("/spec/containers/0").put("image", image(inputs));
        Endpoint server = PublishedEndpoints.konnectivity(inputs);
        agent.withArray("/args")
                .add("--proxy-server-host=" + server.host())
                .add("--proxy-server-port=" + server.port());
        // The status has the exceptions that the network operator adds.
        JsonNode proxy = inputs.guest(Proxy.NAME).orElseGet(Json::object).path("status");
        new TreeMap<>(Map.of("HTTP_PROXY", "httpProxy", "HTTPS_PROXY", "httpsProxy", "NO_PROXY", "noProxy"))
                .forEach((variable, field) -> {
                    String value = proxy.path(field).asText();
                    if (!value.isEmpty()) {
                        // A kubelet expands $(NAME).
                        agent.withArray("/env")
                                .addObject()
                                .put("name", variable)
                                .put("value", value.replace("$", "$$"));
                    }
                });
        GuestPlatform.of(inputs).adaptKonnectivityAgent(template.withObject("/spec"));
        plan.apply(bundle);
    }

    /** Early releases have the agent under a name of its own. */
    private static String image(GuestInputs inputs) {
        return inputs.controlPlaneObjects()
                .options()
                .value(GuestOptions.KONNECTIVITY_AGENT_IMAGE)
                .orElseGet(() -> {
                    Map<String, String> components = inputs.release().components();
                    boolean early = components.containsKey("konnectivity-agent")
                            && !components.containsKey("apiserver-network-proxy");
                    return inputs.image(early ? "konnectivity-agent" : "apiserver-network-proxy");
                });
    }
}
