package io.hostplane.api.v1beta1.reference;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;

@Model("Names one entry of a Secret in the same namespace.")
public record KeyReference(
        @Doc("The name of the Secret.") @Length(max = 255) String name,

        @Doc("The key within the Secret.") @Length(max = 255)
        String key) {}
