package io.hostplane.common.cloud;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.Checks;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.Shard;
import io.hostplane.common.client.KubernetesProperties;
import io.hostplane.common.client.ManagementClients;
import io.hostplane.common.election.LeaderElectionProperties;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.bootstrap.ConfigurableBootstrapContext;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.StandardEnvironment;

/**
 * Adds the named ConfigMap and Secret to the properties, below environment variables and above files.
 *
 * <p>This class takes the place of {@code spring.config.import=kubernetes:}. That import would put its own client into
 * the application, which neither retries nor stops writing when the Lease is lost.
 */
final class KubernetesPropertyLoader implements EnvironmentPostProcessor {
    private final ConfigurableBootstrapContext bootstrap;

    KubernetesPropertyLoader(ConfigurableBootstrapContext bootstrap) {
        this.bootstrap = bootstrap;
    }

    @Override
    public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication application) {
        Checks.require(
                !bootstrap.isRegistered(KubernetesClient.class),
                "Remove kubernetes: from spring.config.import. Set hostplane.config.config-map or hostplane.config.secret instead.");
        Binder binder = Binder.get(environment);
        ConfigProperties config = binder.bindOrCreate(ConfigProperties.PREFIX, ConfigProperties.class);
        if (!config.namesAnObject()) {
            return;
        }
        try (ManagementClients clients = new ManagementClients(
                binder.bindOrCreate("hostplane.kubernetes", KubernetesProperties.class),
                ServiceIdentity.of(environment.getProperty("spring.application.name", "")),
                binder.bindOrCreate("hostplane.shard", Shard.class))) {
            KubernetesClient client = clients.readOnly();
            String namespace = binder.bindOrCreate("hostplane.leader-election", LeaderElectionProperties.class)
                    .namespaceOrDefault(client);
            environment
                    .getPropertySources()
                    .addAfter(
                            StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME,
                            KubernetesPropertySource.read(config, namespace, client, environment));
        }
    }
}
