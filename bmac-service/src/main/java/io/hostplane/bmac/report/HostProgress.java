package io.hostplane.bmac.report;

import static java.util.stream.Collectors.joining;

import io.hostplane.common.status.Events;
import io.hostplane.common.status.Problem;
import java.util.List;
import java.util.stream.Stream;

/**
 * The phase that a host is in, and what it waits for.
 *
 * @param waitsFor completes "It waits for"
 * @param problems what a person must fix
 */
public record HostProgress(HostPhase step, String waitsFor, List<Problem> problems) {
    public HostProgress with(List<Problem> more) {
        return new HostProgress(
                step, waitsFor, Stream.concat(problems.stream(), more.stream()).toList());
    }

    String reason() {
        return problems.isEmpty() ? step.toString() : problems.get(0).reason();
    }

    List<String> complaints() {
        return problems.stream()
                .map(Problem::message)
                .distinct()
                .map(Events::publishable)
                .toList();
    }

    String message() {
        return Events.publishable(
                Stream.concat(Stream.of("%s: waits for %s.".formatted(step, waitsFor)), complaints().stream())
                        .collect(joining(" ")));
    }
}
