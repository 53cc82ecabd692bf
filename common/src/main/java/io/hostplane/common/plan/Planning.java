package io.hostplane.common.plan;

import io.hostplane.api.plan.Forecast;
import io.hostplane.common.access.Caller;

/** Works out what this service would do about some manifests. A service has one. */
public interface Planning {
    /** Throws {@code Refused} for manifests that are not this service's, or not this caller's. */
    Forecast plan(Caller caller, Submission submission);
}
