package io.hostplane.guestconfig.kubernetes;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.Reasons;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.common.status.Problem;
import io.hostplane.guestconfig.plan.Bundle;
import io.hostplane.guestconfig.plan.Inputs;
import java.util.List;

/** Helpers for the add-ons that run in a Kubernetes guest. */
final class Addon {
    private Addon() {}

    /** Throws a {@link Problem} if the annotation is unclear, or the guest's admin has installed one already. */
    static boolean isWanted(Inputs inputs, String annotation, Bundle bundle) {
        try {
            if (!inputs.controlPlaneObjects().options().isOn(annotation)) {
                return false;
            }
        } catch (IllegalArgumentException e) {
            throw Problem.invalid(requireNonNull(e.getMessage()));
        }
        for (ObjectNode object : bundle.objects()) {
            ObjectName name = ObjectName.of(object);
            if (name.namespace() != null && inputs.isUnmanaged(name)) {
                throw new Problem(
                        Reasons.OWNED_BY_ANOTHER,
                        "The guest has a %s that Hostplane did not make. Delete it, or keep it and set the annotation %s to \"false\"."
                                .formatted(name, annotation));
            }
        }
        return true;
    }

    static ObjectNode container(ObjectNode workload) {
        return workload.withObject("/spec/template/spec/containers/0");
    }

    /** Restarts the pods when the files change, for a program that reads them only at its start. */
    static void restartOnChangeOf(ObjectNode workload, JsonNode... files) {
        workload.withObject("/spec/template/metadata/annotations")
                .put("hostplane.io/files-hash", Applier.hash(Json.tree(List.of(files))));
    }
}
