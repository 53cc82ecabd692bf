package io.hostplane.api.v1beta1.reference;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.schema.Atomic;
import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Model;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Model("Names an object in the same namespace. An empty name refers to nothing.")
@Atomic
public record NameReference(
        @Doc("The name of the object.") @Default("") String name) {
    public static final NameReference NONE = new NameReference("");

    public NameReference {
        name = requireNonNullElse(name, "");
    }

    public static Optional<String> nameOf(@Nullable NameReference reference) {
        return Optional.ofNullable(reference).map(NameReference::name).filter(name -> !name.isEmpty());
    }
}
