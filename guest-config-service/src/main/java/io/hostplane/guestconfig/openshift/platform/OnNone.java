package io.hostplane.guestconfig.openshift.platform;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;

/** The platforms None and Agent, which have no load balancer and no object storage. */
record OnNone() implements GuestPlatform {
    @Override
    public String type() {
        return "None";
    }

    @Override
    public ObjectNode routerPublishing(String scope) {
        return JsonFields.of("/type", "HostNetwork");
    }

    @Override
    public void adaptRegistry(ObjectNode spec) {
        spec.withObject("/storage/emptyDir");
    }
}
