package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The mirrors of one image repository. */
@Model
public record ImageContentSource(
        @JsonPropertyDescription("The repository.") @Required
        String source,

        @JsonPropertyDescription("Its mirrors, in order of preference.") @Size(max = 255) @Nullable
        List<String> mirrors) {}
