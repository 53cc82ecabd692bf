package io.hostplane.api.v1beta1.configuration;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("Which of the default operator catalogs are on.")
public record OperatorHubConfig(
        @Doc("Turns off all that sources does not turn on.") @Nullable
        Boolean disableAllDefaultSources,

        @Doc("Settings of single catalogs.") @Nullable List<Source> sources) {

    @Model("A default catalog.")
    public record Source(
            @Doc("Its name.") @Length(min = 1, max = 253) @Nullable
            String name,

            @Doc("Whether it is off.") @Nullable Boolean disabled) {}
}
