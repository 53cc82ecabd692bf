package io.hostplane.guestconfig.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.value.MergePatches;
import io.hostplane.common.apply.RecreatePolicy;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Plan;
import java.util.Optional;

/** Records in a dry run what a plan's actions would change in a guest. It changes nothing. */
record DryRunWriter(RemoteApi api, Draft draft) implements GuestWriter {
    @Override
    public void apply(GuestObject wanted) {
        Optional<ObjectNode> found = api.get(wanted.name());
        String hash = GuestApplier.hash(wanted);
        if (found.isEmpty()) {
            draft.inGuest(MissingNode.getInstance(), GuestApplier.marked(wanted, hash));
            return;
        }
        ObjectNode manifest = GuestApplier.marked(wanted, hash, found.get());
        if (!GuestApplier.isApplied(found.get(), manifest, wanted)) {
            draft.inGuest(found.get(), applied(manifest));
        }
    }

    @Override
    public void runOnce(Plan.RunOnce action) {
        if (JobRunner.isDue(api, action)) {
            String hash = GuestApplier.hash(action.job());
            Optional<ObjectNode> earlier = api.get(action.job().name());
            if (!earlier.map(GuestApplier::appliedHash).equals(Optional.of(hash))) {
                draft.inGuest(
                        earlier.isPresent() ? earlier.get() : MissingNode.getInstance(),
                        GuestApplier.marked(action.job(), hash));
            }
        }
    }

    @Override
    public void patch(JsonNode live, ObjectNode changes) {
        if (!changes.isEmpty()) {
            draft.inGuest(live, MergePatches.apply(live.deepCopy(), changes));
        }
    }

    @Override
    public void edit(Plan.Edit edit) {
        api.get(edit.name()).ifPresent(live -> patch(live, edit.changes().apply(live)));
    }

    @Override
    public void delete(JsonNode live) {
        draft.inGuest(live, MissingNode.getInstance());
    }

    private ObjectNode applied(ObjectNode manifest) {
        try {
            return api.preview(manifest, GuestApplier.MANAGER);
        } catch (KubernetesClientException e) {
            if (!RecreatePolicy.wouldHelp(e)) {
                throw e;
            }
            return manifest;
        }
    }
}
