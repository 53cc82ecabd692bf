package io.hostplane.cli.status;

import io.hostplane.cli.options.Terminal;
import io.hostplane.client.fleet.ClusterPhase;
import io.hostplane.client.fleet.ClusterSummary;
import io.hostplane.text.PlainText;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Prints clusters as a table. Rows that are printed later keep the column widths of earlier ones. */
final class Table {
    private static final int PHASE_WIDTH = "Unavailable".length();

    private final boolean withNamespace;
    private final List<Integer> widths = new ArrayList<>();

    Table(boolean withNamespace) {
        this.withNamespace = withNamespace;
    }

    void print(List<ClusterSummary> clusters) {
        List<List<String>> rows = new ArrayList<>();
        if (widths.isEmpty()) {
            rows.add(List.of("NAMESPACE", "NAME", "PHASE", "VERSION", "ENDPOINT", "NODES", "CERTIFICATES", "PROBLEM"));
            widths.addAll(List.of(0, 0, PHASE_WIDTH, 0, 0, 0, 0));
        }
        Instant now = Instant.now();
        clusters.forEach(cluster -> rows.add(Stream.of(
                        cluster.namespace(),
                        cluster.name(),
                        cluster.phase().toString(),
                        cluster.version(),
                        cluster.endpoint(),
                        cluster.nodes() + "/" + cluster.wantedNodes(),
                        cluster.certificatesExpire().isEmpty()
                                ? ""
                                : left(Duration.between(now, Instant.parse(cluster.certificatesExpire()))),
                        cluster.problem())
                .map(cell -> cell.isEmpty() ? "-" : PlainText.of(cell))
                .toList()));
        for (List<String> row : rows) {
            for (int column = 0; column < widths.size(); column++) {
                widths.set(column, Math.max(widths.get(column), row.get(column).length()));
            }
        }
        StringBuilder text = new StringBuilder();
        rows.forEach(row -> append(row, text));
        System.out.print(text);
    }

    private void append(List<String> row, StringBuilder text) {
        for (int column = withNamespace ? 0 : 1; column < widths.size(); column++) {
            String cell = row.get(column);
            text.append(
                            column == 2
                                    ? ClusterPhase.named(cell)
                                            .map(Table::painted)
                                            .orElse(cell)
                                    : cell)
                    .append(" ".repeat(widths.get(column) - cell.length() + 2));
        }
        text.append(row.get(widths.size())).append('\n');
    }

    private static String painted(ClusterPhase phase) {
        Terminal.Colour colour = switch (phase) {
            case AVAILABLE -> Terminal.Colour.GREEN;
            case BLOCKED, DEGRADED, UNAVAILABLE -> Terminal.Colour.RED;
            case PENDING, CREATING, UPDATING, PAUSED, HIBERNATED, DELETING -> Terminal.Colour.YELLOW;
        };
        return colour.paint(phase.toString());
    }

    private static String left(Duration time) {
        return time.isNegative() ? "expired" : time.toDays() > 1 ? time.toDays() + "d" : time.toHours() + "h";
    }
}
