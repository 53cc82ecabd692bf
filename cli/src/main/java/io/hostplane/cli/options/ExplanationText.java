package io.hostplane.cli.options;

import io.hostplane.client.fleet.Explanation;
import io.hostplane.text.PlainText;

/** Formats an explanation for a terminal. */
public final class ExplanationText {
    private ExplanationText() {}

    /** Returns the text, whose first line is the cause. */
    public static String of(Explanation explanation) {
        StringBuilder text = new StringBuilder(Terminal.Colour.BOLD.paint(
                        explanation.well()
                                ? "HostedCluster %s is %s. %s"
                                        .formatted(explanation.cluster(), explanation.phase(), explanation.cause())
                                : PlainText.of(explanation.cause())))
                .append('\n');
        for (int depth = 0; depth < explanation.chain().size(); depth++) {
            text.append(depth == 0 ? "\n  " : "  ".repeat(depth) + "`- ")
                    .append(PlainText.of(explanation.chain().get(depth)))
                    .append('\n');
        }
        if (!explanation.fix().isEmpty()) {
            text.append("\nNext:\n");
            explanation
                    .fix()
                    .forEach(
                            line -> text.append("  ").append(PlainText.of(line)).append('\n'));
        }
        if (!explanation.unread().isEmpty()) {
            text.append("\nYou may not read ")
                    .append(String.join(", ", explanation.unread()))
                    .append(", so this goes by the rest.\n");
        }
        return text.toString();
    }
}
