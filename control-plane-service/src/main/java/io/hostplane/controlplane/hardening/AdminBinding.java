package io.hostplane.controlplane.hardening;

import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBindingBuilder;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.remote.Access;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.controlplane.runtime.ApiServerProber;
import io.hostplane.controlplane.runtime.GuestApi;
import java.time.Duration;
import java.util.Optional;

/** Maintains the ClusterRoleBinding that makes the admin kubeconfig's group, and no earlier one, an administrator of the guest. */
final class AdminBinding extends ApiServerProber<AdminBinding.Target, AdminBinding.Outcome> {
    private static final String RBAC = "rbac.authorization.k8s.io";
    private static final Duration AT_REST = Duration.ofSeconds(30);

    /** A failure is reported only after this time, so that the runtime can first report an API server that is down. */
    private static final Duration GRACE = Duration.ofSeconds(20);

    record Target(Access access, String group) implements ApiServerProber.ProbeTarget {}

    /** The result of binding a group. The failure is empty if the group is bound. */
    record Outcome(String group, Optional<String> failure) implements ApiServerProber.ProbeResult {
        @Override
        public boolean settled() {
            return failure.isEmpty();
        }
    }

    private final Leadership leadership;
    private boolean written;

    AdminBinding(Target target, Leadership leadership, Runnable onChange) {
        super(target, AT_REST, GRACE, onChange);
        this.leadership = leadership;
    }

    /** Returns nothing until the group is bound, or binding it has failed for a while. */
    Optional<Outcome> outcomeFor(String group) {
        return lastResult().filter(it -> it.group().equals(group));
    }

    @Override
    protected Outcome inspect(GuestApi guest, Target target) {
        Problems problems = new Problems();
        problems.run(() -> bind(guest, target));
        return new Outcome(target.group(), problems.combined().map(Problem::message));
    }

    private void bind(GuestApi guest, Target target) {
        guest.apply(
                new ClusterRoleBindingBuilder()
                        .withNewMetadata()
                        .withName(Names.ADMIN_GROUP)
                        .endMetadata()
                        .withNewRoleRef(RBAC, "ClusterRole", "cluster-admin")
                        .addNewSubject(RBAC, "Group", target.group(), null)
                        .build(),
                () -> {
                    leadership.requireLeading();
                    written = true;
                });
        // The API server authorizes from a cache, which follows the write.
        if (written && !isAdministrator(guest, target.group())) {
            throw new Problem(Reasons.COMPONENT_FAILING, "The API server does not act on it.");
        }
        written = false;
    }

    private static boolean isAdministrator(GuestApi guest, String group) {
        return guest.create(new SubjectAccessReviewBuilder()
                        .withNewMetadata()
                        .endMetadata()
                        .withNewSpec()
                        .withGroups(group)
                        .withNewResourceAttributes()
                        .withVerb("*")
                        .withGroup("*")
                        .withResource("*")
                        .endResourceAttributes()
                        .endSpec()
                        .build())
                .at("/status/allowed")
                .asBoolean();
    }
}
