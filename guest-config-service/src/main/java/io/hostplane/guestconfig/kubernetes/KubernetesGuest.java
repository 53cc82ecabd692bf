package io.hostplane.guestconfig.kubernetes;

import io.hostplane.api.GuestOptions;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.Flavour;
import io.hostplane.guestconfig.GuestProperties;
import io.hostplane.guestconfig.node.BootstrapTokens;
import io.hostplane.guestconfig.node.Membership;
import io.hostplane.guestconfig.node.ServingCertificates;
import io.hostplane.guestconfig.plan.Bundle;
import io.hostplane.guestconfig.plan.ControlPlaneObjects;
import io.hostplane.guestconfig.plan.GuestFlavour;
import io.hostplane.guestconfig.plan.ResourceGroup;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The resource groups and the rules of a Kubernetes guest. */
@Component
final class KubernetesGuest implements GuestFlavour {
    private final List<ResourceGroup> groups;
    private final ResourceGroup bootstrapTokens;

    KubernetesGuest(GuestProperties properties, Clock clock) {
        bootstrapTokens = new ResourceGroup("bootstrap-tokens", new BootstrapTokens(clock)::plan);
        groups = List.of(
                new ResourceGroup("cluster-info", Joining::clusterInfo),
                new ResourceGroup("kubeadm-config", Joining::configuration),
                new ResourceGroup(
                        "node-rbac", (inputs, plan) -> plan.apply(Bundle.load(KubernetesGuest.class, "node-rbac"))),
                new ResourceGroup("kube-proxy", KubeProxy::plan),
                new ResourceGroup("coredns", new CoreDns(properties)::plan),
                new ResourceGroup("konnectivity-agent", new KonnectivityAgent(properties)::plan),
                bootstrapTokens,
                ServingCertificates.GROUP,
                Membership.GROUP);
    }

    @Override
    public Flavour flavour() {
        return Flavour.KUBERNETES;
    }

    @Override
    public List<ResourceGroup> groups() {
        return groups;
    }

    @Override
    public List<ResourceGroup> groupsForJoining(ControlPlaneObjects objects) {
        return objects.pools().isEmpty()
                ? List.of()
                : List.of(bootstrapTokens, ServingCertificates.GROUP, Membership.GROUP);
    }

    @Override
    public Optional<String> runningRelease(ControlPlaneObjects objects) {
        return Optional.ofNullable(objects.controlPlane().status().releaseImage());
    }

    @Override
    public boolean isCleanupDue(HostedControlPlane controlPlane) {
        return new GuestOptions(controlPlane)
                .value(GuestOptions.CLEAN_UP_REQUESTED)
                .isPresent();
    }

    @Override
    public boolean needsCleanupHeartbeat() {
        return false;
    }

    @Override
    public boolean countsNodes() {
        return true;
    }

    @Override
    public boolean readsReleaseImage() {
        return false;
    }
}
