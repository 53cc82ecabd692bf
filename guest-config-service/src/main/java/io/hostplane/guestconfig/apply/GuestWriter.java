package io.hostplane.guestconfig.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Plan;

/** The writes to a guest. {@link GuestApplier} sends them, and {@link DryRunWriter} only records what they would change. */
interface GuestWriter {
    void apply(GuestObject wanted);

    void runOnce(Plan.RunOnce action);

    void patch(JsonNode live, ObjectNode changes);

    void edit(Plan.Edit edit);

    void delete(JsonNode live);
}
