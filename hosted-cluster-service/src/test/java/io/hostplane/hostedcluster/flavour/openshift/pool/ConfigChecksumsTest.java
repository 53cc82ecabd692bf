package io.hostplane.hostedcluster.flavour.openshift.pool;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.v1beta1.configuration.ClusterConfiguration;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values are what Go computed from HyperShift's types at commit 3ee9615567. */
class ConfigChecksumsTest {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();

    @Test
    void theSourcesAreHashedAsTheServerReadsThem() {
        BootSources sources = new BootSources(
                List.of(),
                List.of(),
                List.of(),
                "\uFEFF{\"auths\":{\"é\":{}}}",
                "bundle\n",
                Map.of("b", "2", "a", "1"));

        assertThat(ConfigChecksums.of(null, sources))
                .isEqualTo(Map.of(
                        "pull-secret-hash",
                        "582f8703",
                        "additional-trust-bundle-hash",
                        "a620a49d",
                        "hc-configuration-hash",
                        "77074ba4",
                        "cloud-config-hash",
                        "020d940d"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
{} | 5465b825
{image: {}, proxy: {httpProxy: '', readinessEndpoints: []}} | 62c0658e
{network: {serviceNetwork: []}, scheduler: {mastersSchedulable: false}} | eaa844ce
{apiServer: {additionalCORSAllowedOrigins: ['a{2, }', '{ , b', '<é&>', "\\x1f\\b\\u2028"]}} | c148444c
{oauth: {tokenConfig: {accessTokenInactivityTimeout: 300s, accessTokenMaxAgeSeconds: 0}}} | 4e864b54
{oauth: {tokenConfig: {accessTokenInactivityTimeout: 1.5h30.25s}}} | 132de3fd
{oauth: {tokenConfig: {accessTokenInactivityTimeout: 1500us}}} | 4a2cefc1
{oauth: {tokenConfig: {accessTokenInactivityTimeout: '0'}}} | d2f6f806
""")
    void aConfigurationIsHashedAsGoPrintsIt(String yaml, String hash) {
        ClusterConfiguration configuration = JSON.unmarshal("---\n" + yaml, ClusterConfiguration.class);

        assertThat(ConfigChecksums.ofConfiguration(configuration)).isEqualTo(hash);
    }

    /** A field that is added to the API changes these, and must be added to the layout. */
    @ParameterizedTest
    @CsvSource({"true, 565feaa7", "false, 4ce4efda"})
    void soIsEveryFieldWhetherSetOrNot(boolean set, String hash) {
        JsonNode everything = requireNonNull(sample(ClusterConfiguration.class, "", set));
        ClusterConfiguration configuration = JSON.convertValue(everything, ClusterConfiguration.class);

        assertThat(ConfigChecksums.ofConfiguration(configuration)).isEqualTo(hash);
    }

    /** Has every record of the type, and if they are to be set, every value. */
    private static @Nullable JsonNode sample(Type type, String field, boolean set) {
        if (type instanceof Class<?> record && record.isRecord()) {
            ObjectNode fields = JsonNodeFactory.instance.objectNode();
            for (RecordComponent component : record.getRecordComponents()) {
                Optional.ofNullable(sample(component.getGenericType(), component.getName(), set))
                        .ifPresent(value -> fields.set(component.getName(), value));
            }
            return fields;
        }
        if (type instanceof ParameterizedType list && list.getRawType() == List.class) {
            return Optional.ofNullable(sample(list.getActualTypeArguments()[0], field, set))
                    .map(JsonNodeFactory.instance.arrayNode()::add)
                    .orElse(null);
        }
        return set ? JSON.convertValue(value(type, field), JsonNode.class) : null;
    }

    private static Object value(Type type, String field) {
        if (!(type instanceof Class<?> plain)) {
            return new TreeMap<>(Map.of("a", "1", "b", "2")).descendingMap();
        }
        if (plain.isEnum()) {
            return plain.getEnumConstants()[0];
        }
        return Map.<Class<?>, Object>of(
                        Integer.class,
                        7,
                        Boolean.class,
                        true,
                        Toleration.class,
                        new Toleration("NoExecute", "key", "Equal", 0L, "value"))
                .getOrDefault(plain, field.endsWith("Timeout") ? "90m" : field);
    }
}
