package io.hostplane.api.v1beta1.platform;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("Finds an AWS resource.")
public record AwsResource(
        @Doc("Its ID.") @Length(max = 255) @Nullable String id,

        @Doc("A search for it, in place of the ID.") @Size(max = 50) @Nullable
        List<Filter> filters) {

    @Model("An EC2 filter.")
    public record Filter(
            @Doc("The attribute.") @Length(max = 255) String name,
            @Doc("The values that match.") @Size(max = 50) List<@Length(max = 255) String> values) {}
}
