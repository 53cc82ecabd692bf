package io.hostplane.guestconfig.remote;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.common.remote.Kind;
import java.util.Optional;

/**
 * A summary of every object of one kind, which a watch keeps up to date. Equal instances share one watch, so implement
 * this with a record.
 */
public interface ListWatch<T> {
    Kind kind();

    /** The part of an object that is cached, or empty to ignore the object. This runs on the connection's thread. */
    Optional<T> digest(ObjectNode object);
}
