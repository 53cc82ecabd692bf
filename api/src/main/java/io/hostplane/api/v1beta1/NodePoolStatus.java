package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Size;
import io.fabric8.kubernetes.model.annotation.StatusReplicas;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of a pool. */
@Model
public record NodePoolStatus(
        @JsonPropertyDescription("The state of the resource, aspect by aspect.") @Size(max = 100) @Nullable
        List<Condition> conditions,

        @JsonPropertyDescription("The number of workers that have joined.") @StatusReplicas @Nullable
        Integer replicas,

        @JsonPropertyDescription("The version that all workers run.") @Nullable
        String version) {}
