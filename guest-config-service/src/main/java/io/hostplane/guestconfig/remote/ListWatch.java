package io.hostplane.guestconfig.remote;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.common.remote.Kind;
import java.util.Optional;

/**
 * A question about every object of a kind, whose answer is kept up to date by a watch. Equal questions share an answer,
 * so implement it with a record.
 */
public interface ListWatch<T> {
    Kind kind();

    /** The little that is kept of an object, if anything. Runs on the connection's thread. */
    Optional<T> digest(ObjectNode object);
}
