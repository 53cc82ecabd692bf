package io.hostplane.api.v1beta1.configuration;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Model("A place where users sign in.")
public record IdentityProvider(
        @Doc("Its name on the login page, and in identities.") @Nullable
        String name,

        @Doc("How an identity finds its user: claim, lookup or add.") @Nullable
        String mappingMethod,

        @Doc("Which of the blocks counts, such as HTPasswd or OpenID.") @Nullable
        String type,

        @Nullable BasicAuth basicAuth,
        @Nullable GitHub github,
        @Nullable GitLab gitlab,
        @Nullable Google google,
        @Nullable Htpasswd htpasswd,
        @Nullable Keystone keystone,
        @Nullable Ldap ldap,
        @Nullable OpenId openID,
        @Nullable RequestHeader requestHeader) {

    @Model("A server that checks passwords sent with HTTP basic authentication.")
    public record BasicAuth(
            @Doc("Its URL.") @Nullable String url,

            @Doc("A ConfigMap whose entry 'ca.crt' verifies the server.") @Nullable
            ConfigReference ca,

            @Doc("A Secret whose entry 'tls.crt' is shown to it.") @Nullable
            ConfigReference tlsClientCert,

            @Doc("A Secret whose entry 'tls.key' goes with that.") @Nullable
            ConfigReference tlsClientKey) {}

    @Model("GitHub, or GitHub Enterprise.")
    public record GitHub(
            @Doc("The ID of the OAuth client.") @Nullable String clientID,

            @Doc("A Secret with the entry 'clientSecret'.") @Nullable
            ConfigReference clientSecret,

            @Doc("The host of GitHub Enterprise.") @Nullable String hostname,

            @Doc("A ConfigMap whose entry 'ca.crt' verifies the server.") @Nullable
            ConfigReference ca,

            @Doc("Only their members may sign in.") @Nullable
            List<String> organizations,

            @Doc("Only their members may sign in; each as organization/team.") @Nullable
            List<String> teams) {}

    @Model("A GitLab server.")
    public record GitLab(
            @Doc("Its URL.") @Nullable String url,
            @Doc("The ID of the OAuth client.") @Nullable String clientID,

            @Doc("A Secret with the entry 'clientSecret'.") @Nullable
            ConfigReference clientSecret,

            @Doc("A ConfigMap whose entry 'ca.crt' verifies the server.") @Nullable
            ConfigReference ca) {}

    @Model("Google accounts.")
    public record Google(
            @Doc("The ID of the OAuth client.") @Nullable String clientID,

            @Doc("A Secret with the entry 'clientSecret'.") @Nullable
            ConfigReference clientSecret,

            @Doc("Only its accounts may sign in.") @Nullable String hostedDomain) {}

    @Model("A file of passwords.")
    public record Htpasswd(
            @Doc("A Secret with the entry 'htpasswd'.") @Nullable
            ConfigReference fileData) {}

    @Model("An OpenStack Keystone server.")
    public record Keystone(
            @Doc("Its URL.") @Nullable String url,
            @Doc("The users' domain.") @Nullable String domainName,

            @Doc("A ConfigMap whose entry 'ca.crt' verifies the server.") @Nullable
            ConfigReference ca,

            @Doc("A Secret whose entry 'tls.crt' is shown to it.") @Nullable
            ConfigReference tlsClientCert,

            @Doc("A Secret whose entry 'tls.key' goes with that.") @Nullable
            ConfigReference tlsClientKey) {}

    @Model("An LDAP directory.")
    public record Ldap(
            @Doc("The search for users, as an RFC 2255 URL.") @Nullable
            String url,

            @Doc("Whom to search as.") @Nullable String bindDN,

            @Doc("A Secret with the entry 'bindPassword'.") @Nullable
            ConfigReference bindPassword,

            @Doc("Whether to connect without TLS.") @Nullable
            Boolean insecure,

            @Doc("A ConfigMap whose entry 'ca.crt' verifies the server.") @Nullable
            ConfigReference ca,

            @Nullable LdapAttributes attributes) {}

    @Model("The attributes that describe a user. The first with a value counts.")
    public record LdapAttributes(
            @Doc("For the identity.") @Nullable List<String> id,
            @Doc("For the user name.") @Nullable List<String> preferredUsername,
            @Doc("For the full name.") @Nullable List<String> name,
            @Doc("For the e-mail address.") @Nullable List<String> email) {}

    @Model("An OpenID Connect provider.")
    public record OpenId(
            @Doc("Its issuer URL.") @Nullable String issuer,
            @Doc("The ID of the OAuth client.") @Nullable String clientID,

            @Doc("A Secret with the entry 'clientSecret'.") @Nullable
            ConfigReference clientSecret,

            @Doc("A ConfigMap whose entry 'ca.crt' verifies the server.") @Nullable
            ConfigReference ca,

            @Doc("More scopes to ask for.") @Nullable List<String> extraScopes,

            @Doc("More parameters of the authorization request.") @Nullable
            Map<String, String> extraAuthorizeParameters,

            @Nullable OpenIdClaims claims) {}

    @Model("The claims that describe a user.")
    public record OpenIdClaims(
            @Doc("For the user name.") @Nullable List<String> preferredUsername,
            @Doc("For the full name.") @Nullable List<String> name,
            @Doc("For the e-mail address.") @Nullable List<String> email,
            @Doc("For the groups.") @Nullable List<@Length(min = 1) String> groups) {}

    @Model("A proxy that names the user in headers.")
    public record RequestHeader(
            @Doc("Where browsers are sent to sign in.") @Nullable
            String loginURL,

            @Doc("Where other clients are sent.") @Nullable String challengeURL,

            @Doc("A ConfigMap whose entry 'ca.crt' verifies the proxy's client certificate.") @Nullable
            ConfigReference ca,

            @Doc("The names that this certificate may have.") @Nullable
            List<String> clientCommonNames,

            @Doc("The headers with the identity.") @Nullable List<String> headers,

            @Doc("The headers with the user name.") @Nullable
            List<String> preferredUsernameHeaders,

            @Doc("The headers with the full name.") @Nullable
            List<String> nameHeaders,

            @Doc("The headers with the e-mail address.") @Nullable
            List<String> emailHeaders) {}
}
