package io.hostplane.hostedcluster.flavour.openshift.etcd;

import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;

/** Builds HyperShift's condition {@code EtcdRecoveryActive}, with its reasons. */
final class RecoveryCondition {
    static final String TYPE = "EtcdRecoveryActive";

    /** This reason sets the metric {@code etcd_manual_intervention_required}. */
    static final String FAILED = "EtcdRecoveryJobFailed";

    private RecoveryCondition() {}

    static Verdict idle(String message) {
        return Verdict.good(TYPE, false, message);
    }

    static Verdict active(String message) {
        return Verdict.good(TYPE, true, message);
    }

    static Verdict needsAPerson(String message) {
        return Verdict.bad(TYPE, false, new Problem(FAILED, message));
    }

    static Verdict unknown(String message) {
        return Verdict.unknown(TYPE, message);
    }
}
