package io.hostplane.controlplane.configuration;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.configuration.ApiServerConfig;
import io.hostplane.api.v1beta1.configuration.ApiServerConfig.AuditProfile;
import io.hostplane.api.v1beta1.configuration.ApiServerConfig.AuditRule;
import io.hostplane.api.v1beta1.reference.NameReference;
import io.hostplane.common.spec.KubeconfigValidator;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Pem;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the API server records of each request.
 *
 * @param webhook the kubeconfig of a server that is sent the events too
 */
public record Audit(ConfigFile policy, Optional<ConfigFile> webhook) {
    private static final String SECRET = "kas-audit";
    private static final YAMLMapper YAML = new YAMLMapper();

    /** Empty if the spec asks for no record. */
    static Optional<Audit> of(HostedControlPlaneSpec spec, Provided provided) {
        Optional<ApiServerConfig.Audit> audit = Fields.apiServer(spec).map(ApiServerConfig::audit);
        Optional<ConfigFile> webhook = NameReference.nameOf(spec.auditWebhook())
                .map(name -> webhook(provided.secret("spec.auditWebhook", name)));
        AuditProfile profile = audit.map(ApiServerConfig.Audit::profile).orElse(AuditProfile.DEFAULT);
        List<AuditRule> customRules =
                audit.map(ApiServerConfig.Audit::customRules).orElse(List.of());
        if (webhook.isEmpty() && customRules.isEmpty() && (audit.isEmpty() || profile == AuditProfile.NONE)) {
            return Optional.empty();
        }
        return Optional.of(new Audit(new ConfigFile(SECRET, "policy.json", policy(profile, customRules)), webhook));
    }

    Stream<ConfigFile> files() {
        return Stream.concat(Stream.of(policy), webhook.stream());
    }

    /** The first rule that matches a request decides. */
    private static String policy(AuditProfile profile, List<AuditRule> customRules) {
        ObjectNode policy = JsonNodeFactory.instance
                .objectNode()
                .put("apiVersion", "audit.k8s.io/v1")
                .put("kind", "Policy")
                .put("omitManagedFields", true);
        policy.putArray("omitStages").add("RequestReceived");
        ArrayNode rules = policy.putArray("rules");
        // Probes and discovery are not logged, because they would swamp the log.
        addAll(rule(rules, "None", null), "nonResourceURLs", "/api*", "/version", "/healthz*", "/livez*", "/readyz*");
        for (int i = 0; i < customRules.size(); i++) {
            AuditRule custom = customRules.get(i);
            if (Fields.text(custom.group()).isEmpty() || custom.profile() == null) {
                throw Problem.invalid(
                        "spec.configuration.apiServer.audit.customRules[%d] needs a group and a profile. Give it both."
                                .formatted(i));
            }
            addRules(rules, custom.profile(), custom.group());
        }
        addRules(rules, profile, null);
        return policy.toString();
    }

    private static void addRules(ArrayNode rules, AuditProfile profile, @Nullable String group) {
        switch (profile) {
            case NONE -> rule(rules, "None", group);
            case DEFAULT -> rule(rules, "Metadata", group);
            case WRITE_REQUEST_BODIES -> {
                withholdCredentials(rules, group);
                addAll(
                        rule(rules, "RequestResponse", group),
                        "verbs",
                        "create",
                        "update",
                        "patch",
                        "delete",
                        "deletecollection");
                rule(rules, "Metadata", group);
            }
            case ALL_REQUEST_BODIES -> {
                withholdCredentials(rules, group);
                rule(rules, "RequestResponse", group);
            }
        }
    }

    private static void withholdCredentials(ArrayNode rules, @Nullable String group) {
        ArrayNode resources = rule(rules, "Metadata", group).putArray("resources");
        addAll(resources.addObject().put("group", ""), "resources", "secrets", "serviceaccounts/token");
        addAll(resources.addObject().put("group", "authentication.k8s.io"), "resources", "tokenreviews");
        // A Route may hold a private key.
        addAll(resources.addObject().put("group", "route.openshift.io"), "resources", "routes", "routes/status");
    }

    private static ObjectNode rule(ArrayNode rules, String level, @Nullable String group) {
        ObjectNode rule = rules.addObject().put("level", level);
        if (group != null) {
            addAll(rule, "userGroups", group);
        }
        return rule;
    }

    private static void addAll(ObjectNode object, String field, String... values) {
        Stream.of(values).forEach(object.putArray(field)::add);
    }

    /** The API server does not start with a kubeconfig from which it cannot make a client. */
    private static ConfigFile webhook(Secret secret) {
        String text;
        try {
            text = KubeconfigValidator.requireInline(secret, Names.AUDIT_WEBHOOK_KEY);
        } catch (Problem problem) {
            throw new Problem(problem.reason(), "spec.auditWebhook is refused. " + problem.message());
        }
        JsonNode config = parse(text);
        JsonNode context = named(config, "context", config.path("current-context"));
        JsonNode cluster = named(config, "cluster", context.path("cluster"));
        JsonNode user = named(config, "user", context.path("user"));
        if (Fields.url(cluster.path("server").asText(), "http", "https").isEmpty()) {
            throw unusable(secret, "its current-context leads to no cluster with an http or https server");
        }
        try {
            decoded(cluster, "certificate-authority-data").ifPresent(Pem::readCertificates);
            decoded(user, "client-certificate-data")
                    .ifPresent(chain -> Credential.read(
                            chain, decoded(user, "client-key-data").orElse("")));
        } catch (IllegalArgumentException e) {
            throw unusable(secret, "its certificates and key are not PEM in base64, or do not belong together");
        }
        return new ConfigFile(SECRET, Names.AUDIT_WEBHOOK_KEY, text);
    }

    private static JsonNode parse(String kubeconfig) {
        try {
            return YAML.readTree(kubeconfig);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JsonNode named(JsonNode config, String section, JsonNode name) {
        return config.path(section + "s")
                .valueStream()
                .filter(item -> item.path("name").asText().equals(name.asText()))
                .map(item -> item.path(section))
                .findFirst()
                .orElse(JsonNodeFactory.instance.missingNode());
    }

    private static Optional<String> decoded(JsonNode section, String field) {
        return Fields.text(section.path(field).textValue())
                .map(text -> new String(Base64.getMimeDecoder().decode(text), StandardCharsets.UTF_8));
    }

    private static Problem unusable(Secret secret, String why) {
        return Problem.invalid("spec.auditWebhook cannot use the kubeconfig in %s: %s. Correct it."
                .formatted(Metadata.describe(secret), why));
    }
}
