package io.hostplane.cli.cluster;

import io.hostplane.client.cluster.PublishingSettings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how a new cluster is published. */
final class PublishingOptions {
    @Option(
            names = "--publishing",
            paramLabel = "TYPE",
            description =
                    "Publish the control plane by NodePort, LoadBalancer or Route. Default: the type that fits the management cluster")
    private PublishingSettings.@Nullable Type publishing;

    @Option(
            names = "--address",
            paramLabel = "HOST",
            description =
                    "Clients reach the API server at this DNS name or IP address. Default: the chart's value publishing.address, the address of the only node, or the address that the load balancer or the router assigns")
    private @Nullable String address;

    @Option(
            names = "--node-port",
            paramLabel = "PORT",
            converter = PortConverter.class,
            description = "Publish the API server on this node port. Default: a free port")
    private @Nullable Integer nodePort;

    @Option(
            names = "--konnectivity-port",
            paramLabel = "PORT",
            converter = PortConverter.class,
            description =
                    "Publish the konnectivity tunnel on this node port, or on this port of its load balancer. Default: a free node port, or 8091 at a load balancer")
    private @Nullable Integer tunnelPort;

    @Mixin
    private LoadBalancerOptions loadBalancer = new LoadBalancerOptions();

    @Option(
            names = "--service-annotation",
            paramLabel = "NAME=VALUE",
            description =
                    "Add this annotation to the Services of the API server and of the konnectivity tunnel. Repeat the option for more annotations.")
    private Map<String, String> serviceAnnotations = new LinkedHashMap<>();

    @Option(
            names = "--allowed-cidr",
            paramLabel = "CIDR",
            split = ",",
            description =
                    "Allow only these address ranges to reach the API server. Include the workers' range. Default: all addresses")
    private List<String> allowed = new ArrayList<>();

    PublishingSettings settings() {
        return new PublishingSettings(
                publishing, address, nodePort, tunnelPort, loadBalancer.settings(), serviceAnnotations, allowed);
    }
}
