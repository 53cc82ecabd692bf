package io.hostplane.guestconfig.reconciler;

import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.remote.Access;
import io.hostplane.common.remote.Unreachable;
import io.hostplane.guestconfig.apply.ConnectedGuest;
import io.hostplane.guestconfig.apply.GroupFailures;
import io.hostplane.guestconfig.plan.ControlPlaneObjects;
import io.hostplane.guestconfig.plan.GuestFlavour;
import io.hostplane.guestconfig.plan.ResourceGroup;
import io.hostplane.guestconfig.remote.GuestConnections;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Lists what the groups would change in a guest, once the control plane runs the release that the spec names. */
record GuestDryRun(Context<HostedControlPlane> context, Draft draft) {

    void run(ControlPlaneObjects objects, GuestFlavour flavour, List<ResourceGroup> groups) {
        if (objects.controlPlane().status().kubeConfig() == null
                || (flavour.readsReleaseImage() && namesOtherRegistries())) {
            draft.note("The inside of the guest follows once the control plane runs this release, and is not listed.");
            return;
        }

        // The kubeconfig is read from the API server, not from the dry run: its caller must not choose where the
        // service connects to.
        Access access = GuestConnections.access(
                objects.controlPlane(),
                name -> Optional.ofNullable(context.getClient()
                        .secrets()
                        .inNamespace(objects.namespace())
                        .withName(name)
                        .get()));
        try {
            GuestConnections.of(context)
                    .withTemporarySession(
                            access,
                            session -> report(new ConnectedGuest(context, objects, access, session)
                                    .applyGroups(groups, group -> false)));
        } catch (Unreachable e) {
            draft.note("The inside of the guest is left out. " + e.problem().message());
        }
    }

    /**
     * Whether the dry run changes the release or its mirrors. Only the stored spec has passed the check of the allowed
     * repositories.
     */
    private boolean namesOtherRegistries() {
        Function<HostedControlPlaneSpec, List<?>> registries =
                spec -> Arrays.asList(spec.releaseImage(), spec.controlPlaneReleaseImage(), spec.imageContentSources());
        HostedControlPlane drafted = context.getPrimaryResource();
        return !context.getPrimaryCache()
                .get(ResourceID.fromResource(drafted))
                .map(HostedControlPlane::getSpec)
                .map(registries)
                .equals(Optional.of(registries.apply(drafted.getSpec())));
    }

    private void report(GroupFailures failures) {
        if (failures.isPending()) {
            draft.pending();
        }
        failures.combined().ifPresent(problem -> {
            // The same manifests may contain the CRD, which a dry run does not install.
            if (problem.reason().equals(Reasons.CRD_NOT_INSTALLED)) {
                draft.note("Some of the guest's objects are not listed. " + problem.message());
            } else {
                draft.report(context.getPrimaryResource(), List.of(problem));
            }
        });
    }
}
