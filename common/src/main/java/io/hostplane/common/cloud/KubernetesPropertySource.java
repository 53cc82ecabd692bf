package io.hostplane.common.cloud;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.common.Checks;
import io.hostplane.common.settings.WrongSetting;
import io.hostplane.common.status.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.cloud.bootstrap.config.PropertySourceLocator;
import org.springframework.cloud.kubernetes.commons.KubernetesNamespaceProvider;
import org.springframework.cloud.kubernetes.commons.config.ConfigMapConfigProperties;
import org.springframework.cloud.kubernetes.commons.config.ReadType;
import org.springframework.cloud.kubernetes.commons.config.RetryProperties;
import org.springframework.cloud.kubernetes.commons.config.SecretsConfigProperties;
import org.springframework.cloud.kubernetes.fabric8.config.Fabric8BootstrapConfiguration;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;

/**
 * The properties that the named ConfigMap and Secret held when they were read. Each object is fetched by its name, so
 * the service needs no right to list.
 */
final class KubernetesPropertySource extends MapPropertySource {
    static final String NAME = "hostplane-kubernetes";

    private final ConfigProperties config;
    private final String namespace;

    private KubernetesPropertySource(ConfigProperties config, String namespace, Map<String, Object> properties) {
        super(NAME, properties);
        this.config = config;
        this.namespace = namespace;
    }

    /** Throws {@link WrongSetting} if an object is missing or cannot be read. */
    static KubernetesPropertySource read(
            ConfigProperties config, String namespace, KubernetesClient client, Environment environment) {
        Fabric8BootstrapConfiguration locators = new Fabric8BootstrapConfiguration();
        KubernetesNamespaceProvider namespaces = new KubernetesNamespaceProvider(namespace);
        Map<String, Object> properties = new HashMap<>();
        if (!config.configMap().isEmpty()) {
            properties.putAll(locate(
                    "ConfigMap " + namespace + "/" + config.configMap(),
                    locators.configMapPropertySourceLocator(
                            configMap(config.configMap(), namespace), client, namespaces),
                    environment));
        }
        if (!config.secret().isEmpty()) {
            properties.putAll(locate(
                    "Secret " + namespace + "/" + config.secret(),
                    locators.secretsPropertySourceLocator(secret(config.secret(), namespace), client, namespaces),
                    environment));
        }
        return new KubernetesPropertySource(config, namespace, properties);
    }

    KubernetesPropertySource readAgain(KubernetesClient client, Environment environment) {
        return read(config, namespace, client, environment);
    }

    private static Map<String, Object> locate(String object, PropertySourceLocator locator, Environment environment) {
        Map<String, Object> properties = new HashMap<>();
        try {
            if (locator.locate(environment) instanceof EnumerablePropertySource<?> found) {
                for (String name : found.getPropertyNames()) {
                    properties.put(name, String.valueOf(found.getProperty(name)));
                }
            }
        } catch (RuntimeException e) {
            // A parser's message could quote a credential, so neither it nor its exception is passed on.
            throw new WrongSetting(
                    e.getCause() instanceof KubernetesClientException failure
                            ? "The %s cannot be read: %s".formatted(object, Problem.explain(failure))
                            : "The %s holds a file that cannot be parsed.".formatted(object));
        }
        // Without its Secret, a service would silently fall back on other credentials, such as its node's role.
        Checks.require(
                !properties.isEmpty(),
                "The %s does not exist, or holds no property. Create it, or remove its name from hostplane.config."
                        .formatted(object));
        return properties;
    }

    /** The flags ask for no prefix, for no further object for each profile, and for an exception on a failure. */
    private static ConfigMapConfigProperties configMap(String name, String namespace) {
        return new ConfigMapConfigProperties(
                true,
                List.of(),
                Map.of(),
                name,
                namespace,
                false,
                false,
                true,
                RetryProperties.DEFAULT,
                ReadType.SINGLE);
    }

    private static SecretsConfigProperties secret(String name, String namespace) {
        return new SecretsConfigProperties(
                true,
                List.of(),
                Map.of(),
                name,
                namespace,
                false,
                false,
                true,
                RetryProperties.DEFAULT,
                ReadType.SINGLE);
    }
}
