package io.hostplane.cli.plan;

import static java.util.stream.Collectors.joining;

import io.hostplane.api.plan.Change;
import io.hostplane.api.plan.Difference;
import io.hostplane.api.plan.PlanResult;
import io.hostplane.cli.options.Terminal;
import io.hostplane.text.PlainText;
import java.util.ArrayList;
import java.util.List;

/** Formats the result of a plan for a terminal. */
final class PlanText {
    private PlanText() {}

    static String of(PlanResult result) {
        List<String> lines = new ArrayList<>();
        result.changes().forEach(change -> {
            lines.add(heading(change));
            change.differences().forEach(difference -> lines.add("    " + PlainText.of(describe(difference))));
        });
        if (!lines.isEmpty()) {
            lines.add("");
        }
        if (result.changes().isEmpty() && result.restarts().isEmpty()) {
            lines.add("Nothing would change.");
        } else {
            lines.add("Objects:  %d created, %d changed, %d deleted"
                    .formatted(
                            count(result, Change.Action.CREATE),
                            count(result, Change.Action.CHANGE),
                            count(result, Change.Action.DELETE)));
            lines.add("Restarts: "
                    + (result.restarts().isEmpty()
                            ? "none"
                            : Terminal.Colour.BOLD.paint(String.join(", ", result.restarts()))));
            lines.add("Machines: "
                    + (result.machines().isEmpty()
                            ? "none replaced"
                            : Terminal.Colour.BOLD.paint(result.machines().stream()
                                    .map(PlanText::describe)
                                    .collect(joining("; ")))));
        }
        result.notes().forEach(note -> lines.add("Note: " + PlainText.of(note)));
        result.problems().forEach(problem -> lines.add(Terminal.Colour.RED.paint("Refused: ") + PlainText.of(problem)));
        return String.join("\n", lines) + "\n";
    }

    private static String heading(Change change) {
        String object = PlainText.of(
                " %s %s%s".formatted(change.kind(), change.name(), change.inGuest() ? " (in the guest)" : ""));
        return switch (change.action()) {
            case CREATE -> Terminal.Colour.GREEN.paint("+" + object);
            case CHANGE -> Terminal.Colour.YELLOW.paint("~" + object);
            case DELETE -> Terminal.Colour.RED.paint("-" + object);
        };
    }

    private static String describe(Difference difference) {
        if (difference.before() == null) {
            return "+ %s: %s".formatted(difference.field(), difference.after());
        }
        return difference.after() == null
                ? "- %s: %s".formatted(difference.field(), difference.before())
                : "~ %s: %s -> %s".formatted(difference.field(), difference.before(), difference.after());
    }

    private static String describe(PlanResult.Machines machines) {
        String fate = switch (machines.fate()) {
            case REPLACED -> "replaced";
            case UPGRADED_IN_PLACE -> "upgraded in place";
            case OUTDATED -> "left as they are, until you boot them again";
            case ADDED -> "added";
            case REMOVED -> "removed";
        };
        return "%d of %s %s".formatted(machines.count(), machines.pool(), fate);
    }

    private static long count(PlanResult result, Change.Action action) {
        return result.changes().stream()
                .filter(change -> change.action() == action)
                .count();
    }
}
