package io.hostplane.bmac.resource;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;

/** What the host of the same name boots in the converged flow. */
@Group("metal3.io")
@Version("v1alpha1")
@Plural("preprovisioningimages")
public final class PreprovisioningImage extends ExternalResource {
    private boolean fromInfraEnv;

    @JsonSetter("status")
    void readStatus(JsonNode status) {
        JsonNode ready = condition(status, "Ready");
        fromInfraEnv = ready.path("status").asText().equals("True")
                && ready.path("reason").asText().equals("InfraEnvAvailable");
    }

    /** metal3's own image is ready too, and holds no agent. */
    public boolean fromInfraEnv() {
        return fromInfraEnv;
    }

    @Override
    Object statusRead() {
        return fromInfraEnv;
    }
}
