package io.hostplane.common.plan;

import io.fabric8.kubernetes.api.model.HasMetadata;

/** The service's controllers that are {@link Planner}s. */
public interface DryRunner {

    /** Runs a dry reconcile in each controller of this kind of resource. Throws {@code Refused} on a standby. */
    <P extends HasMetadata> void dryRun(P resource, Draft draft);
}
