package io.hostplane.cli.cluster;

import io.hostplane.client.cluster.PublishingSettings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How a new cluster is reached. */
final class PublishingOptions {
    @Option(
            names = "--publishing",
            paramLabel = "TYPE",
            description = "NodePort, LoadBalancer or Route. Default: what fits the management cluster")
    private PublishingSettings.@Nullable Type publishing;

    @Option(
            names = "--address",
            paramLabel = "HOST",
            description =
                    "Where the API server is reached. Default: the chart's publishing.address, the only node's, or what the load balancer or the router assigns")
    private @Nullable String address;

    @Option(
            names = "--node-port",
            paramLabel = "PORT",
            converter = PortConverter.class,
            description = "The API server's node port. Default: a free one")
    private @Nullable Integer nodePort;

    @Option(
            names = "--konnectivity-port",
            paramLabel = "PORT",
            converter = PortConverter.class,
            description = "The tunnel's node port, or its port at its load balancer. Default: a free one, or 8091")
    private @Nullable Integer tunnelPort;

    @Mixin
    private LoadBalancerOptions loadBalancer = new LoadBalancerOptions();

    @Option(
            names = "--service-annotation",
            paramLabel = "NAME=VALUE",
            description = "For the Services of the API server and the tunnel. Repeat it for more.")
    private Map<String, String> serviceAnnotations = new LinkedHashMap<>();

    @Option(
            names = "--allowed-cidr",
            paramLabel = "CIDR",
            split = ",",
            description = "A range that may reach the API server. Name the workers' too. Default: all")
    private List<String> allowed = new ArrayList<>();

    PublishingSettings settings() {
        return new PublishingSettings(
                publishing, address, nodePort, tunnelPort, loadBalancer.settings(), serviceAnnotations, allowed);
    }
}
