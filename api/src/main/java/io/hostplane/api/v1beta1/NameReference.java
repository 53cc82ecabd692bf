package io.hostplane.api.v1beta1;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Names an object in the namespace of the one that refers to it. An empty name refers to nothing. */
@Model
public record NameReference(
        @JsonPropertyDescription("The name of the object.") String name) {
    public static final NameReference NONE = new NameReference("");

    public NameReference {
        name = requireNonNullElse(name, "");
    }

    public static Optional<String> nameOf(@Nullable NameReference reference) {
        return Optional.ofNullable(reference).map(NameReference::name).filter(name -> !name.isEmpty());
    }
}
