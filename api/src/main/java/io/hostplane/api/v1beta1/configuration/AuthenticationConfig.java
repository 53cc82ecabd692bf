package io.hostplane.api.v1beta1.configuration;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Unique;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("How users sign in.")
public record AuthenticationConfig(
        @Doc("Who authenticates users.") @OneOf({"", "None", "IntegratedOAuth", "OIDC"}) @Nullable
        String type,

        @Doc("The providers of type OIDC.") @Size(max = 1) @Unique(by = "name") @Nullable
        List<OidcProvider> oidcProviders,

        @Doc("A ConfigMap whose entry 'oauthMetadata' describes an external OAuth server.") @Nullable
        ConfigReference oauthMetadata,

        @Doc("OpenShift's own setting for the token issuer. See spec.issuerURL.") @Nullable
        String serviceAccountIssuer,

        @Nullable Webhook webhookTokenAuthenticator,
        @Doc("Has no effect.") @Nullable List<LegacyWebhook> webhookTokenAuthenticators) {

    @Model("A service that reviews bearer tokens.")
    public record Webhook(
            @Doc("A Secret whose entry 'kubeConfig' leads to it.")
            ConfigReference kubeConfig) {}

    @Model("The former shape of a token webhook.")
    public record LegacyWebhook(@Nullable ConfigReference kubeConfig) {}
}
