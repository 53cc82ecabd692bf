package io.hostplane.guestconfig.reconciler;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.reference.KeyReference;
import io.hostplane.common.remote.Access;
import io.hostplane.common.remote.Unreachable;
import io.hostplane.common.status.Problem;
import io.hostplane.guestconfig.apply.ConnectedGuest;
import io.hostplane.guestconfig.apply.GroupFailures;
import io.hostplane.guestconfig.plan.ControlPlaneObjects;
import io.hostplane.guestconfig.plan.ResourceGroup;
import io.hostplane.guestconfig.remote.GuestConnections;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * What came of connecting to a guest and running groups in it.
 *
 * @param undecided whether something is under way whose end brings a pass
 * @param statusFields of the control plane, as the groups have reported them
 * @param revisit the earliest time at which a group wants a pass
 */
record GuestVisit(
        boolean undecided, Optional<Problem> problem, Map<String, Object> statusFields, Optional<Instant> revisit) {
    /** The guest was not entered, and nothing is wrong. */
    static final GuestVisit NONE = new GuestVisit(true, Optional.empty(), Map.of(), Optional.empty());

    /** Takes a {@link Problem}, or a guest that is {@link Unreachable}, for the visit's result. */
    static GuestVisit attempt(Supplier<GuestVisit> visit) {
        try {
            return visit.get();
        } catch (Unreachable e) {
            return failed(e.problem());
        } catch (Problem e) {
            return failed(e);
        }
    }

    /** Throws as {@link #enter} does. {@link ConnectedGuest#run} explains the last two parameters. */
    static GuestVisit run(
            Context<HostedControlPlane> context,
            ControlPlaneObjects objects,
            List<ResourceGroup> groups,
            Predicate<String> idle) {
        Optional<ConnectedGuest> entered = enter(context, objects);
        if (entered.isEmpty()) {
            return NONE;
        }
        ConnectedGuest guest = entered.get();
        GroupFailures failures = guest.run(groups, idle);
        return new GuestVisit(failures.isPending(), failures.combined(), guest.statusFields(), guest.requeue());
    }

    /** Empty while the first attempt to connect is under way. Throws a {@link Problem}, or {@link Unreachable}. */
    static Optional<ConnectedGuest> enter(Context<HostedControlPlane> context, ControlPlaneObjects objects) {
        Access access;
        try {
            access = access(objects.controlPlane(), name -> objects.find(Secret.class, name));
        } catch (Problem e) {
            GuestConnections.of(context).release(objects.controlPlane());
            throw e;
        }
        return GuestConnections.of(context)
                .session(context, "guest", access)
                .map(session -> new ConnectedGuest(context, objects, access, session));
    }

    /** The published address may be closed to the management cluster, so it is the second choice. */
    static Access access(HostedControlPlane controlPlane, Function<String, Optional<Secret>> secrets) {
        KeyReference published = requireNonNullElse(
                controlPlane.status().kubeConfig(), new KeyReference(Names.ADMIN_KUBECONFIG, Names.KUBECONFIG_KEY));
        return secrets.apply(Names.SERVICE_NETWORK_KUBECONFIG)
                .map(secret -> Access.of(secret, Names.KUBECONFIG_KEY))
                .or(() -> secrets.apply(published.name()).map(secret -> Access.of(secret, published.key())))
                .orElseThrow(() -> new Problem(
                        Reasons.NOT_FOUND,
                        "Secret %s/%s does not exist yet."
                                .formatted(controlPlane.getMetadata().getNamespace(), published.name())));
    }

    private static GuestVisit failed(Problem problem) {
        return new GuestVisit(false, Optional.of(problem), Map.of(), Optional.empty());
    }
}
