package io.hostplane.hostedcluster.nodepool;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.plan.PlanResult;
import io.hostplane.common.plan.Draft;
import io.hostplane.hostedcluster.nodepool.boot.BootConfig;
import io.hostplane.hostedcluster.nodepool.machine.MachineReport;
import io.hostplane.hostedcluster.resource.ExternalResource;
import java.util.function.Predicate;

/** Adds to a dry run's result what the reconciliation would do to the pool's machines. */
record MachinePlan(PoolReport report, Draft draft) {
    void add() {
        report.machines().flatMap(MachineReport::group).ifPresentOrElse(this::ofGroup, this::ofHandBooted);
    }

    private void ofGroup(ExternalResource group) {
        JsonNode before = draft.before(group).path("spec");
        JsonNode after = group.spec();
        int had = before.path("replicas").asInt();
        int has = after.path("replicas").asInt();
        Predicate<String> changes =
                field -> !before.at("/template/spec" + field).equals(after.at("/template/spec" + field));
        boolean bootsAnew = changes.test("/bootstrap/dataSecretName") || changes.test("/version");
        if (bootsAnew || changes.test("/infrastructureRef/name") || changes.test("/failureDomain")) {
            boolean upgraded =
                    bootsAnew && report.input().isInPlace() && report.flavour().upgradesInPlace();
            boolean replaced = !report.input().isInPlace()
                    && !"OnDelete"
                            .equals(report.input().spec().management().replace().strategy());
            add(
                    Math.min(had, has),
                    replaced
                            ? PlanResult.Fate.REPLACED
                            : upgraded ? PlanResult.Fate.UPGRADED_IN_PLACE : PlanResult.Fate.OUTDATED);
        }
        add(has - had, PlanResult.Fate.ADDED);
        add(had - has, PlanResult.Fate.REMOVED);
    }

    private void ofHandBooted() {
        BootConfig boot = report.boot().orElse(null);
        Secret token = report.token().orElse(null);
        // During a pause the token Secret is still that of the last configuration, so nothing would change.
        if (boot == null || token == null || !token.getMetadata().getName().endsWith(boot.hash())) {
            return;
        }
        String current = Metadata.annotation(report.input().pool(), BootNames.CURRENT_HASH)
                .orElse(boot.hash());
        if (!current.equals(boot.hash())) {
            add(report.nodes().all(), PlanResult.Fate.OUTDATED);
        }
    }

    private void add(int count, PlanResult.Fate fate) {
        draft.machines(Metadata.key(report.input().pool()), count, fate);
    }
}
