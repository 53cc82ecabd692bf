package io.hostplane.api.v1beta1;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import org.jspecify.annotations.Nullable;

@Model("What was made on the platform.")
public record PlatformStatus(@Nullable Aws aws) {

    @Model("What was made in AWS.")
    public record Aws(
            @Doc("The security group of pools that name none.") @Length(max = 255) @Nullable
            String defaultWorkerSecurityGroupID) {}
}
