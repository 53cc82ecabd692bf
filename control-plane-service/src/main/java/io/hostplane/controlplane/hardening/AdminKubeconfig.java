package io.hostplane.controlplane.hardening;

import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.remote.Access;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.runtime.ComponentStatus;
import io.hostplane.controlplane.runtime.GuestMonitor;
import io.hostplane.controlplane.secret.IssuedLeaves;
import io.hostplane.controlplane.spec.Safeguards;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.List;
import java.util.Optional;

/** Publishes the admin kubeconfig in the cluster's present group, once the guest has bound that group. */
record AdminKubeconfig(
        HostedControlPlane controlPlane, IssuedLeaves leaves, GuestMonitor monitor, Leadership leadership) {
    /** Returns the components, with the API server counted as serving only once the binding has been tried. */
    List<ComponentStatus> ensure(Safeguards safeguards, List<ComponentStatus> components) {
        ResourceID id = ResourceID.fromResource(controlPlane);
        boolean serving = components.stream().anyMatch(component -> isApiServer(component) && component.serving());
        Optional<Access> access = serving ? leaves.access() : Optional.empty();
        if (access.isEmpty()) {
            // The API server may come back with other data, so the binding is then checked again.
            monitor.forget(id, AdminBinding.class);
            return components;
        }
        AdminBinding.Target target = new AdminBinding.Target(access.get(), safeguards.adminGroup());
        AdminBinding binding =
                monitor.follow(id, AdminBinding.class, onChange -> new AdminBinding(target, leadership, onChange));
        binding.setTarget(target);
        Optional<AdminBinding.Outcome> outcome = binding.outcomeFor(safeguards.adminGroup());
        if (outcome.filter(it -> it.failure().isEmpty()).isPresent()) {
            leaves.publishAdmin(safeguards.admin());
        }
        return components.stream()
                .map(component -> isApiServer(component) ? confirmed(component, outcome) : component)
                .toList();
    }

    /** Until the first result, as when this service has just started, a cluster that was available stays available. */
    private ComponentStatus confirmed(ComponentStatus server, Optional<AdminBinding.Outcome> outcome) {
        boolean known = outcome.isPresent() || controlPlane.status().ready();
        return new ComponentStatus(
                server.name(),
                known,
                known && server.settled(),
                server.failure()
                        .or(() -> outcome.flatMap(AdminBinding.Outcome::failure).map(this::unbound)));
    }

    private Problem unbound(String failure) {
        return new Problem(
                Reasons.COMPONENT_FAILING,
                "The ClusterRoleBinding %s, which gives the admin kubeconfig its rights, cannot be kept in the guest. %s Check the guest's admission webhooks, with the kubeconfig in Secret %s/%s."
                        .formatted(Names.ADMIN_GROUP, failure, leaves.namespace(), Names.SERVICE_NETWORK_KUBECONFIG));
    }

    private static boolean isApiServer(ComponentStatus component) {
        return component.name().equals(Component.API_SERVER);
    }
}
