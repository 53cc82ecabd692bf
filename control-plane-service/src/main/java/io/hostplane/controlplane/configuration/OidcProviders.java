package io.hostplane.controlplane.configuration;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.configuration.AuthenticationConfig;
import io.hostplane.api.v1beta1.configuration.ClusterConfiguration;
import io.hostplane.api.v1beta1.configuration.ConfigReference;
import io.hostplane.api.v1beta1.configuration.OidcProvider;
import io.hostplane.api.value.KubernetesMinor.Feature;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.status.Problem;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the spec's OIDC providers as the API server's {@code AuthenticationConfiguration}. */
final class OidcProviders {
    private static final String FIELD = "configuration.authentication.oidcProviders";

    private OidcProviders() {}

    static Optional<ConfigFile> file(HostedControlPlaneSpec spec, KubernetesVersion version, Provided provided) {
        if (providers(spec).isEmpty()) {
            return Optional.empty();
        }
        if (!Feature.AUTHENTICATION_CONFIG.isIn(version)) {
            throw Problem.unsupported("spec.%s needs Kubernetes %s or later. Choose such a release."
                    .formatted(FIELD, Feature.AUTHENTICATION_CONFIG.since()));
        }
        ObjectNode config = JsonNodeFactory.instance
                .objectNode()
                .put(
                        "apiVersion",
                        "apiserver.config.k8s.io/"
                                + (Feature.AUTHENTICATION_CONFIG_V1.isIn(version) ? "v1" : "v1beta1"))
                .put("kind", "AuthenticationConfiguration");
        config.putArray("jwt").addAll(Fields.each("spec." + FIELD, providers(spec), (path, provider) -> {
            ObjectNode jwt = config.objectNode();
            issuer(jwt.putObject("issuer"), path + ".issuer", provider.issuer(), spec.issuerURL(), provided);
            mappings(jwt.putObject("claimMappings"), path + ".claimMappings", provider);
            jwt.putArray("claimValidationRules")
                    .addAll(Fields.each(
                            path + ".claimValidationRules", provider.claimValidationRules(), OidcProviders::claimRule));
            ArrayNode userRules = jwt.putArray("userValidationRules");
            Fields.list(provider.userValidationRules())
                    .forEach(rule -> userRules
                            .addObject()
                            .put("expression", rule.expression())
                            .put("message", rule.message()));
            return jwt;
        }));
        return Optional.of(new ConfigFile("kas-authentication", "config.json", config.toString()));
    }

    static Stream<String> configMapNames(HostedControlPlaneSpec spec) {
        return providers(spec).stream()
                .flatMap(provider -> ConfigReference.nameOf(provider.issuer().issuerCertificateAuthority()).stream());
    }

    static Stream<String> appliedFields(HostedControlPlaneSpec spec) {
        return providers(spec).isEmpty() ? Stream.empty() : Stream.of(FIELD, "configuration.authentication.type");
    }

    /** {@code oidcClients} is ignored, because it configures OpenShift's console and command line. */
    static Stream<String> ignoredFields(HostedControlPlaneSpec spec) {
        return Fields.each(
                        FIELD,
                        providers(spec),
                        (path, provider) -> Fields.list(provider.oidcClients()).isEmpty()
                                ? Optional.<String>empty()
                                : Optional.of(path + ".oidcClients"))
                .stream()
                .flatMap(Optional::stream);
    }

    private static List<OidcProvider> providers(HostedControlPlaneSpec spec) {
        return Optional.ofNullable(spec.configuration())
                .map(ClusterConfiguration::authentication)
                .filter(authentication -> "OIDC".equals(authentication.type()))
                .map(AuthenticationConfig::oidcProviders)
                .orElse(List.of());
    }

