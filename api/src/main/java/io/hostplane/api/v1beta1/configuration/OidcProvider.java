package io.hostplane.api.v1beta1.configuration;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.HttpsUrl;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Rule;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Unique;
import io.hostplane.api.schema.Variant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("An OpenID Connect provider whose tokens the API server accepts.")
public record OidcProvider(
        @Doc("Tells it from others.") @Length(min = 1) String name,
        Issuer issuer,
        ClaimMappings claimMappings,
        @Doc("Demands on a token's claims.") @Nullable List<ClaimRule> claimValidationRules,

        @Doc("Demands on the user that results.") @Size(min = 1, max = 64) @Unique(by = "expression") @Nullable
        List<Check> userValidationRules,

        @Doc("How OpenShift's components sign users in there.")
        @Size(max = 20)
        @Unique(by = {"componentNamespace", "componentName"})
        @Nullable
        List<Client> oidcClients) {

    @Model("Who issues the tokens.")
    @Rule(
            value = "!has(self.discoveryURL) || self.discoveryURL.find('^.+[^/]') != self.issuerURL.find('^.+[^/]')",
            message = "discoveryURL must differ from issuerURL")
    public record Issuer(
            @Doc("The value of the claim 'iss'.")
            @Length(min = 1, max = 512)
            @HttpsUrl
            @Rule(
                    value = "isURL(self) && size(url(self).getQuery()) == 0 && !self.matches('@|#.+$')",
                    message = "cannot have a user, a query or a fragment")
            String issuerURL,

            @Doc("The discovery document, if it is not below issuerURL.")
            @Length(min = 1, max = 2048)
            @HttpsUrl
            @Rule(
                    value = "isURL(self) && size(url(self).getQuery()) == 0 && !self.matches('#|^https://.+:.+@.+/')",
                    message = "cannot have a password, a query or a fragment")
            @Nullable
            String discoveryURL,

            @Doc("A token must be meant for one of these.") @Size(min = 1, max = 10) @Unique
            List<@Length(min = 1) String> audiences,

            @Doc("A ConfigMap whose entry 'ca-bundle.crt' verifies the issuer.") @Nullable
            ConfigReference issuerCertificateAuthority) {}

    @Model("A demand on a token's claims.")
    public record ClaimRule(
            @Doc("The kind of demand.") @OneOf({"RequiredClaim", "CEL"})
            String type,

            @Variant("RequiredClaim") @Nullable RequiredClaim requiredClaim,
            @Variant("CEL") @Nullable Check cel) {}

    @Model("A claim with a fixed value.")
    public record RequiredClaim(
            @Doc("The claim.") @Length(min = 1) String claim,
            @Doc("Its value.") @Length(min = 1) String requiredValue) {}

    @Model("A demand in CEL.")
    public record Check(
            @Doc("What must be true.") @Length(min = 1, max = 1024)
            String expression,

            @Doc("What is logged when it is not.") @Length(min = 1, max = 256)
            String message) {}

    @Model("The OAuth client of one component.")
    public record Client(
            @Doc("The component's namespace.") @Length(min = 1, max = 63)
            String componentNamespace,

            @Doc("Its name.") @Length(min = 1, max = 256) String componentName,
            @Doc("The client's ID.") @Length(min = 1) String clientID,

            @Doc("A Secret with the entry 'clientSecret'.") @Nullable
            ConfigReference clientSecret,

            @Doc("More scopes to ask for.") @Unique @Nullable
            List<String> extraScopes) {}
}
