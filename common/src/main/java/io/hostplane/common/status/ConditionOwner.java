package io.hostplane.common.status;

import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.v1beta1.Condition;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A few conditions that one controller maintains in a status that mostly belongs to another.
 *
 * @param manager its field manager, which must differ from the service's
 */
public record ConditionOwner(String manager, Set<String> types) {
    /** The condition keeps its earlier transition time while its status and reason stay the same. */
    public static Condition condition(Verdict verdict, @Nullable List<Condition> before, Instant now) {
        Instant since = Condition.find(before, verdict.type())
                .filter(old ->
                        old.status().equals(verdict.status()) && old.reason().equals(verdict.reason()))
                .map(Condition::lastTransitionTime)
                .orElse(now.truncatedTo(ChronoUnit.SECONDS));
        return new Condition(
                verdict.type(), verdict.status(), verdict.reason(), Events.publishable(verdict.message()), null, since);
    }

    /** Returns the resource as written, or nothing if it has these conditions already. */
    public <T extends HasMetadata> Optional<T> write(
            KubernetesClient client, T resource, @Nullable List<Condition> before, List<Condition> wanted) {
        Set<Condition> present = Stream.ofNullable(before)
                .flatMap(List::stream)
                .filter(condition -> types.contains(condition.type()))
                .collect(toSet());
        if (present.equals(Set.copyOf(wanted))) {
            return Optional.empty();
        }
        return Optional.of(StatusWriter.applyPart(client, resource, manager, Map.of("conditions", wanted)));
    }
}
