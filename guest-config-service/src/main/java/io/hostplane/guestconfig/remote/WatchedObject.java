package io.hostplane.guestconfig.remote;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells whether one object of a guest has changed since it was last looked at, and keeps what was found then. */
public final class WatchedObject {
    private long heard;
    private long known = -1;
    private @Nullable Object finding;

    /** Runs the look unless the object is unchanged and the last finding is still of use. */
    public <T> T look(Class<T> type, Predicate<T> stillOfUse, Supplier<Look<T>> look) {
        long heardBefore;
        synchronized (this) {
            if (known >= heard && type.isInstance(finding) && stillOfUse.test(type.cast(finding))) {
                return type.cast(requireNonNull(finding));
            }
            heardBefore = heard;
            finding = null;
        }
        Look<T> result = look.get();
        synchronized (this) {
            known = Math.max(
                    heardBefore, result.object().map(WatchedObject::version).orElse(0L));
            finding = result.finding();
        }
        return result.finding();
    }

    /**
     * What a look found.
     *
     * @param object as last read or written; it is not kept
     */
    public record Look<T>(Optional<ObjectNode> object, T finding) {}

    /** Whether an event is news. */
    synchronized boolean hear(JsonNode object) {
        long version = version(object);
        heard = version > 0 ? Math.max(heard, version) : Math.max(heard, known) + 1;
        return heard > known;
    }

    /** 0 if it is no number, as an aggregated server's need not be. */
    private static long version(JsonNode object) {
        return object.at("/metadata/resourceVersion").asLong();
    }
}
