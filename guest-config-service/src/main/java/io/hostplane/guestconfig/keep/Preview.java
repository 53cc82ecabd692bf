package io.hostplane.guestconfig.keep;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.value.MergePatches;
import io.hostplane.common.apply.Replacement;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.guestconfig.plan.GuestObject;
import java.util.Optional;

/** Tells a draft what a plan's steps would do in a guest, and does none. */
record Preview(RemoteApi api, Draft draft) {
    void keep(GuestObject wanted) {
        Optional<ObjectNode> found = api.get(wanted.name());
        String hash = Keeper.hash(wanted);
        ObjectNode manifest = Keeper.marked(wanted, hash);
        if (found.isEmpty()) {
            draft.inGuest(MissingNode.getInstance(), manifest);
        } else if (!Keeper.isApplied(found.get(), manifest, hash)) {
            draft.inGuest(found.get(), applied(manifest));
        }
    }

    void patch(JsonNode live, ObjectNode changes) {
        if (!changes.isEmpty()) {
            draft.inGuest(live, MergePatches.apply(live.deepCopy(), changes));
        }
    }

    void delete(JsonNode live) {
        draft.inGuest(live, MissingNode.getInstance());
    }

    private ObjectNode applied(ObjectNode manifest) {
        try {
            return api.preview(manifest, Keeper.MANAGER);
        } catch (KubernetesClientException e) {
            if (!Replacement.wouldHelp(e)) {
                throw e;
            }
            return manifest;
        }
    }
}
