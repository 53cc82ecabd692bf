package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;

/** Names one key of a Secret in the same namespace. */
@Model
public record KeyReference(
        @JsonPropertyDescription("The name of the Secret.") @Required
        String name,

        @JsonPropertyDescription("The key within the Secret.") @Required
        String key) {}
