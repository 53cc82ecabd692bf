package io.hostplane.api.v1beta1.configuration;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.Rule;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("Settings of the built-in OAuth server.")
@Rule(
        value = "duration(self.?tokenConfig.accessTokenInactivityTimeout.orValue('5m')) >= duration('5m')",
        message = "tokenConfig.accessTokenInactivityTimeout must be 5m or more")
public record OAuthConfig(
        @Doc("Where users can sign in.") @Nullable List<IdentityProvider> identityProviders,
        @Nullable Templates templates,
        @Nullable Tokens tokenConfig) {

    @Model("Pages of your own.")
    public record Templates(
            @Doc("A Secret with the entry 'login.html'.") @Nullable
            ConfigReference login,

            @Doc("A Secret with the entry 'providers.html'.") @Nullable
            ConfigReference providerSelection,

            @Doc("A Secret with the entry 'errors.html'.") @Nullable
            ConfigReference error) {}

    @Model("How long access tokens last.")
    public record Tokens(
            @Doc("Their lifetime.") @Nullable Integer accessTokenMaxAgeSeconds,

            @Doc("How long they may go unused, such as 10m.") @Nullable
            String accessTokenInactivityTimeout,

            @Doc("Has no effect.") @Nullable Integer accessTokenInactivityTimeoutSeconds) {}
}
