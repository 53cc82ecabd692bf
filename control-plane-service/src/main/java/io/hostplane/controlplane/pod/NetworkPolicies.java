package io.hostplane.controlplane.pod;

import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LabelSelectorRequirement;
import io.fabric8.kubernetes.api.model.networking.v1.IPBlock;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyIngressRule;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPort;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpec;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.EtcdServer;
import io.hostplane.support.network.EgressPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Who may connect to a control plane's pods, and where those may connect. */
final class NetworkPolicies {
    private NetworkPolicies() {}

    /** The second argument is the namespace of Hostplane's own services. */
    static List<NetworkPolicy> of(PodSettings settings, String ourNamespace) {
        NetworkPolicyPeer ownPods = new NetworkPolicyPeer(null, null, new LabelSelector());
        NetworkPolicyPeer ourServices = new NetworkPolicyPeer(
                null,
                labelled("kubernetes.io/metadata.name", ourNamespace),
                labelled("app.kubernetes.io/part-of", "hostplane"));

        List<NetworkPolicyIngressRule> toApiServer = new ArrayList<>();
        toApiServer.add(rule(settings.apiServer().port(), List.of(ourServices)));
        toApiServer.add(published(settings.apiServer()));
        settings.tunnel().map(NetworkPolicies::published).ifPresent(toApiServer::add);
        return List.of(
                policy(
                        settings,
                        "same-namespace",
                        new LabelSelector(),
                        List.of(new NetworkPolicyIngressRule(List.of(ownPods), List.of()))),
                // Hostplane's services connect to etcd for backups and repairs.
                policy(
                        settings,
                        Component.ETCD,
                        new LabelSelector(
                                List.of(new LabelSelectorRequirement(
                                        Metadata.COMPONENT_LABEL, "In", List.of(Component.ETCD, SidePods.SURVIVOR))),
                                Map.of()),
                        Stream.of(EtcdServer.CLIENT_PORT, EtcdServer.METRICS_PORT)
                                .map(port -> rule(port.inPod(), List.of(ourServices)))
                                .toList()),
                policy(settings, Component.API_SERVER, ObjectParts.podsOf(Component.API_SERVER), toApiServer));
    }

    /** The egress policy selects only the components, because a KubeVirt pool's virtual machines run in the same namespace. */
    static EgressPolicy egress(HostedControlPlane controlPlane) {
        LabelSelector components = new LabelSelector(
                List.of(new LabelSelectorRequirement(Metadata.COMPONENT_LABEL, "Exists", List.of())), Map.of());
        return new EgressPolicy(controlPlane, components, isTunnelled(controlPlane));
    }

    /** A malformed annotation, which the settings refuse, gets the stricter policy. */
    private static boolean isTunnelled(HostedControlPlane controlPlane) {
        try {
            return ControlPlaneOptions.of(controlPlane).konnectivity();
        } catch (IllegalArgumentException unclear) {
            return true;
        }
    }

    private static NetworkPolicyIngressRule published(Publication publication) {
        if (!publication.isGuardedByPolicy()) {
            return rule(publication.port(), List.of());
        }
        List<NetworkPolicyPeer> peers = new ArrayList<>();
        publication
                .allowedAsText()
                .forEach(range -> peers.add(new NetworkPolicyPeer(new IPBlock(range, List.of()), null, null)));
        if (publication.type() == ServicePublishing.Type.ROUTE) {
            LabelSelector router = publication.sharedRouter()
                    ? labelled("kubernetes.io/metadata.name", Names.SHARED_INGRESS_NAMESPACE)
                    : labelled("policy-group.network.openshift.io/ingress", "");
            peers.add(new NetworkPolicyPeer(null, router, null));
        }
        return rule(publication.port(), peers);
    }

    /** A rule without peers admits everybody. */
    private static NetworkPolicyIngressRule rule(int port, List<NetworkPolicyPeer> from) {
        return new NetworkPolicyIngressRule(from, List.of(new NetworkPolicyPort(null, new IntOrString(port), "TCP")));
    }

    private static NetworkPolicy policy(
            PodSettings settings, String name, LabelSelector pods, List<NetworkPolicyIngressRule> rules) {
        return new NetworkPolicyBuilder()
                .withMetadata(ObjectParts.metadata(settings.namespace(), name))
                .withSpec(new NetworkPolicySpec(List.of(), rules, pods, List.of("Ingress")))
                .build();
    }

    private static LabelSelector labelled(String label, String value) {
        return new LabelSelector(List.of(), Map.of(label, value));
    }
}
