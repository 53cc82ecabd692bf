package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.crd.generator.annotation.PreserveUnknownFields;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.ValidationRule;
import org.jspecify.annotations.Nullable;

/** The infrastructure of a cluster or a pool, with the settings of its type. */
@Model
public record Platform(
        @JsonPropertyDescription("The kind of infrastructure.")
        @ValidationRule(value = "self == oldSelf", message = "type is immutable")
        @Required
        PlatformType type,

        @JsonPropertyDescription("Settings of the Agent platform.") @PreserveUnknownFields @Nullable
        JsonNode agent,

        @JsonPropertyDescription("Settings of the AWS platform.") @PreserveUnknownFields @Nullable
        JsonNode aws,

        @JsonPropertyDescription("Settings of the Azure platform.") @PreserveUnknownFields @Nullable
        JsonNode azure,

        @JsonPropertyDescription("Settings of the IBMCloud platform.") @PreserveUnknownFields @Nullable
        JsonNode ibmcloud,

        @JsonPropertyDescription("Settings of the KubeVirt platform.") @PreserveUnknownFields @Nullable
        JsonNode kubevirt,

        @JsonPropertyDescription("Settings of the PowerVS platform.") @PreserveUnknownFields @Nullable
        JsonNode powervs) {}
