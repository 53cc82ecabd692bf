package io.hostplane.common.plan;

import io.hostplane.api.plan.PlanResult;
import io.hostplane.common.access.Caller;

/** Works out what this service would do about some manifests. A service has one. */
public interface PlanService {
    /** Throws {@code Refused} for manifests that are not this service's, or not this caller's. */
    PlanResult plan(Caller caller, PlanRequest request);
}
