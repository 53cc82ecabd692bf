package io.hostplane.api.v1beta1.platform;

import com.fasterxml.jackson.annotation.JsonProperty;

/** The infrastructure that workers run on. */
public enum PlatformType {
    @JsonProperty("AWS")
    AWS,
    @JsonProperty("Azure")
    AZURE,
    @JsonProperty("IBMCloud")
    IBM_CLOUD,
    @JsonProperty("KubeVirt")
    KUBEVIRT,
    @JsonProperty("Agent")
    AGENT,
    @JsonProperty("PowerVS")
    POWER_VS,
    @JsonProperty("None")
    NONE
}
