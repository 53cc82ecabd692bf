package io.hostplane.common.leader;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseSpec;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads the Leases of other processes. */
public final class Leases {
    private Leases() {}

    public static boolean isHeld(@Nullable Lease lease, Instant now) {
        LeaseSpec spec = lease == null ? null : lease.getSpec();
        return spec != null
                && !requireNonNullElse(spec.getHolderIdentity(), "").isEmpty()
                && spec.getRenewTime() != null
                && spec.getRenewTime()
                        .toInstant()
                        .plusSeconds(requireNonNullElse(spec.getLeaseDurationSeconds(), 0))
                        .isAfter(now);
    }
}
