package io.hostplane.api.v1beta1;

import static io.hostplane.api.schema.Syntax.DNS_SUBDOMAIN;

import io.hostplane.api.schema.Bounds;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Pattern;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Model("One aspect of a resource's state.")
public record Condition(
        @Doc("The aspect, such as Available.")
        @Length(max = 316)
        @Pattern("^(" + DNS_SUBDOMAIN + "/)?([A-Za-z0-9][\\w.-]*)?[A-Za-z0-9]$")
        String type,

        @Doc("Whether it holds.") @OneOf({"True", "False", "Unknown"})
        String status,

        @Doc("A stable word for the cause.") @Length(min = 1, max = 1024) @Pattern("^[A-Za-z]([\\w,:]*\\w)?$")
        String reason,

        @Doc("The cause, and what to do about it.") @Length(max = 32768)
        String message,

        @Doc("The generation of the spec that this describes.") @Bounds(min = 0) @Nullable
        Long observedGeneration,

        @Doc("When the status last changed.") Instant lastTransitionTime) {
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
