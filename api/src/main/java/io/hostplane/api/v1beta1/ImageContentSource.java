package io.hostplane.api.v1beta1;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Unique;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("The mirrors of one image repository.")
public record ImageContentSource(
        @Doc("The repository.") @Length(max = 255) String source,

        @Doc("Its mirrors, in order of preference.") @Size(max = 255) @Unique @Nullable
        List<@Length(max = 255) String> mirrors) {}
