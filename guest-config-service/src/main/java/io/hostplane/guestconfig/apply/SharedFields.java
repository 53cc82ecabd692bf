package io.hostplane.guestconfig.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.ObjectName;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the fields of an add-on's manifest that are placeholders for a controller in the guest, such as a webhook's CA
 * bundle. Hostplane applies such a field until {@code managedFields} shows that the controller has written it.
 */
final class SharedFields {
    /** An object within the manifest, the same within the live object, and its path in a record of managed fields. */
    private record FieldPath(JsonNode wanted, JsonNode live, List<String> path) {
        FieldPath field(String name) {
            return step(wanted.path(name), live.path(name), "f:" + name);
        }

        /** The items of a list that is keyed by name. */
        Stream<FieldPath> items() {
            return wanted.valueStream()
                    .map(item -> step(
                            item,
                            live.valueStream()
                                    .filter(other -> other.path("name").equals(item.path("name")))
                                    .findFirst()
                                    .orElseGet(Json::object),
                            "k:" + Json.object().put("name", item.path("name").asText())));
        }

        boolean isOwnedBy(JsonNode managedFieldsEntry) {
            JsonNode owned = managedFieldsEntry.path("fieldsV1");
            for (String step : path) {
                owned = owned.path(step);
            }
            return !owned.isMissingNode();
        }

        private FieldPath step(JsonNode nextWanted, JsonNode nextLive, String step) {
            return new FieldPath(
                    nextWanted,
                    nextLive,
                    Stream.concat(path.stream(), Stream.of(step)).toList());
        }
    }

    private final JsonNode managedFields;

    private SharedFields(JsonNode live) {
        this.managedFields = live.at("/metadata/managedFields");
    }

    /** A copy of the manifest without the fields that a controller has taken over. */
    static ObjectNode withoutTaken(ObjectNode manifest, JsonNode live) {
        ObjectNode rest = manifest.deepCopy();
        new SharedFields(live).leaveTaken(new FieldPath(rest, live, List.of()));
        return rest;
    }

    /**
     * Whether a custom resource still says all that its manifest does. An operator that writes its defaults into a list's
     * items becomes the owner of the whole list, and has changed nothing.
     */
    static boolean isOnlyDefaulted(ObjectNode manifest, JsonNode live) {
        String group = group(manifest);
        return group.contains(".") && !group.endsWith(".k8s.io") && Json.contains(live, manifest);
    }

    private void leaveTaken(FieldPath root) {
        FieldPath spec = root.field("spec");
        leave(spec, "replicas", SharedFields::isAutoscaler);
        switch (group(root.wanted()) + "/" + root.wanted().path("kind").asText()) {
            case "admissionregistration.k8s.io/MutatingWebhookConfiguration",
                    "admissionregistration.k8s.io/ValidatingWebhookConfiguration" ->
                root.field("webhooks").items().forEach(webhook -> {
                    leave(webhook.field("clientConfig"), "caBundle");
                    // A server that registers its own bundle may also say what it is called for, as Knative's does.
                    FieldPath bundle = webhook.field("clientConfig").field("caBundle");
                    Stream.of("rules", "namespaceSelector", "objectSelector")
                            .forEach(
                                    name -> leave(webhook, name, owner -> bundle.isOwnedBy(owner) && !isByHand(owner)));
                    // An add-on may set failurePolicy to Fail once its webhook is serving. A change to Ignore counts as
                    // drift.
                    if (webhook.live().path("failurePolicy").asText().equals("Fail")) {
                        leave(webhook, "failurePolicy");
                    }
                });
            case "apiextensions.k8s.io/CustomResourceDefinition" ->
                leave(spec.field("conversion").field("webhook").field("clientConfig"), "caBundle");
            case "apiregistration.k8s.io/APIService" -> leave(spec, "caBundle");
            case "rbac.authorization.k8s.io/ClusterRole" -> {
                if (root.wanted().has("aggregationRule")) {
                    leave(root, "rules");
                }
            }
            case "/Secret" -> {
                FieldPath data = root.field("data");
                List<String> blank = data.wanted()
                        .propertyStream()
                        .filter(entry -> isBlank(entry.getValue()))
                        .map(entry -> entry.getKey())
                        .toList();
                blank.forEach(entry -> leave(data, entry));
            }
            default -> {}
        }
    }

    private void leave(FieldPath parent, String name) {
        leave(parent, name, anybody -> true);
    }

    private void leave(FieldPath parent, String name, Predicate<JsonNode> mayTake) {
        FieldPath field = parent.field(name);
        List<JsonNode> owners =
                managedFields.valueStream().filter(field::isOwnedBy).toList();
        if (parent.wanted() instanceof ObjectNode object
                && !isBlank(field.live())
                && owners.stream().anyMatch(mayTake)
                && owners.stream().noneMatch(owner -> manager(owner).equals(GuestApplier.MANAGER))) {
            object.remove(name);
        }
    }

    /** Every autoscaler writes through the scale subresource. So does {@code kubectl scale}, whose changes count as drift. */
    private static boolean isAutoscaler(JsonNode owner) {
        return owner.path("subresource").asText().equals("scale") && !isByHand(owner);
    }

    private static boolean isByHand(JsonNode owner) {
        return manager(owner).matches("oc|kubectl(-.+)?");
    }

    private static String manager(JsonNode owner) {
        return owner.path("manager").asText();
    }

    private static boolean isBlank(JsonNode value) {
        return value.isMissingNode() || "".equals(value.textValue());
    }

    private static String group(JsonNode manifest) {
        String apiVersion = ObjectName.of(manifest).apiVersion();
        return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    }
}
