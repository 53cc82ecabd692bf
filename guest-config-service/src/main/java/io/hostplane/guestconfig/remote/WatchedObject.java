package io.hostplane.guestconfig.remote;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tracks whether one object of a guest has changed since it was last inspected, and caches the result of that inspection. */
public final class WatchedObject {
    private long latestEventVersion;
    private long inspectedVersion = -1;
    private @Nullable Object finding;

    /** Runs the inspection, unless the object is unchanged and the last result is still valid. */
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
     * The result of an inspection.
     *
     * @param object the object as last read or written, of which only the version is remembered
     */
    public record Inspection<T>(Optional<ObjectNode> object, T finding) {}

    /** Returns whether the event shows a version that has not been inspected. */
    synchronized boolean recordEvent(JsonNode object) {
        long version = version(object);
        latestEventVersion = version > 0
                ? Math.max(latestEventVersion, version)
                : Math.max(latestEventVersion, inspectedVersion) + 1;
        return latestEventVersion > inspectedVersion;
    }

    /** Returns 0 if the resource version is not a number, which an aggregated API server is free to choose. */
    private static long version(JsonNode object) {
        return object.at("/metadata/resourceVersion").asLong();
    }
}
