package io.hostplane.api.plan;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of a dry run: what one service, or all services, would change.
 *
 * @param restarts the control plane's components
 * @param problems why all or part of the change would be refused
 * @param notes what the dry run cannot predict
 * @param pending whether something is still being looked up, so that the caller must ask again
 * @param handOver the manifests that the other services must plan next; empty if there are none
 */
public record PlanResult(
        List<Change> changes,
        List<String> restarts,
        List<Machines> machines,
        List<String> problems,
        List<String> notes,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean pending,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
        String handOver) {

    public static final PlanResult NOTHING =
            new PlanResult(List.of(), List.of(), List.of(), List.of(), List.of(), false, null);

    /** What becomes of a pool's machines. */
    public record Machines(String pool, int count, Fate fate) {}

    /** What becomes of a machine. */
    public enum Fate {
        @JsonProperty("replaced")
        REPLACED,
        @JsonProperty("upgradedInPlace")
        UPGRADED_IN_PLACE,
        /** The machine keeps running unchanged, until its user provisions it again or deletes it. */
        @JsonProperty("outdated")
        OUTDATED,
        @JsonProperty("added")
        ADDED,
        @JsonProperty("removed")
        REMOVED
    }

    public static PlanResult of(Change change) {
        return new PlanResult(List.of(change), List.of(), List.of(), List.of(), List.of(), false, null);
    }

    public static PlanResult noting(String note) {
        return new PlanResult(List.of(), List.of(), List.of(), List.of(), List.of(note), false, null);
    }

    /** Combines two results. The combined result has no manifests for other services. */
    public PlanResult and(PlanResult other) {
        return new PlanResult(
                both(changes, other.changes),
                both(restarts, other.restarts),
                both(machines, other.machines),
                both(problems, other.problems),
                both(notes, other.notes),
                pending || other.pending,
                null);
    }

    private static <T> List<T> both(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }
}
