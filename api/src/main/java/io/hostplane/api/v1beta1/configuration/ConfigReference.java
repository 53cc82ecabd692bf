package io.hostplane.api.v1beta1.configuration;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Model;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Model("Names a Secret or ConfigMap in the same namespace. An empty name refers to nothing.")
public record ConfigReference(
        @Doc("The name of the object.") String name) {
    public static Optional<String> nameOf(@Nullable ConfigReference reference) {
        return Optional.ofNullable(reference).map(ConfigReference::name).filter(name -> !name.isEmpty());
    }
}
