package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import org.jspecify.annotations.Nullable;

/** The DNS domain of a cluster's ingress. */
@Model
public record Dns(
        @JsonPropertyDescription("The domain under which the cluster gets its names.") @Size(max = 253) @Required
        String baseDomain,

        @JsonPropertyDescription("The label before the base domain; by default the cluster's name.")
        @Size(max = 253)
        @Nullable
        String baseDomainPrefix,

        @JsonPropertyDescription("The public zone of the base domain.") @Size(max = 253) @Nullable
        String publicZoneID,

        @JsonPropertyDescription("The private zone of the cluster's own names.") @Size(max = 253) @Nullable
        String privateZoneID) {
    public static final Dns NONE = new Dns("", null, null, null);
}
