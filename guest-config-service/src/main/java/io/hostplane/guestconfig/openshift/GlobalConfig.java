package io.hostplane.guestconfig.openshift;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.openshift.platform.GuestPlatform;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Plan;
import io.hostplane.guestconfig.remote.Session;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The objects of {@code config.openshift.io} by which the guest's operators learn of their cluster. */
final class GlobalConfig {
    private static final ObjectName CONTENT_SOURCE_POLICY =
            new Kind("operator.openshift.io/v1alpha1", "ImageContentSourcePolicy").named("cluster");

    private GlobalConfig() {}

    static Kind kind(String kind) {
        return new Kind("config.openshift.io/v1", kind);
    }

    /** A cluster has one object of most of these kinds. */
    static ObjectName the(String kind) {
        return kind(kind).named("cluster");
    }

    static void infrastructure(GuestInputs inputs, Plan plan) {
        GuestPlatform platform = GuestPlatform.of(inputs);
        Endpoint server = inputs.common().endpoint();
        String customHost = inputs.text("/kubeAPIServerDNSName");
        String internalHost =
                platform.isPrivate() ? "api." + inputs.metadata().getName() + ".hypershift.local" : server.host();
        ObjectNode infrastructure = JsonFields.of(the("Infrastructure"), "/spec/platformSpec/type", platform.type());
        ObjectNode status = Json.object()
                .put(
                        "apiServerURL",
                        new Endpoint(customHost.isEmpty() ? server.host() : customHost, server.port()).url())
                .put("apiServerInternalURI", new Endpoint(internalHost, server.port()).url())
                .put("etcdDiscoveryDomain", inputs.domain())
                .put("infrastructureName", inputs.text("/infraID"))
                .put("controlPlaneTopology", "External")
                .put("infrastructureTopology", inputs.replicas() > 1 ? "HighlyAvailable" : "SingleReplica")
                .put("platform", platform.type());
        platform.adaptInfrastructure(
                infrastructure.withObject("/spec"),
                status.putObject("platformStatus").put("type", platform.type()));
        plan.apply(GuestObject.of(infrastructure).withStatus(status));
    }

    static void dns(GuestInputs inputs, Plan plan) {
        ObjectNode dns = JsonFields.of(the("DNS"), "/spec/baseDomain", inputs.domain());
        JsonFields.put(dns, "/spec/publicZone/id", inputs.spec("/dns/publicZoneID"));
        JsonFields.put(dns, "/spec/privateZone/id", inputs.spec("/dns/privateZoneID"));
        GuestPlatform.of(inputs).adaptDns(dns.withObject("/spec"));
        plan.apply(dns);
    }

    static void ingress(GuestInputs inputs, Plan plan) {
        JsonNode given = inputs.spec("/configuration/ingress");
        ObjectNode ingress = JsonFields.of(the("Ingress"), "/spec", given);
        if (given.path("domain").asText().isEmpty()) {
            JsonFields.put(ingress, "/spec/domain", inputs.ingressDomain());
        }
        plan.apply(
                given.isObject()
                        ? JsonFields.owning(
                                ingress, "appsDomain", "componentRoutes", "requiredHSTSPolicies", "loadBalancer")
                        : GuestObject.of(ingress));
    }

    static void image(GuestInputs inputs, Plan plan) {
        JsonNode given = inputs.spec("/configuration/image");
        if (!given.isObject()) {
            handBack(inputs, plan, the("Image"));
            return;
        }
        plan.apply(JsonFields.owning(
                JsonFields.of(the("Image"), "/spec", given),
                "additionalTrustedCA",
                "allowedRegistriesForImport",
                "externalRegistryHostnames",
                "registrySources"));
        String authorities = given.at("/additionalTrustedCA/name").asText();
        if (!authorities.isEmpty()) {
            plan.apply(inputs.copy(authorities, "openshift-config"));
        }
    }

    /** Removes our fields from an object that the spec no longer sets. The object stays, since the guest needs it. */
    static void handBack(GuestInputs inputs, Plan plan, ObjectName name) {
        if (inputs.guest(name)
                .filter(live -> live.at("/metadata/labels").has(Session.LABEL))
                .isPresent()) {
            plan.apply(JsonFields.of(name, "/spec", Map.of()));
        }
    }

    /** OpenShift refuses a mirror set while there is a policy of the older kind. */
    static void mirrors(GuestInputs inputs, Plan plan) {
        inputs.guest(CONTENT_SOURCE_POLICY).ifPresent(policy -> plan.add(new Plan.Delete(policy)));
        ObjectNode mirrors = JsonFields.of(
                the("ImageDigestMirrorSet"), "/spec/imageDigestMirrors", inputs.spec("/imageContentSources"));
        mirrors.withObject("/metadata/labels").put("machineconfiguration.openshift.io/role", "worker");
        plan.apply(JsonFields.owning(mirrors, "imageDigestMirrors"));
    }

    static void installConfig(GuestInputs inputs, Plan plan) {
        ObjectNode config = Json.object().put("apiVersion", "v1");
        JsonFields.put(config, "/controlPlane/replicas", 1);
        JsonFields.put(config.putObject("networking"), "/machineNetwork", inputs.spec("/networking/machineNetwork"));
        config.set("platform", GuestPlatform.of(inputs).installPlatform());
        plan.apply(
                GuestObject.configMap("kube-system", "cluster-config-v1", Map.of("install-config", Json.yaml(config))));
    }

    /**
     * The control plane configures its servers from these. The metadata is left out, since a change to it would restart
     * them needlessly.
     */
    static void observed(GuestInputs inputs, Plan plan) {
        for (String kind : List.of("Image", "Build", "Project")) {
            inputs.guest(the(kind)).ifPresent(live -> {
                ObjectNode config = JsonFields.put(
                        JsonFields.of(the(kind), "/spec", live.path("spec")), "/status", live.path("status"));
                plan.add(new Plan.Publish(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withName("observed-config-" + kind.toLowerCase(Locale.ROOT))
                        .endMetadata()
                        .addToData("config", Json.yaml(config))
                        .build()));
            });
        }
    }
}
