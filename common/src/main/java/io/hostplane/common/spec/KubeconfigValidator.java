package io.hostplane.common.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.common.status.Problem;
import io.hostplane.text.BoundedTrees;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Checks kubeconfigs that come from Secrets. A kubeconfig can make its reader run a command or send a file away, so
 * only one that holds everything inline is let through.
 *
 * <p>The reader is another parser, often Go's. So whatever two parsers may read differently is refused too: unknown
 * fields, merge keys, aliases of sections, repeated keys and further documents.
 */
public final class KubeconfigValidator {
    private static final YAMLMapper YAML = BoundedTrees.yaml()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private static final Set<String> TOP_FIELDS = Set.of(
            "apiVersion", "kind", "preferences", "clusters", "users", "contexts", "current-context", "extensions");
    private static final Set<String> CLUSTER_FIELDS = Set.of(
            "server",
            "tls-server-name",
            "insecure-skip-tls-verify",
            "certificate-authority-data",
            "proxy-url",
            "disable-compression",
            "extensions");
    private static final Set<String> USER_FIELDS = Set.of(
            "client-certificate-data",
            "client-key-data",
            "token",
            "username",
            "password",
            "as",
            "as-uid",
            "as-groups",
            "as-user-extra",
            "extensions");

    /** The fields that reach outside the kubeconfig, each with what to use in its place. */
    private static final Map<String, String> INLINE_FORMS = Map.of(
            "exec", "token or client-certificate-data",
            "auth-provider", "token or client-certificate-data",
            "tokenFile", "token",
            "client-certificate", "client-certificate-data",
            "client-key", "client-key-data",
            "certificate-authority", "certificate-authority-data");

    /**
     * A message quotes only such field names. Anything else may be a credential that a missing space has made part of
     * a key.
     */
    private static final Pattern QUOTABLE_FIELD = Pattern.compile("[A-Za-z<-]{1,30}");

    private final String source;

    private KubeconfigValidator(String source) {
        this.source = source;
    }

    /**
     * The entry's text. Call this before the kubeconfig is loaded, or handed to a program.
     *
     * @throws Problem if the entry is missing, is no kubeconfig, or names a command, a plugin or a file
     */
    public static String requireInline(Secret secret, String entry) {
        String text = new String(UserKeys.entry(secret, entry), UTF_8);
        new KubeconfigValidator("The kubeconfig in the entry '%s' of %s".formatted(entry, Metadata.describe(secret)))
                .check(text);
        return text;
    }

    private void check(String text) {
        JsonNode config;
        try {
            config = YAML.readTree(text);
        } catch (JsonProcessingException e) {
            // The parser's message would quote the text, and so credentials.
            throw refusal("is not one YAML document with each key given once. Correct it.");
        }
        checkFields(config, "its top level", TOP_FIELDS);
        checkList(config, "cluster", CLUSTER_FIELDS);
        checkList(config, "user", USER_FIELDS);
    }

    private void checkList(JsonNode config, String section, Set<String> allowed) {
        JsonNode list = config.path(section + "s");
        if (!list.isArray() && !isUnset(list)) {
            throw refusal("has no list at %ss. Write one, without YAML aliases.".formatted(section));
        }
        for (int i = 0; i < list.size(); i++) {
            String path = "%ss[%d]".formatted(section, i);
            checkFields(list.get(i), path, Set.of("name", section));
            JsonNode fields = list.get(i).path(section);
            if (!isUnset(fields)) {
                checkFields(fields, path + "." + section, allowed);
            }
        }
    }

    private void checkFields(JsonNode mapping, String path, Set<String> allowed) {
        if (!mapping.isObject()) {
            throw refusal("has no mapping at %s. Write one, without YAML aliases.".formatted(path));
        }
        for (Map.Entry<String, JsonNode> field : mapping.properties()) {
            String name = field.getKey();
            String inlineForm = INLINE_FORMS.get(name);
            if (inlineForm == null && !allowed.contains(name)) {
                throw refusal("has an unknown field%s at %s. Remove it."
                        .formatted(QUOTABLE_FIELD.matcher(name).matches() ? " '" + name + "'" : "", path));
            }
            if (inlineForm != null && !isUnset(field.getValue())) {
                throw refusal("has '%s' at %s, but may name no command, plugin or file. Use %s."
                        .formatted(name, path, inlineForm));
            }
        }
    }

    private static boolean isUnset(JsonNode value) {
        return value.isMissingNode() || value.isNull() || "".equals(value.textValue());
    }

    private Problem refusal(String complaint) {
        return Problem.invalid(source + " " + complaint);
    }
}
