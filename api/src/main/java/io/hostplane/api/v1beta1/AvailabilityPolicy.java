package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonProperty;

/** How many replicas a component runs. */
public enum AvailabilityPolicy {
    @JsonProperty("HighlyAvailable")
    HIGHLY_AVAILABLE,
    @JsonProperty("SingleReplica")
    SINGLE_REPLICA
}
