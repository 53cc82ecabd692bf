package io.hostplane.guestconfig.openshift;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.common.remote.Access;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.common.status.Problem;
import io.hostplane.guestconfig.apply.ConnectedGuest;
import io.hostplane.guestconfig.cleanup.CleanupTask;
import io.hostplane.guestconfig.cleanup.RemainingResources;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.plan.Bundle;
import io.hostplane.guestconfig.plan.ControlPlaneObjects;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Plan;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/**
 * A Route in the cluster that runs a KubeVirt guest's machines, which forwards the guest's ingress domain to the
 * guest's router.
 */
@Component
@Order(2)
final class PassThrough implements CleanupTask {
    static final String GROUP = "ingress-passthrough";

    private static final String SETTINGS = "/platform/kubevirt";
    private static final String CREDENTIALS = "kubevirt-infra-credentials";
    private static final String INFRA_ID = Metadata.GROUP + "/infra-id";
    private static final ObjectName ROUTER = Kind.SERVICE.named("openshift-ingress", "router-nodeport-default");
    private static final int HTTPS = 443;

    static void plan(GuestInputs inputs, Plan plan) {
        ControlPlaneObjects objects = inputs.controlPlaneObjects();
        if (!isWanted(objects) || !inputs.hasCapability(GuestInputs.INGRESS)) {
            return;
        }
        Bundle bundle = manifests(objects);
        JsonFields.put(bundle.get("Service"), "/spec/ports/0/targetPort", nodePort(inputs));
        JsonFields.put(
                bundle.get("Route"),
                "/spec/host",
                "https.apps.%s.%s".formatted(inputs.metadata().getName(), inputs.text("/dns/baseDomain")));
        Optional<Access> infraCluster = infraCluster(objects);
        if (infraCluster.isEmpty() && !objects.routesServed()) {
            throw new Problem(
                    Reasons.CRD_NOT_INSTALLED,
                    "spec.platform.kubevirt.baseDomainPassthrough needs Routes, which the management cluster does not serve.");
        }
        for (ObjectNode object : bundle.objects()) {
            plan.add(
                    infraCluster.isPresent()
                            ? new Plan.ApplyInInfraCluster(infraCluster.get(), GuestObject.of(object))
                            : new Plan.Publish(Json.typed(object)));
        }
    }

    @Override
    public String name() {
        return GROUP;
    }

    @Override
    public void advance(ConnectedGuest guest, RemainingResources remaining) {
        guest.withdraw(GROUP);
        ControlPlaneObjects objects = guest.controlPlaneObjects();
        if (isWanted(objects)) {
            infraCluster(objects)
                    .ifPresent(cluster -> guest.inInfraCluster(cluster, session -> {
                        for (ObjectNode object : manifests(objects).objects()) {
                            session.api()
                                    .get(ObjectName.of(object))
                                    .filter(live ->
                                            Json.contains(live.at("/metadata/labels"), object.at("/metadata/labels")))
                                    .ifPresent(live -> {
                                        remaining.add(live);
                                        session.api().delete(live);
                                    });
                        }
                    }));
        }
    }

    private static boolean isWanted(ControlPlaneObjects objects) {
        return objects.spec().at("/platform/type").asText().equals("KubeVirt")
                && objects.spec().at(SETTINGS + "/baseDomainPassthrough").asBoolean();
    }

    /** The Service and the Route, with their names and labels set. */
    private static Bundle manifests(ControlPlaneObjects objects) {
        JsonNode settings = objects.spec().at(SETTINGS);
        String infraId = objects.spec().path("infraID").asText();
        Bundle bundle = Bundle.load(PassThrough.class, "passthrough");
        for (ObjectNode object : bundle.objects()) {
            object.withObject("/metadata")
                    .put(
                            "name",
                            ObjectName.of(object).name() + "-"
                                    + settings.path("generateID").asText(""))
                    .put(
                            "namespace",
                            settings.has("credentials")
                                    ? settings.at("/credentials/infraNamespace").asText()
                                    : objects.namespace())
                    .putObject("labels")
                    .put(INFRA_ID, infraId);
        }
        bundle.get("Service").withObject("/spec/selector").put(INFRA_ID, infraId);
        JsonFields.put(
                bundle.get("Route"),
                "/spec/to/name",
                ObjectName.of(bundle.get("Service")).name());
        return bundle;
    }

    /** The access to the cluster that runs the machines, or empty if that is the management cluster. */
    private static Optional<Access> infraCluster(ControlPlaneObjects objects) {
        JsonNode credentials = objects.spec().at(SETTINGS + "/credentials");
        if (!credentials.isObject()) {
            return Optional.empty();
        }
        JsonNode named = credentials.path("infraKubeConfigSecret");
        return Optional.of(objects.find(Secret.class, CREDENTIALS)
                .map(secret -> Access.of(secret, Names.KUBECONFIG_KEY))
                .orElseGet(() -> Access.of(
                        objects.require(
                                Secret.class,
                                named.has("name") ? named.get("name").asText() : CREDENTIALS),
                        named.path("key").asText())));
    }

    private static int nodePort(GuestInputs inputs) {
        return inputs.guest(ROUTER).stream()
                .flatMap(service -> service.at("/spec/ports").valueStream())
                .filter(port -> port.path("port").asInt() == HTTPS && port.has("nodePort"))
                .map(port -> port.get("nodePort").asInt())
                .findFirst()
                .orElseThrow(() ->
                        GuestInputs.waiting("The guest has no %s with a node port for HTTPS yet.".formatted(ROUTER)));
    }
}
