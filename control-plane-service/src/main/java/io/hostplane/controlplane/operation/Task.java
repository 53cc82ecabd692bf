package io.hostplane.controlplane.operation;

import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;

/**
 * An operation that is under way. Its JSON is part of a stored format.
 *
 * @param request what was asked for, such as an annotation's value
 * @param notes what earlier steps have left for later ones
 */
record Task(String request, Step step, Instant began, Instant stepBegan, Map<String, String> notes) {

    Task at(Step next, Map<String, String> more, Instant now) {
        Map<String, String> all = new TreeMap<>(notes);
        all.putAll(more);
        return new Task(request, next, began, now, all);
    }

    /** Empty text if there is none. */
    String note(String name) {
        return notes.getOrDefault(name, "");
    }

    IllegalStateException hasNoSuchStep() {
        return new IllegalStateException("The step " + step + " belongs to another operation");
    }
}
