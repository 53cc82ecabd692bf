package io.hostplane.cli.cluster;

import io.hostplane.client.cluster.LoadBalancerSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The ports and the class of a new cluster's load balancers. */
final class LoadBalancerOptions {
    @Option(
            names = "--port",
            paramLabel = "PORT",
            converter = PortConverter.class,
            description = "The API server's port at its load balancer. Default: 6443")
    private @Nullable Integer port;

    @Option(
            names = "--load-balancer-class",
            paramLabel = "CLASS",
            description = "Which of the management cluster's load balancers to use. Default: its default one")
    private @Nullable String className;

    LoadBalancerSettings settings() {
        return new LoadBalancerSettings(port, className);
    }
}
