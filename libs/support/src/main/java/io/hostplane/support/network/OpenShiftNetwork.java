package io.hostplane.support.network;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;

/** An OpenShift management cluster's ranges of pods and Services. */
@Group("config.openshift.io")
@Version("v1")
@Kind("Network")
@Plural("networks")
public final class OpenShiftNetwork extends CustomResource<JsonNode, JsonNode> {
    static final String NAME = "cluster";
}
