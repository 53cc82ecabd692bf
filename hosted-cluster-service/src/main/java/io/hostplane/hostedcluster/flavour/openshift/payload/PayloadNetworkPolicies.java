package io.hostplane.hostedcluster.flavour.openshift.payload;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LabelSelectorRequirement;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.Networking;
import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.cluster.release.OpenShiftRelease;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Policies;
import io.hostplane.support.network.EgressPolicy;
import io.hostplane.support.network.ManagementNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Who may reach the pods of an OpenShift control plane, and where its API servers may connect. */
final class PayloadNetworkPolicies {
    private PayloadNetworkPolicies() {}

    static List<HasMetadata> objects(OpenShiftInputs inputs, Supplier<ManagementNetwork> network) {
        HostedCluster cluster = inputs.cluster();
        List<HasMetadata> policies = new ArrayList<>();
        policies.add(Policies.named(cluster, "same-namespace"));
        policies.add(Policies.named(cluster, "openshift-monitoring"));
        if (!inputs.hasOwnRouter()) {
            policies.add(Policies.named(cluster, "openshift-ingress"));
        }
        if (inputs.fleet().sharedIngress() && inputs.platform().wantsSharedRouter()) {
            policies.add(Policies.named(cluster, "shared-ingress"));
        }
        policies.add(Policies.opening(cluster, "kas", "kube-apiserver", apiServerPorts(inputs)));
        inputs.spec().services().forEach(service -> policies.addAll(forPublished(cluster, service)));
        policies.addAll(inputs.platform()
                .networkPolicies(network, inputs.openShift().claims(OpenShiftRelease.Claim.LABELS_MANAGEMENT_CLIENTS)));
        return policies;
    }

    /** Limits the egress of the programs that call a guest's webhooks. The control plane's other programs need the management cluster. */
    static EgressPolicy egress(HostedControlPlane controlPlane) {
        List<String> apiServers = List.of("kube-apiserver", "openshift-apiserver", "openshift-oauth-apiserver");
        return new EgressPolicy(
                controlPlane,
                new LabelSelector(List.of(new LabelSelectorRequirement("app", "In", apiServers)), Map.of()),
                true);
    }

    /** The policy {@code kas} admits everybody, since the payload's Service does not keep a client's address. */
    static Optional<Verdict> enforcement(HostedCluster cluster) {
        Networking.ApiServer apiServer = cluster.getSpec().networking().apiServer();
        if (apiServer == null
                || apiServer.allowedCIDRBlocks() == null
                || apiServer.allowedCIDRBlocks().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                Verdict.bad(
                        ConditionTypes.ALLOWED_RANGES_ENFORCED,
                        false,
                        new Problem(
                                Reasons.NODE_PORT_OPEN,
                                "No NetworkPolicy holds spec.networking.apiServer.allowedCIDRBlocks for an OpenShift cluster, so the API server's node port and cluster IP are open to whoever reaches them. Guard the management cluster's nodes with a firewall.")));
    }

    private static List<Integer> apiServerPorts(OpenShiftInputs inputs) {
        Optional<Integer> chosen =
                Optional.ofNullable(inputs.spec().networking().apiServer()).map(Networking.ApiServer::port);
        return Stream.concat(Stream.of(inputs.platform().apiServerPort()), chosen.stream())
                .distinct()
                .toList();
    }

    /** Traffic to a node port or a load balancer comes from anywhere, and no other policy admits it. */
    private static List<NetworkPolicy> forPublished(HostedCluster cluster, ServicePublishing service) {
        ServicePublishing.Type type = service.servicePublishingStrategy().type();
        if (type == ServicePublishing.Type.LOAD_BALANCER
                && service.service() == ServicePublishing.Service.OAUTH_SERVER) {
            return List.of(Policies.opening(cluster, "loadbalancer-oauth", "oauth-openshift", List.of(6443)));
        }
        if (type != ServicePublishing.Type.NODE_PORT) {
            return List.of();
        }
        return switch (service.service()) {
            case OAUTH_SERVER -> List.of(Policies.opening(cluster, "nodeport-oauth", "oauth-openshift", List.of(6443)));
            case IGNITION ->
                List.of(
                        Policies.opening(cluster, "nodeport-ignition", "ignition-server", List.of(9090)),
                        Policies.opening(cluster, "nodeport-ignition-proxy", "ignition-server-proxy", List.of(8443)));
            case KONNECTIVITY ->
                List.of(
                        Policies.opening(cluster, "nodeport-konnectivity", "konnectivity-server", List.of(8091)),
                        Policies.opening(cluster, "nodeport-konnectivity-kas", "kube-apiserver", List.of(8091)));
            default -> List.of();
        };
    }
}
