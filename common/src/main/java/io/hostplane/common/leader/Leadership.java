package io.hostplane.common.leader;

import java.util.OptionalLong;

/** Whether this replica may write. */
public interface Leadership {
    /** A number that identifies the current term as leader, or empty on a standby. */
    OptionalLong term();

    /** Whether this replica has learnt who leads. */
    boolean isSettled();

    default boolean isLeading() {
        return term().isPresent();
    }

    /** Call this before any change that does not go through the starter's client, which calls it itself. */
    default void requireLeading() {
        if (!isLeading()) {
            throw new NotLeadingException();
        }
    }
}
