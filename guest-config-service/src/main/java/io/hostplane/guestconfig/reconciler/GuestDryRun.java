package io.hostplane.guestconfig.reconciler;

import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.value.Flavour;
import io.hostplane.api.value.Pause;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.remote.Access;
import io.hostplane.common.remote.Unreachable;
import io.hostplane.common.status.Problems;
import io.hostplane.guestconfig.apply.ConnectedGuest;
import io.hostplane.guestconfig.apply.GroupFailures;
import io.hostplane.guestconfig.plan.ControlPlaneObjects;
import io.hostplane.guestconfig.plan.GuestFlavour;
import io.hostplane.guestconfig.plan.ResourceGroup;
import io.hostplane.guestconfig.remote.GuestConnections;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Drafts the pass over a guest, as it would be once the control plane has its release. */
record GuestDryRun(Context<HostedControlPlane> context, Draft draft) {
    void run(GuestFlavour own, Instant now) {
        ControlPlaneObjects objects = new ControlPlaneObjects(context);
        HostedControlPlane controlPlane = objects.controlPlane();
        boolean openShift = own.flavour() == Flavour.OPENSHIFT;
        Problems problems = new Problems();
        problems.run(() -> {
            if ((openShift && !objects.options().configuredByHostplane())
                    || own.otherOwner(objects).isPresent()
                    || Pause.of(controlPlane.getSpec().pausedUntil()).holdsAt(now)) {
                return;
            }
            if (controlPlane.status().kubeConfig() == null || (openShift && namesOtherRegistries())) {
                draft.note(
                        "The inside of the guest follows once the control plane runs this release, and is not listed.");
                return;
            }
            visit(objects, GuestReconciler.all(own));
        });
        draft.report(controlPlane, problems.all());
    }

    private void visit(ControlPlaneObjects objects, List<ResourceGroup> groups) {
        // As stored: the caller of a plan must not choose where the service connects to.
        Access access = GuestVisit.access(
                objects.controlPlane(),
                name -> Optional.ofNullable(context.getClient()
                        .secrets()
                        .inNamespace(objects.namespace())
                        .withName(name)
                        .get()));
        try {
            GuestConnections.of(context)
                    .visit(
                            access,
                            session -> tell(
                                    new ConnectedGuest(context, objects, access, session).run(groups, group -> false)));
        } catch (Unreachable e) {
            draft.note("The inside of the guest is left out. " + e.problem().message());
        }
    }

    /** Only what is stored has passed hosted-cluster-service's check of the allowed repositories. */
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

    private void tell(GroupFailures failures) {
        if (failures.isPending()) {
            draft.pending();
        }
        failures.combined().ifPresent(problem -> {
            // The same manifests may bring the CRD, which a draft does not install.
            if (problem.reason().equals(Reasons.CRD_NOT_INSTALLED)) {
                draft.note("Some of the guest's objects are not listed. " + problem.message());
            } else {
                draft.report(context.getPrimaryResource(), List.of(problem));
            }
        });
    }
}
