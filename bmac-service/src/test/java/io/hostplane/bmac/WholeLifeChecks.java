package io.hostplane.bmac;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Event;
import io.hostplane.bmac.resource.MetadataKeys;
import io.hostplane.common.remote.Json;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.Lengthy;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What holds in both flows. */
@ExtendWith(Hub.Shared.class)
abstract class WholeLifeChecks {
    final Hub hub;
    final Rack rack;
    private final boolean converged;

    WholeLifeChecks(Hub hub, boolean converged) {
        this.hub = hub;
        this.converged = converged;
        this.rack = hub.newRack(converged);
    }

    /** There is a host for each step, which misses that step's news while no service runs, and one that misses none. */
    @Test
    @Lengthy
    void aHostsWholeLifeEndsTheSameAtWhicheverStepTheServiceStops() {
        rack.addCluster("c", hub.spoke.kubeconfig());
        int steps = new Life(hub, rack, 0, converged).chapters().size();
        List<Life> lives = IntStream.rangeClosed(0, steps)
                .mapToObj(i -> new Life(hub, rack, i, converged))
                .toList();
        Life undisturbed = lives.get(steps);

        live(lives, (life, step) -> step < life);
        eventually(() -> assertThat(rack.events(undisturbed.name()))
                .extracting(event -> event.getMessage().split(":", 2)[0])
                .containsSubsequence("Booting", "Matched", "Approved", "Enrolled", "Unbound", "Booting", "Approved"));
        List<Event> story = rack.events(undisturbed.name());
        AtomicReference<AuditLog> sinceRestart = new AtomicReference<>();
        hub.whileStopped(() -> {
            IntStream.range(0, steps)
                    .forEach(i -> lives.get(i).chapters().get(i).others().run());
            sinceRestart.set(hub.server.audit());
        });
        IntStream.range(0, steps)
                .forEach(i -> lives.get(i).chapters().get(i).outcome().run());
        live(lives, (life, step) -> step > life);

        assertThat(lives).extracting(Life::result).containsOnly(undisturbed.result());

        assertThat(story).noneMatch(event -> event.getMessage().contains("api_key"));
        assertThat(sinceRestart.get().writes(Hub.USER_AGENT))
                .noneMatch(write -> write.name().startsWith(undisturbed.name()));
        assertThat(rack.events(undisturbed.name())).hasSameSizeAs(story);
        assertThat(hub.spoke
                        .client()
                        .secrets()
                        .inNamespace(Hub.MACHINE_API)
                        .list()
                        .getItems())
                .isEmpty();
        assertThat(rack.secret("c-admin-kubeconfig").get().at("/metadata/labels"))
                .isEqualTo(Json.tree(MetadataKeys.SECRET_LABELS));
    }

    private static void live(List<Life> lives, BiPredicate<Integer, Integer> due) {
        for (int step = 0; step < lives.get(0).chapters().size(); step++) {
            int now = step;
            List<Life.Chapter> chapters = IntStream.range(0, lives.size())
                    .filter(life -> due.test(life, now))
                    .mapToObj(life -> lives.get(life).chapters().get(now))
                    .toList();
            chapters.forEach(chapter -> chapter.others().run());
            chapters.forEach(chapter -> chapter.outcome().run());
        }
    }
}