    private static void issuer(
            ObjectNode out, String path, OidcProvider.Issuer issuer, String ownIssuer, Provided provided) {
        out.put("url", url(path + ".issuerURL", issuer.issuerURL()));
        if (issuer.issuerURL().equals(ownIssuer)) {
            throw Problem.invalid(
                    path + ".issuerURL is spec.issuerURL, which issues the service accounts' tokens. Name another.");
        }
        Fields.text(issuer.discoveryURL())
                .ifPresent(text -> out.put("discoveryURL", url(path + ".discoveryURL", text)));
        issuer.audiences().stream().distinct().forEach(out.putArray("audiences")::add);
        out.put("audienceMatchPolicy", "MatchAny");
        ConfigReference.nameOf(issuer.issuerCertificateAuthority())
                .ifPresent(name -> out.put(
                        "certificateAuthority", provided.authorities(path + ".issuerCertificateAuthority", name)));
    }

    private static String url(String path, String text) {
        boolean valid = Fields.url(text, "https")
                .filter(url ->
                        url.getRawUserInfo() == null && url.getRawQuery() == null && url.getRawFragment() == null)
                .isPresent();
        if (!valid) {
            throw Problem.invalid(path
                    + " is no https URL, or has a user, a query or a fragment. Write it like https://id.example/path.");
        }
        return text;
    }

    private static void mappings(ObjectNode out, String path, OidcProvider provider) {
        var mappings = provider.claimMappings();
        var username = mappings.username();
        out.set(
                "username",
                mapping(path + ".username", username.claim(), username.expression())
                        .orElseThrow(() ->
                                Problem.invalid(path + ".username has no claim and no expression. Give it one.")));
        if (out.get("username").has("claim")) {
            out.withObjectProperty("username").put("prefix", usernamePrefix(path + ".username", provider));
        }
        Optional.ofNullable(mappings.groups())
                .ifPresent(groups -> mapping(path + ".groups", groups.claim(), groups.expression())
                        .ifPresent(mapping -> out.set(
                                "groups",
                                mapping.has("claim")
                                        ? mapping.put(
                                                "prefix",
                                                Fields.text(groups.prefix()).orElse(""))
                                        : mapping)));
        out.set(
                "uid",
                Optional.ofNullable(mappings.uid())
                        .flatMap(uid -> mapping(path + ".uid", uid.claim(), uid.expression()))
                        .orElse(out.objectNode().put("claim", "sub")));
        ArrayNode extras = out.putArray("extra");
        Fields.list(mappings.extra())
                .forEach(extra ->
                        extras.addObject().put("key", extra.key()).put("valueExpression", extra.valueExpression()));
    }

    private static Optional<ObjectNode> mapping(String path, @Nullable String claim, @Nullable String expression) {
        if (Fields.text(claim).isPresent() && Fields.text(expression).isPresent()) {
            throw Problem.invalid(path + " has both a claim and an expression. Remove one.");
        }
        ObjectNode mapping = JsonNodeFactory.instance.objectNode();
        return Fields.text(claim)
                .map(text -> mapping.put("claim", text))
                .or(() -> Fields.text(expression).map(text -> mapping.put("expression", text)));
    }

    /** By default no issuer can name a user of another, or of the system. An email address is its own proof. */
    private static String usernamePrefix(String path, OidcProvider provider) {
        var username = provider.claimMappings().username();
        if ("Prefix".equals(username.prefixPolicy())) {
            return Optional.ofNullable(username.prefix())
                    .map(prefix -> prefix.prefixString())
                    .orElseThrow(
                            () -> Problem.invalid(path + ".prefix is missing, and prefixPolicy is Prefix. Add it."));
        }
        return "NoPrefix".equals(username.prefixPolicy()) || "email".equals(username.claim())
                ? ""
                : provider.issuer().issuerURL() + "#";
    }

    private static ObjectNode claimRule(String path, OidcProvider.ClaimRule rule) {
        ObjectNode out = JsonNodeFactory.instance.objectNode();
        if (rule.cel() != null && rule.requiredClaim() == null) {
            return out.put("expression", rule.cel().expression())
                    .put("message", rule.cel().message());
        }
        if (rule.requiredClaim() != null && rule.cel() == null) {
            return out.put("claim", rule.requiredClaim().claim())
                    .put("requiredValue", rule.requiredClaim().requiredValue());
        }
        throw Problem.invalid(path + " needs either requiredClaim or cel. Give it the one that its type names.");
    }
}
