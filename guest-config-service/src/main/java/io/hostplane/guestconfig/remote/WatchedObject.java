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
    private long latestEventVersion;
    private long inspectedVersion = -1;
    private @Nullable Object finding;

    /** Runs the look unless the object is unchanged and the last finding is still of use. */
    public <T> T inspect(Class<T> type, Predicate<T> stillValid, Supplier<Inspection<T>> inspect) {
        long versionBefore;
        synchronized (this) {
            if (inspectedVersion >= latestEventVersion
                    && type.isInstance(finding)
                    && stillValid.test(type.cast(finding))) {
                return type.cast(requireNonNull(finding));
            }
            versionBefore = latestEventVersion;
            finding = null;
        }
        Inspection<T> result = inspect.get();
        synchronized (this) {
            inspectedVersion = Math.max(
                    versionBefore, result.object().map(WatchedObject::version).orElse(0L));
            finding = result.finding();
        }
        return result.finding();
    }

    /**
     * What a look found.
     *
     * @param object as last read or written; it is not kept
     */
    public record Inspection<T>(Optional<ObjectNode> object, T finding) {}

    /** Whether an event is news. */
    synchronized boolean recordEvent(JsonNode object) {
        long version = version(object);
        latestEventVersion = version > 0
                ? Math.max(latestEventVersion, version)
                : Math.max(latestEventVersion, inspectedVersion) + 1;
        return latestEventVersion > inspectedVersion;
    }

    /** 0 if it is no number, as an aggregated server's need not be. */
    private static long version(JsonNode object) {
        return object.at("/metadata/resourceVersion").asLong();
    }
}
