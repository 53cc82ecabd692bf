package io.hostplane.guestconfig.openshift;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.common.remote.Json;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Plan;
import java.security.SecureRandom;
import java.util.HexFormat;

/** A field that is filled with random text once, and again only if it is emptied. */
final class RandomSecret {
    private static final SecureRandom RANDOM = new SecureRandom();

    private RandomSecret() {}

    static void apply(GuestInputs inputs, Plan plan, GuestObject object, String pointer) {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        ObjectNode secret = JsonFields.of(pointer, HexFormat.of().formatHex(bytes));
        // Initial values are not compared, so a new one in each reconciliation causes no write.
        GuestObject withSecret = object.initially(Json.merged(object.initial(), secret));
        inputs.guest(object.name())
                .filter(live -> live.at(pointer).asText().isEmpty())
                .ifPresent(live -> plan.add(new Plan.Patch(live, secret)));
        plan.apply(withSecret);
    }
}
