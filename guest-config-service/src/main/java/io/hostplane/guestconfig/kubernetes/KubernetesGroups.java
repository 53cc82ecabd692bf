package io.hostplane.guestconfig.kubernetes;

import io.hostplane.api.value.Flavour;
import io.hostplane.guestconfig.GuestProperties;
import io.hostplane.guestconfig.node.BootstrapTokens;
import io.hostplane.guestconfig.node.Membership;
import io.hostplane.guestconfig.node.ServingCertificates;
import io.hostplane.guestconfig.plan.Bundle;
import io.hostplane.guestconfig.plan.Group;
import io.hostplane.guestconfig.plan.Groups;
import io.hostplane.guestconfig.plan.Neighbours;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The groups of a Kubernetes guest. */
@Component
final class KubernetesGroups implements Groups {
    private final List<Group> groups;
    private final Group bootstrapTokens;

    KubernetesGroups(GuestProperties properties, Clock clock) {
        bootstrapTokens = new Group("bootstrap-tokens", new BootstrapTokens(clock)::plan);
        groups = List.of(
                new Group("cluster-info", Joining::clusterInfo),
                new Group("kubeadm-config", Joining::configuration),
                new Group("node-rbac", (inputs, plan) -> plan.keep(Bundle.load(KubernetesGroups.class, "node-rbac"))),
                new Group("kube-proxy", KubeProxy::plan),
                new Group("coredns", new CoreDns(properties)::plan),
                new Group("konnectivity-agent", new KonnectivityAgent(properties)::plan),
                bootstrapTokens,
                ServingCertificates.GROUP,
                Membership.GROUP);
    }

    @Override
    public Flavour flavour() {
        return Flavour.KUBERNETES;
    }

    @Override
    public List<Group> all() {
        return groups;
    }

    @Override
    public List<Group> forJoining(Neighbours neighbours) {
        return neighbours.pools().isEmpty()
                ? List.of()
                : List.of(bootstrapTokens, ServingCertificates.GROUP, Membership.GROUP);
    }

    @Override
    public Optional<String> runningRelease(Neighbours neighbours) {
        return Optional.ofNullable(neighbours.controlPlane().status().releaseImage());
    }
}
