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

    /** Once it exists, all of its spec is the admin's. */
    static void controller(GuestInputs site, Plan plan) {
        if (site.hasCapability(GuestInputs.INGRESS)) {
            plan.keep(GuestObject.of(GuestObject.blank(CONTROLLER)).initially(JsonFields.of("/spec", spec(site))));
        }
    }

    static void certificate(GuestInputs site, Plan plan) {
        if (site.hasCapability(GuestInputs.INGRESS)
                && (spec(site).has("defaultCertificate")
                        || site.neighbours().find(Secret.class, SOURCE).isPresent())) {
            plan.keep(JsonFields.secret(
                    "openshift-ingress",
                    CERTIFICATE,
                    Map.of(
                            "tls.crt",
                            site.secretEntry(SOURCE, "tls.crt"),
                            "tls.key",
                            site.secretEntry(SOURCE, "tls.key"))));
        }
    }

    private static ObjectNode spec(GuestInputs site) {
        GuestPlatform platform = GuestPlatform.of(site);
        ObjectNode spec = JsonFields.of("/defaultCertificate/name", CERTIFICATE)
                .put("domain", site.ingressDomain())
                .put("replicas", site.replicas());
        spec.set("endpointPublishingStrategy", publishing(site, platform));
        platform.adaptIngressController(spec);
        return spec;
    }

    private static JsonNode publishing(GuestInputs site, GuestPlatform platform) {
        JsonNode given = site.spec("/operatorConfiguration/ingressOperator/endpointPublishingStrategy");
        if (given.isObject()) {
            return given;
        }
        if (site.annotation("private-ingress-controller")
                .filter("true"::equalsIgnoreCase)
                .isPresent()) {
            return JsonFields.of("/private", Map.of()).put("type", "Private");
        }
        boolean internal = site.annotation("ingress-controller-load-balancer-scope")
                .filter("Internal"::equalsIgnoreCase)
                .isPresent();
        return platform.routerPublishing(internal ? "Internal" : "External");
    }
}
