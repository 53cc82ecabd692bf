package io.hostplane.api.v1beta1.configuration;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.KeepsNull;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Pattern;
import io.hostplane.api.schema.Rule;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("Features beyond the usual ones.")
public record FeatureGateConfig(
        @Doc("A named set of features.")
        @OneOf({"CustomNoUpgrade", "DevPreviewNoUpgrade", "TechPreviewNoUpgrade", "OKD", ""})
        @Rule(
                value = "self == oldSelf || !oldSelf.endsWith('NoUpgrade')",
                message = "a NoUpgrade feature set cannot be left")
        @Rule(value = "self != '' || oldSelf != 'OKD'", message = "OKD cannot go back to the default feature set")
        @Nullable
        String featureSet,

        @KeepsNull @Nullable Gates customNoUpgrade) {

    @Model("The gates of the set CustomNoUpgrade.")
    public record Gates(
            @Doc("Gates to turn on.") @Nullable List<@GateName String> enabled,
            @Doc("Gates to turn off.") @Nullable List<@GateName String> disabled) {}

    /** The name of a feature gate. */
    @Retention(RUNTIME)
    @Target({RECORD_COMPONENT, TYPE_USE})
    @Pattern("^[A-Za-z0-9-]+(\\.[A-Za-z0-9-]+)*\\.?$")
    @interface GateName {}
}
