package io.hostplane.guestconfig.manifest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Reasons;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Inputs;
import io.hostplane.guestconfig.plan.Plan;
import io.hostplane.guestconfig.plan.ResourceGroup;
import io.hostplane.guestconfig.webhook.WebhookGuard;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Applies the objects in the ConfigMaps that the annotation {@code hostplane.io/guest-manifests} names. */
public final class UserManifests {
    public static final ResourceGroup GROUP = new ResourceGroup("guest-manifests", UserManifests::plan);

    private static final Kind JOB = new Kind("batch/v1", "Job");

    /** These kinds are applied first, since other objects depend on them. */
    private static final List<String> FIRST = List.of("Namespace", "CustomResourceDefinition");

    /** These kinds are applied last. Until its pods run, a webhook may refuse the very objects that they need. */
    private static final List<String> LAST =
            List.of("MutatingWebhookConfiguration", "ValidatingWebhookConfiguration", "APIService");

    private UserManifests() {}

    private static void plan(Inputs inputs, Plan plan) {
        // All manifests are read before any is applied, so that a mistake in one changes nothing.
        List<ObjectNode> objects = ManifestFiles.read(
                inputs.controlPlaneObjects().options().manifests(),
                name -> inputs.controlPlaneObjects().require(ConfigMap.class, name));
        for (ObjectNode object : objects) {
            if (WebhookGuard.forbids(inputs, object)) {
                throw Problem.invalid(
                        "%s has a webhook whose URL leads to a Service of the control plane. Name a Service of the guest in its clientConfig.service."
                                .formatted(ObjectName.of(object)));
            }
        }
        objects.sort(Comparator.comparingInt(UserManifests::rank));

        Problems unserved = new Problems();
        Map<Kind, Optional<Boolean>> namespaced = new HashMap<>();
        Map<String, ObjectNode> distinct = new LinkedHashMap<>();
        for (ObjectNode object : objects) {
            Optional<Boolean> inNamespace =
                    namespaced.computeIfAbsent(ObjectName.of(object).type(), kind -> scopeOf(kind, inputs, unserved));
            if (inNamespace.isEmpty()) {
                continue;
            }
            ObjectNode metadata = object.withObject("/metadata");
            if (!inNamespace.get()) {
                metadata.remove("namespace");
            } else if (metadata.path("namespace").asText().isEmpty()) {
                metadata.put("namespace", "default");
            }
            // Two add-ons may bring the same object, such as a CRD.
            ObjectNode twin = distinct.put(ObjectName.of(object).identity(), object);
            if (twin != null && !twin.equals(object)) {
                throw Problem.invalid("%s is given twice in the ConfigMaps of %s, and the two differ. Remove one."
                        .formatted(ObjectName.of(object), GuestOptions.MANIFESTS));
            }
        }
        distinct.values().forEach(object -> plan.add(action(object)));
        // An unknown kind is reported only after the rest is planned, since its CRD may be among those objects.
        if (!unserved.isEmpty()) {
            throw unserved.combined().orElseThrow();
        }
    }

    private static int rank(ObjectNode object) {
        String kind = object.path("kind").asText();
        return FIRST.contains(kind) ? 0 : LAST.contains(kind) ? 2 : 1;
    }

    private static Plan.Action action(ObjectNode manifest) {
        Kind kind = ObjectName.of(manifest).type();
        boolean ends = kind.equals(JOB)
                || (kind.equals(Kind.POD)
                        && !manifest.at("/spec/restartPolicy").asText("Always").equals("Always"));
        GuestObject object = GuestObject.of(manifest);
        return ends ? new Plan.RunOnce(object) : new Plan.Apply(object.sharedWithControllers());
    }

    private static Optional<Boolean> scopeOf(Kind kind, Inputs inputs, Problems unserved) {
        try {
            return Optional.of(inputs.isNamespaced(kind));
        } catch (Problem | KubernetesClientException e) {
            unserved.add(
                    e instanceof Problem problem
                            ? problem
                            : new Problem(Reasons.RECONCILIATION_ERROR, kind.apiVersion() + ": " + Problem.explain(e)));
            return Optional.empty();
        }
    }
}
