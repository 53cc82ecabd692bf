package io.hostplane.guestconfig.openshift;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.openshift.platform.GuestPlatform;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Plan;
import java.util.Map;

/** The guest's default router. */
final class DefaultIngress {
    private static final ObjectName CONTROLLER =
            new Kind("operator.openshift.io/v1", "IngressController").named("openshift-ingress-operator", "default");
    private static final String CERTIFICATE = "default-ingress-cert";
    private static final String SOURCE = "ingress-crt";

    private DefaultIngress() {}

    /** The spec gives only initial values. Afterwards the guest's admin owns the IngressController. */
    static void controller(GuestInputs inputs, Plan plan) {
        if (inputs.hasCapability(GuestInputs.INGRESS)) {
            plan.apply(GuestObject.of(GuestObject.blank(CONTROLLER)).initially(JsonFields.of("/spec", spec(inputs))));
        }
    }

    static void certificate(GuestInputs inputs, Plan plan) {
        if (inputs.hasCapability(GuestInputs.INGRESS)
                && (spec(inputs).has("defaultCertificate")
                        || inputs.controlPlaneObjects()
                                .find(Secret.class, SOURCE)
                                .isPresent())) {
            plan.apply(JsonFields.secret(
                    "openshift-ingress",
                    CERTIFICATE,
                    Map.of(
                            "tls.crt",
                            inputs.secretEntry(SOURCE, "tls.crt"),
                            "tls.key",
                            inputs.secretEntry(SOURCE, "tls.key"))));
        }
    }

    private static ObjectNode spec(GuestInputs inputs) {
        GuestPlatform platform = GuestPlatform.of(inputs);
        ObjectNode spec = JsonFields.of("/defaultCertificate/name", CERTIFICATE)
                .put("domain", inputs.ingressDomain())
                .put("replicas", inputs.replicas());
        spec.set("endpointPublishingStrategy", publishing(inputs, platform));
        platform.adaptIngressController(spec);
        return spec;
    }

    private static JsonNode publishing(GuestInputs inputs, GuestPlatform platform) {
        JsonNode given = inputs.spec("/operatorConfiguration/ingressOperator/endpointPublishingStrategy");
        if (given.isObject()) {
            return given;
        }
        if (inputs.annotation("private-ingress-controller")
                .filter("true"::equalsIgnoreCase)
                .isPresent()) {
            return JsonFields.of("/private", Map.of()).put("type", "Private");
        }
        boolean internal = inputs.annotation("ingress-controller-load-balancer-scope")
                .filter("Internal"::equalsIgnoreCase)
                .isPresent();
        return platform.routerPublishing(internal ? "Internal" : "External");
    }
}
