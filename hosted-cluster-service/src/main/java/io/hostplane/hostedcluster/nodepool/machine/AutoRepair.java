package io.hostplane.hostedcluster.nodepool.machine;

import io.hostplane.api.PoolConditions;
import io.hostplane.api.Reasons;
import io.hostplane.common.status.Verdict;

/** The condition {@code AutorepairEnabled}, in each of its states. */
public final class AutoRepair {
    static final Verdict ON = verdict(true, Reasons.AS_EXPECTED, "Machines whose nodes stay unready are replaced.");
    static final Verdict OFF = verdict(false, Reasons.AS_EXPECTED, "spec.management.autoRepair is off.");
    static final Verdict WAITING =
            verdict(false, Reasons.IGNITION_NOT_REACHED, "Repairs begin once a machine has fetched its payload.");

    private AutoRepair() {}

    /** Returns the condition for a reconciliation that did not get as far as the health checks. */
    public static Verdict observed(boolean wanted, boolean hasHealthCheck) {
        if (hasHealthCheck) {
            return ON;
        }
        return wanted ? verdict(false, Reasons.NOT_FOUND, "The pool has no Cluster API machines to repair.") : OFF;
    }

    private static Verdict verdict(boolean enabled, String reason, String message) {
        return Verdict.neutral(PoolConditions.AUTO_REPAIR, enabled, reason, message);
    }
}
