package io.hostplane.hostedcluster.flavour.openshift.pool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.hostplane.api.v1beta1.configuration.ClusterConfiguration;
import io.hostplane.hostedcluster.hypershift.go.GoHash;
import io.hostplane.hostedcluster.hypershift.go.GoLayout;
import io.hostplane.hostedcluster.hypershift.go.GoStruct;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The checksums by which OpenShift's ignition server verifies its inputs. It builds no payload while one differs, so each is
 * computed as HyperShift computes it.
 */
final class ConfigChecksums {
    private static final GoLayout LAYOUT = layout();
    private static final ObjectMapper JSON = new ObjectMapper();

    // HyperShift cuts a field out of the JSON and then tidies stray commas away, also those inside of strings.
    private static final Pattern COMMA_BEFORE_END = Pattern.compile("(?<! ) *+, *+}");
    private static final Pattern COMMA_AFTER_START = Pattern.compile("\\{ *+, *+");

    private ConfigChecksums() {}

    /** Returns the checksums by their keys in a token Secret. */
    static Map<String, String> of(@Nullable ClusterConfiguration configuration, BootSources sources) {
        // The server reads our copy, which has no byte order mark.
        String pullSecret = sources.pullSecret().replaceFirst("^\\uFEFF", "");
        return Map.of(
                "pull-secret-hash", GoHash.ofBytes(pullSecret.getBytes(UTF_8)),
                "additional-trust-bundle-hash", GoHash.ofText(sources.trustBundle()),
                "hc-configuration-hash", ofConfiguration(configuration),
                "cloud-config-hash", ofEntries(sources.cloudConfig()));
    }

    static String ofConfiguration(@Nullable ClusterConfiguration configuration) {
        String json = GoStruct.text(printed("*Configuration", configuration));
        return GoHash.ofText(COMMA_AFTER_START
                .matcher(COMMA_BEFORE_END.matcher(json).replaceAll("}"))
                .replaceAll("{"));
    }

    /** A part of {@code spec.configuration} as Go prints it, by its type in the layout. */
    static JsonNode printed(String type, @Nullable Object part) {
        return LAYOUT.print(type, JSON.valueToTree(part));
    }

    private static String ofEntries(Map<String, String> entries) {
        StringBuilder joined = new StringBuilder();
        new TreeMap<>(entries)
                .forEach((key, value) ->
                        joined.append(key).append('\0').append(value).append('\0'));
        return entries.isEmpty() ? "" : GoHash.ofText(joined.toString());
    }

    private static GoLayout layout() {
        try (InputStream file = ConfigChecksums.class.getResourceAsStream("configuration-layout.yaml")) {
            return new GoLayout(new YAMLMapper().readTree(requireNonNull(file)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
