package io.hostplane.hostedcluster;

import io.hostplane.common.leader.Leadership;
import java.util.OptionalLong;

/** A replica that always leads. */
public final class Leading implements Leadership {
    @Override
    public OptionalLong term() {
        return OptionalLong.of(1);
    }

    @Override
    public boolean isSettled() {
        return true;
    }
}
