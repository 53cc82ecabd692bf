package io.hostplane.hostedcluster.flavour.openshift.pool;

import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.HostedClusterSpec;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.Networking;
import io.hostplane.api.v1beta1.Platform;
import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.api.v1beta1.platform.AwsPlatform;
import io.hostplane.api.v1beta1.platform.AzurePlatform;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.api.value.Host;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.addon.ingress.RouterConfig;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.support.spec.Specs;
import java.util.List;
import java.util.Optional;

/**
 * How a worker's pods reach the API server: the {@code kubernetes} Service points at an address that each worker holds
 * itself, and forwards from.
 *
 * @param proxy the cluster's proxy as {@code [login@]host:port}, if the traffic must go through it
 */
record ApiServerRoute(Endpoint local, Endpoint remote, Optional<String> proxy, String healthPath) {
    private static final int USUAL_PORT = 6443;
    private static final int ROUTER_PORT = 443;

    /** Throws a {@link Problem} until the control plane has an address. */
    static ApiServerRoute of(PoolInput input) {
        HostedClusterSpec spec = input.cluster().getSpec();
        Endpoint local = local(spec.networking());
        // IBM Cloud's API servers do not serve /version to anonymous callers.
        String health =
                spec.platform().type() == PlatformType.IBM_CLOUD ? "/livez?exclude=etcd&exclude=log" : "/version";
        if (isPrivate(spec.platform())) {
            boolean balanced =
                    Specs.apiServerPublishing(spec.services()).type() == ServicePublishing.Type.LOAD_BALANCER;
            return new ApiServerRoute(
                    local,
                    new Endpoint(
                            "api." + input.cluster().getMetadata().getName() + ".hypershift.local",
                            balanced ? USUAL_PORT : ROUTER_PORT),
                    Optional.empty(),
                    health);
        }
        Endpoint remote = remote(input.controlPlane());
        return new ApiServerRoute(local, remote, new ClusterProxy(spec).toApiServer(List.of(remote, local)), health);
    }

    /** Pods connect by IP and so send no TLS server name. The shared router has a port that routes by the cluster's ID instead. */
    static ApiServerRoute throughSharedRouter(PoolInput input) {
        return new ApiServerRoute(
                local(input.cluster().getSpec().networking()),
                new Endpoint(remote(input.controlPlane()).host(), RouterConfig.BY_ID_PORT),
                Optional.empty(),
                "/version");
    }

    boolean isIpv6() {
        return local.host().contains(":");
    }

    @Override
    public String toString() {
        return "From " + local + " to " + remote;
    }

    private static Endpoint local(Networking networking) {
        Optional<Networking.ApiServer> given = Optional.ofNullable(networking.apiServer());
        String address = given.map(Networking.ApiServer::advertiseAddress)
                .orElse(networking.serviceNetwork().get(0).cidr().contains(":") ? "fd00::1" : "172.20.0.1");
        Host host = Host.parse(address)
                .filter(parsed -> parsed.family().isPresent())
                .orElseThrow(
                        () -> ConfigManifest.invalid(
                                "The cluster's spec.networking.apiServer.advertiseAddress is no IP address. Make it one such as 172.20.0.1."));
        return new Endpoint(
                host.toString(), given.map(Networking.ApiServer::port).orElse(USUAL_PORT));
    }

    private static Endpoint remote(HostedControlPlane controlPlane) {
        return Optional.ofNullable(controlPlane.status().controlPlaneEndpoint())
                .filter(endpoint -> endpoint.port() > 0)
                .flatMap(endpoint ->
                        Host.parse(endpoint.host()).map(host -> new Endpoint(host.toString(), endpoint.port())))
                .orElseThrow(() -> new Problem(
                        Reasons.NOT_FOUND,
                        "%s has no name or address in status.controlPlaneEndpoint yet. If this lasts, see its conditions."
                                .formatted(Metadata.describe(controlPlane))));
    }

    private static boolean isPrivate(Platform platform) {
        AwsPlatform aws = platform.aws();
        AzurePlatform azure = platform.azure();
        return (platform.type() == PlatformType.AWS && aws != null && aws.hasPrivateEndpoint())
                || (platform.type() == PlatformType.AZURE && azure != null && azure.privateAccess() != null);
    }
}
