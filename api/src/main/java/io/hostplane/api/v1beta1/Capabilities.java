package io.hostplane.api.v1beta1;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Immutable;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Rule;
import io.hostplane.api.schema.Size;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("Optional OpenShift components, chosen at creation.")
@Immutable
@Rule(
        value = "!has(self.enabled) || !has(self.disabled) || !self.disabled.exists(it, it in self.enabled)",
        message = "a capability cannot be both enabled and disabled")
public record Capabilities(
        @Doc("Components to add to the usual ones.") @Size(max = 25) @Immutable @Nullable
        List<@Capability String> enabled,

        @Doc("Components to leave out.")
        @Size(max = 25)
        @Immutable
        @Rule(
                value = "'Console' in self || !('Ingress' in self)",
                message = "the console needs Ingress: disable Console too")
        @Nullable
        List<@Capability String> disabled) {

    /** The name of an optional component. */
    @Retention(RUNTIME)
    @Target({RECORD_COMPONENT, TYPE_USE})
    @OneOf({"ImageRegistry", "openshift-samples", "Insights", "baremetal", "Console", "NodeTuning", "Ingress"})
    @interface Capability {}
}
