package io.hostplane.guestconfig.apply;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.common.apply.VersionedConfigMap;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Plan;
import io.hostplane.guestconfig.remote.Session;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Starts a Job once for each version of its manifest. A Job may delete itself when it ends, so a ConfigMap beside it
 * records the start. The ConfigMap is in the guest, so that a restore or the namespace's deletion removes it together
 * with the Job's results.
 */
final class JobRunner {
    private static final int FORMAT_VERSION = 1;
    private static final String ENTRY = "manifestHash";

    private final Session session;
    private final RemoteApi api;
    private final GuestApplier applier;

    JobRunner(Session session) {
        this.session = session;
        this.api = session.api();
        this.applier = new GuestApplier(session);
    }

    void run(Plan.RunOnce action) {
        ObjectName name = action.receipt();
        String hash = GuestApplier.hash(action.job());
        ConfigMap receipt = VersionedConfigMap.of(
                Objects.requireNonNull(name.namespace()), name.name(), FORMAT_VERSION, Map.of(ENTRY, hash));
        // The Job is started before the ConfigMap is written, so that a Job which is refused is tried again.
        applier.apply(
                GuestObject.of(GuestObject.blank(name).set("data", Json.tree(receipt.getData()))),
                session.watchLabelled(name),
                () -> {
                    if (isDue(api, action)) {
                        start(action.job(), hash);
                    }
                });
    }

    /** Whether no start of this version is on record. */
    static boolean isDue(RemoteApi api, Plan.RunOnce action) {
        return !api.get(action.receipt())
                .map(live -> VersionedConfigMap.read((ConfigMap) Json.typed(live), FORMAT_VERSION)
                        .get(ENTRY))
                .equals(Optional.of(GuestApplier.hash(action.job())));
    }

    private void start(GuestObject job, String hash) {
        Optional<ObjectNode> earlier = api.get(job.name()).filter(GuestApplier::isOurs);
        if (earlier.map(GuestApplier::appliedHash).equals(Optional.of(hash))) {
            return;
        }
        earlier.ifPresent(live -> {
            // The new manifest is tried in a dry run first, so that an invalid one does not cost the running Job.
            ObjectNode trial = job.manifest().deepCopy();
            trial.withObject("/metadata").put("name", "hostplane-dry-run");
            api.preview(trial, GuestApplier.MANAGER);
            api.delete(live);
        });
        applier.converge(job, hash);
    }
}
