package io.hostplane.controlplane.operation.state;

import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;

/**
 * An operation that is under way. Its JSON is part of a stored format.
 *
 * @param request what was asked for, such as an annotation's value
 * @param notes what earlier steps have left for later ones
 */
public record Task(String request, Step step, Instant began, Instant stepBegan, Map<String, String> notes) {

    public Task at(Step next, Map<String, String> more, Instant now) {
        Map<String, String> all = new TreeMap<>(notes);
        all.putAll(more);
        return new Task(request, next, began, now, all);
    }

    /** Returns the note, or empty text if there is none. */
    public String note(String name) {
        return notes.getOrDefault(name, "");
    }

    public IllegalStateException hasNoSuchStep() {
        return new IllegalStateException("The step " + step + " belongs to another operation");
    }
}
