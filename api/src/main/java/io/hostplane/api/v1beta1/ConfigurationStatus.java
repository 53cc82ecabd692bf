package io.hostplane.api.v1beta1;

import static io.hostplane.api.schema.Syntax.DNS_LABEL;
import static io.hostplane.api.schema.Syntax.DNS_SUBDOMAIN;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.Pattern;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Unique;
import io.hostplane.api.v1beta1.configuration.ConfigReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("What the guest reports of its configuration.")
public record ConfigurationStatus(@Nullable Authentication authentication) {

    @Model("The state of signing in.")
    public record Authentication(
            @Doc("The ConfigMap that describes the built-in OAuth server.") @Nullable
            ConfigReference integratedOAuthMetadata,

            @Doc("The components that can use an OIDC provider.")
            @Size(max = 20)
            @Unique(by = {"componentNamespace", "componentName"})
            @Nullable
            List<Component> oidcClients) {}

    @Model("A component that signs users in.")
    public record Component(
            @Doc("Its namespace.") @Length(min = 1, max = 63)
            String componentNamespace,

            @Doc("Its name.") @Length(min = 1, max = 256) String componentName,

            @Doc("The clients that it uses.") @Unique(by = {"issuerURL", "clientID"}) @Nullable
            List<Client> currentOIDCClients,

            @Doc("The service accounts that may read the client's Secret.") @Size(max = 5) @Unique @Nullable
            List<
                            @Length(min = 1, max = 512)
                            @Pattern("^system:serviceaccount:" + DNS_LABEL + ":" + DNS_SUBDOMAIN + "$") String>
                    consumingUsers,

            @Doc("Its state, aspect by aspect.") @Unique(by = "type") @Nullable
            List<Condition> conditions) {}

    @Model("A client in use.")
    public record Client(
            @Doc("The provider.") @Length(min = 1) String oidcProviderName,
            @Doc("Its issuer.") @Pattern("^https://\\S") String issuerURL,
            @Doc("The client's ID.") @Length(min = 1) String clientID) {}
}
