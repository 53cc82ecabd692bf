package io.hostplane.hostedcluster.cluster.status;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.KnownAnnotations;
import io.hostplane.api.Reasons;
import io.hostplane.api.Shards;
import io.hostplane.common.settings.Spelling;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the annotations of a HostedCluster or a NodePool that are meant for Hostplane, and that it does not know there. */
public final class UnknownAnnotations {
    private static final int MAX_NAMED = 10;

    /** The suggestions include HyperShift's annotations that users take for ours. */
    private static final List<String> SUGGESTIONS = Stream.of(
                    KnownAnnotations.SETTINGS,
                    KnownAnnotations.POOL_SETTINGS,
                    Set.of(GuestOptions.CLEAN_UP, ControlPlaneOptions.RESTART_DATE))
            .flatMap(Set::stream)
            .sorted()
            .toList();

    private UnknownAnnotations() {}

    /** Returns a problem that names each of them, with what was probably meant. */
    public static Optional<Problem> of(HasMetadata resource) {
        String kind = resource.getKind();
        return Optional.of(Stream.concat(
                                annotations(resource)
                                        .map(name -> "The annotation %s %s".formatted(name, advice(name, kind))),
                                labels(resource)
                                        .map(name -> "The label %s has no effect. Make it an annotation of the %s."
                                                .formatted(name, placeOf(name))))
                        .limit(MAX_NAMED)
                        .collect(joining(" ")))
                .filter(message -> !message.isEmpty())
                .map(message -> new Problem(Reasons.UNKNOWN_ANNOTATION, message));
    }

    /** A further mistake changes neither the status nor the reason, so the condition lists the names to get a new Event. */
    public static Optional<Verdict> verdict(HasMetadata resource) {
        return of(resource)
                .map(problem -> Verdict.bad(ConditionTypes.ALL_FIELDS_APPLIED, false, problem)
                        .about(Stream.concat(annotations(resource), labels(resource))
                                .toList()));
    }

    private static Stream<String> annotations(HasMetadata resource) {
        return names(resource.getMetadata().getAnnotations())
                .filter(name -> isMeantForHostplane(name)
                        && !KnownAnnotations.MARKS.contains(name)
                        && !(isSetting(name) && placeOf(name).equals(resource.getKind())));
    }

    private static Stream<String> labels(HasMetadata resource) {
        return names(resource.getMetadata().getLabels()).filter(UnknownAnnotations::isSetting);
    }

    /** The prefix may be the mistyped part, as in {@code hostplan.io/protect}. */
    private static boolean isMeantForHostplane(String name) {
        String prefix = name.substring(0, name.indexOf('/') + 1);
        return prefix.toLowerCase(Locale.ROOT).equals(KnownAnnotations.PREFIX)
                || (isSetting(KnownAnnotations.PREFIX + withoutPrefix(name))
                        && Spelling.nearest(prefix, List.of(KnownAnnotations.PREFIX, "hostplane.com/"))
                                .isPresent());
    }

    private static String advice(String name, String kind) {
        if (name.equals(Shards.LABEL)) {
            return "has no effect. Make it a label of the HostedCluster.";
        }
        if (isSetting(name)) {
            return "has no effect on a %s. Put it on the %s.".formatted(kind, placeOf(name));
        }
        String nearest = SUGGESTIONS.stream()
                .min(Comparator.comparingInt(known -> Spelling.mistakes(withoutPrefix(name), withoutPrefix(known))))
                .orElseThrow();
        return "is unknown, and has no effect. The nearest known one is %s%s."
                .formatted(nearest, placeOf(nearest).equals(kind) ? "" : ", which goes on the " + placeOf(nearest));
    }

    private static boolean isSetting(String name) {
        return KnownAnnotations.SETTINGS.contains(name) || KnownAnnotations.POOL_SETTINGS.contains(name);
    }

    private static String placeOf(String setting) {
        return KnownAnnotations.POOL_SETTINGS.contains(setting) ? "NodePool" : "HostedCluster";
    }

    private static String withoutPrefix(String name) {
        return name.substring(name.indexOf('/') + 1);
    }

    private static Stream<String> names(@Nullable Map<String, String> entries) {
        return requireNonNullElse(entries, Map.<String, String>of()).keySet().stream()
                .sorted();
    }
}
