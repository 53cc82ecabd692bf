package io.hostplane.api.v1beta1.configuration;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.KeepsNull;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("The TLS versions and ciphers that servers accept.")
public record TlsProfile(
        @Doc("The profile; Intermediate when unset.") @Nullable
        Type type,

        @KeepsNull @Nullable Preset old,
        @KeepsNull @Nullable Preset intermediate,
        @KeepsNull @Nullable Preset modern,
        @KeepsNull @Nullable Custom custom) {

    /** Mozilla's profiles, or one's own. */
    public enum Type {
        @JsonProperty("Old")
        OLD,
        @JsonProperty("Intermediate")
        INTERMEDIATE,
        @JsonProperty("Modern")
        MODERN,
        @JsonProperty("Custom")
        CUSTOM
    }

    @Model("A fixed profile, which has no settings.")
    public record Preset() {}

    @Model("A profile of your own.")
    public record Custom(
            @Doc("The ciphers, by their OpenSSL names.") @Nullable
            List<String> ciphers,

            @Doc("The oldest version.")
            @OneOf({"VersionTLS10", "VersionTLS11", "VersionTLS12", "VersionTLS13"})
            @Nullable
            String minTLSVersion) {}
}
