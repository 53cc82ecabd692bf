package io.hostplane.cli.cluster;

import io.hostplane.client.cluster.LoadBalancerSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for the port and the class of a new cluster's load balancers. */
final class LoadBalancerOptions {
    @Option(
            names = "--port",
            paramLabel = "PORT",
            converter = PortConverter.class,
            description = "The API server's load balancer listens on this port. Default: 6443")
    private @Nullable Integer port;

    @Option(
            names = "--load-balancer-class",
            paramLabel = "CLASS",
            description =
                    "Use this load balancer class of the management cluster. Default: the management cluster's default load balancer")
    private @Nullable String className;

    LoadBalancerSettings settings() {
        return new LoadBalancerSettings(port, className);
    }
}
