package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;

/** A release to run. */
@Model
public record Release(
        @JsonPropertyDescription("A kube-apiserver image tagged vX.Y.Z, or an OpenShift release payload.")
        @Size(max = 253)
        @Pattern("^\\w+\\S+$")
        @Required
        String image) {}
