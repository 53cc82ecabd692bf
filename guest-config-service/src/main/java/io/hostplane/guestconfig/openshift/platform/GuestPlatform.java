package io.hostplane.guestconfig.openshift.platform;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.GuestOptions;
import io.hostplane.common.status.Problem;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a platform adds to a guest. The defaults are those of a cloud that needs nothing of its own. */
public interface GuestPlatform {
    /** A part of the guest that talks to the cloud. */
    enum Client {
        INGRESS("openshift-ingress-operator"),
        REGISTRY("openshift-image-registry"),
        STORAGE("openshift-cluster-csi-drivers"),
        NETWORK("openshift-cloud-network-config-controller");

        private final String namespace;

        Client(String namespace) {
            this.namespace = namespace;
        }

        public String namespace() {
            return namespace;
        }

        ObjectNode secret(String name, Map<String, String> entries) {
            return JsonFields.secret(namespace, name, entries);
        }
    }

    /** Where a cloud's client finds the token that it exchanges for credentials. */
    String TOKEN_FILE = "/var/run/secrets/openshift/serviceaccount/token";

    static GuestPlatform of(GuestInputs inputs) {
        String type = inputs.text("/platform/type");
        return switch (type) {
            case "None", "Agent" -> new OnNone();
            case "AWS" -> new OnAws(inputs);
            case "Azure" -> new OnAzure(inputs);
            case "IBMCloud" -> new OnIbmCloud(inputs);
            case "KubeVirt" -> new OnKubeVirt(inputs);
            case "PowerVS" -> new OnPowerVs(inputs);
            default ->
                throw Problem.unsupported("Hostplane does not configure guests on %s. Remove the annotation %s."
                        .formatted(type, GuestOptions.GUEST_CONFIG));
        };
    }

    /** The platform's name, as OpenShift spells it. */
    String type();

    /** Whether workers reach the API server over a private link. */
    default boolean isPrivate() {
        return false;
    }

    default void adaptInfrastructure(ObjectNode spec, ObjectNode platformStatus) {}

    default void adaptDns(ObjectNode spec) {}

    /** The {@code platform} of the install configuration. */
    default ObjectNode installPlatform() {
        return JsonFields.of("/none", Map.of());
    }

    /** How the default router is published, unless the spec says otherwise. The scope applies to a load balancer. */
    default ObjectNode routerPublishing(String scope) {
        return JsonFields.of("/loadBalancer/scope", scope).put("type", "LoadBalancerService");
    }

    default void adaptIngressController(ObjectNode spec) {}

    /** Adapts the spec that a new registry starts with. */
    default void adaptRegistry(ObjectNode spec) {}

    /** A merge patch for a registry's spec that cannot work here. */
    default Optional<ObjectNode> registryRepair(JsonNode spec) {
        return Optional.empty();
    }

    /** Adapts the network operator's {@code defaultNetwork}: what is enforced, and what is set if it is missing. */
    default void adaptNetwork(ObjectNode enforced, ObjectNode defaults) {}

    default void adaptKonnectivityAgent(ObjectNode pod) {}

    /** The Secrets of one client. */
    default List<ObjectNode> credentials(Client client) {
        return List.of();
    }

    /** Whether the control plane runs the guest's storage operators. */
    default boolean hostsStorage() {
        return true;
    }

    /** The drivers that the storage operator installs. */
    default List<String> csiDrivers() {
        return List.of();
    }

    /** Plans the objects that no other platform has. */
    default void plan(Plan plan) {}
}
