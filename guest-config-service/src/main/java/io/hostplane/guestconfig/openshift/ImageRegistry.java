package io.hostplane.guestconfig.openshift;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.openshift.platform.GuestPlatform;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Plan;

/** Plans the initial settings of the guest's image registry. Afterwards the guest's admin owns them. */
final class ImageRegistry {
    private static final ObjectName CONFIG =
            new Kind("imageregistry.operator.openshift.io/v1", "Config").named("cluster");

    private ImageRegistry() {}

    static void plan(GuestInputs inputs, Plan plan) {
        if (!inputs.hasCapability(GuestInputs.IMAGE_REGISTRY)) {
            return;
        }
        GuestPlatform platform = GuestPlatform.of(inputs);
        inputs.guest(CONFIG)
                .ifPresent(live -> platform.registryRepair(live.path("spec"))
                        .ifPresent(repair -> plan.add(new Plan.Patch(live, JsonFields.of("/spec", repair)))));
        ObjectNode initial = JsonFields.of("/spec/replicas", inputs.replicas());
        platform.adaptRegistry(initial.withObject("/spec"));
        GuestObject config = GuestObject.of(GuestObject.blank(CONFIG))
                .initially(initial)
                .defaulting(JsonFields.of("/spec/managementState", "Managed"));
        RandomSecret.apply(inputs, plan, config, "/spec/httpSecret");
    }
}
