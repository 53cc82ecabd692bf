package io.hostplane.guestconfig.openshift;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.plan.Bundle;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Plan;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The default catalogs of operators. They run in the control plane, or as pods of the guest. */
final class Catalogs {
    private static final ObjectName HUB = GlobalConfig.the("OperatorHub");

    /** A default catalog of earlier releases, which Hostplane does not make. */
    private static final ObjectName MARKETPLACE = new Kind("operators.coreos.com/v1alpha1", "CatalogSource")
            .named("openshift-marketplace", "redhat-marketplace");

    private static final String SETTINGS = "/configuration/operatorhub";
    private static final String REGISTRY = "registry.redhat.io";
    private static final String ORGANISATION = "/redhat";
    private static final Pattern MINOR = Pattern.compile("\\d+\\.\\d+");

    private Catalogs() {}

    /**
     * The spec is enforced for catalogs that run in the control plane. For catalogs in the guest, it only gives the
     * initial values.
     */
    static void operatorHub(GuestInputs inputs, Plan plan) {
        JsonNode given = inputs.spec(SETTINGS);
        if (!given.isObject()) {
            GlobalConfig.handBack(inputs, plan, HUB);
        } else if (runInGuest(inputs)) {
            plan.apply(GuestObject.of(GuestObject.blank(HUB)).initially(JsonFields.of("/spec", given)));
        } else {
            plan.apply(JsonFields.owning(JsonFields.of(HUB, "/spec", given), "disableAllDefaultSources", "sources"));
        }
    }

    static void sources(GuestInputs inputs, Plan plan) {
        // If this read fails, nothing has been planned, and so no catalog is made or deleted.
        Optional<ObjectNode> live = inputs.guest(HUB);
        boolean guestDecides = runInGuest(inputs) || !inputs.spec(SETTINGS).isObject();
        JsonNode hub = guestDecides && live.isPresent() ? live.get().path("spec") : inputs.spec(SETTINGS);
        for (ObjectNode catalog : Bundle.load(Catalogs.class, "catalogs").objects()) {
            String name = ObjectName.of(catalog).name();
            if (isDisabled(hub, name)) {
                remove(inputs, plan, ObjectName.of(catalog));
                continue;
            }
            catalog.withObject("/metadata/annotations")
                    .put("target.workload.openshift.io/management", "{\"effect\": \"PreferredDuringScheduling\"}");
            ObjectNode spec =
                    catalog.withObject("/spec").put("sourceType", "grpc").put("publisher", "Red Hat");
            JsonFields.put(spec, "/grpcPodConfig/securityContextConfig", "restricted");
            JsonFields.put(spec, "/updateStrategy/registryPoll/interval", "10m");
            if (runInGuest(inputs)) {
                spec.put(
                        "image",
                        "%s/%s-index:v%s"
                                .formatted(repository(inputs), name.replaceFirst("s$", ""), minorVersion(inputs)));
            } else {
                spec.put("address", name + ":50051");
            }
            plan.apply(JsonFields.owning(catalog, "image", "address"));
        }
        if (isDisabled(hub, MARKETPLACE.name())) {
            remove(inputs, plan, MARKETPLACE);
        }
    }

    /** Deletes a catalog even if the inventory does not list it, since the release's own operator may have created it. */
    private static void remove(GuestInputs inputs, Plan plan, ObjectName catalog) {
        inputs.guest(catalog).ifPresent(live -> plan.add(new Plan.DeleteUnlessManaged(live)));
    }

    private static boolean runInGuest(GuestInputs inputs) {
        return inputs.text("/olmCatalogPlacement").equalsIgnoreCase("guest");
    }

    private static boolean isDisabled(JsonNode hub, String name) {
        return hub.path("sources")
                .valueStream()
                .filter(source -> source.path("name").asText().equals(name))
                .map(source -> source.path("disabled"))
                .findFirst()
                .orElseGet(() -> hub.path("disableAllDefaultSources"))
                .asBoolean();
    }

    /** The annotation holds pairs such as {@code source=mirror}, with commas between them. */
    private static String repository(GuestInputs inputs) {
        for (String pair : inputs.annotation("olm-catalogs-is-registry-overrides")
                .orElse("")
                .split(",", -1)) {
            List<String> sides =
                    Stream.of(pair.split("=", 2)).map(String::strip).toList();
            if (sides.size() == 2 && List.of(REGISTRY, REGISTRY + ORGANISATION).contains(sides.get(0))) {
                return sides.get(1).contains("/") ? sides.get(1) : sides.get(1) + ORGANISATION;
            }
        }
        return REGISTRY + ORGANISATION;
    }

    private static String minorVersion(GuestInputs inputs) {
        String version = inputs.release().version();
        Matcher minor = MINOR.matcher(version);
        return minor.lookingAt() ? minor.group() : version;
    }
}
