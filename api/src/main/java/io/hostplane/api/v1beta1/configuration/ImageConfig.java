package io.hostplane.api.v1beta1.configuration;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.Rule;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Unique;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("Which registries the guest uses and trusts.")
public record ImageConfig(
        @Doc("A ConfigMap with the CAs of registries.") @Nullable
        ConfigReference additionalTrustedCA,

        @Doc("The only registries that users may import from.") @Nullable
        List<ImportSource> allowedRegistriesForImport,

        @Doc("The public names of the built-in registry.") @Nullable
        List<String> externalRegistryHostnames,

        @Nullable Sources registrySources) {
    private static final String LABEL = "[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?";
    private static final String WILDCARD = "\\*(\\." + LABEL + ")+";
    private static final String HOST = LABEL + "(\\." + LABEL + ")*(:\\d+)?";
    private static final String PATH = "(/[a-z0-9]+(([._]|__|-+)[a-z0-9]+)*)*";

    @Model("A registry to import from.")
    public record ImportSource(
            @Doc("Its host, wildcards too, with an optional port.") @Nullable
            String domainName,

            @Doc("Whether it may be reached without TLS.") @Nullable
            Boolean insecure) {}

    @Model("Where workers may pull from.")
    @Rule(
            value = "!has(self.allowedRegistries) || !has(self.blockedRegistries)",
            message = "set allowedRegistries or blockedRegistries, not both")
    public record Sources(
            @Doc("The only ones allowed.") @Size(max = 1024) @Nullable
            List<@Scope String> allowedRegistries,

            @Doc("The ones refused.") @Size(max = 1024) @Nullable
            List<@Scope String> blockedRegistries,

            @Doc("The ones without a valid certificate.") @Size(max = 1024) @Nullable
            List<@Scope String> insecureRegistries,

            @Doc("Where images without a registry are looked for.") @Size(min = 1) @Unique @Nullable
            List<String> containerRuntimeSearchRegistries) {}

    /** A registry, a part of one, or all in a domain. */
    @Retention(RUNTIME)
    @Target({RECORD_COMPONENT, TYPE_USE})
    @Length(min = 1, max = 256)
    @Matches(
            value = "^(" + WILDCARD + "|" + HOST + PATH + ")$",
            message = "must be host[:port][/path] or *.domain, without a tag or digest")
    @interface Scope {}
}
