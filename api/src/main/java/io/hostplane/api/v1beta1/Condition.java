package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One aspect of a resource's state. */
@Model
public record Condition(
        @JsonPropertyDescription("The aspect, such as Available.") @Size(max = 316) @Required
        String type,

        @JsonPropertyDescription("True, False or Unknown.") @Pattern("^(True|False|Unknown)$") @Required
        String status,

        @JsonPropertyDescription("A stable word for the cause.") @Size(max = 1024) @Required
        String reason,

        @JsonPropertyDescription("The cause, and what to do about it.") @Size(max = 32768) @Required
        String message,

        @JsonPropertyDescription("The generation of the spec that this describes.") @Nullable
        Long observedGeneration,

        @JsonPropertyDescription("When the status last changed.") @Required
        Instant lastTransitionTime) {
    public static Optional<Condition> find(@Nullable List<Condition> conditions, String type) {
        return conditions == null
                ? Optional.empty()
                : conditions.stream()
                        .filter(condition -> condition.type.equals(type))
                        .findFirst();
    }

    public boolean holds() {
        return "True".equals(status);
    }
}
