package io.hostplane.hostedcluster.fault;

import static io.hostplane.api.ConditionTypes.RECONCILIATION_SUCCEEDED;
import static io.hostplane.api.value.Flavour.KUBERNETES;
import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.v1beta1.HostedClusterSpec;
import io.hostplane.hostedcluster.fault.StaleCache.Events;
import io.hostplane.hostedcluster.fault.StaleCache.From;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.fault.Fate;
import io.hostplane.testing.fault.FaultyProxy;
import io.hostplane.testing.fault.LoggedErrors;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The short form of the fault suite: a sample of what the {@code *Faults} classes do. */
@ExtendWith(LoggedErrors.class)
class FaultsTest {
    /** A busy machine must not end the leader's term, which would refill its caches. */
    @RegisterExtension
    static final Rig RIG = new Rig(() -> List.of(
            "--hostplane.leader-election.lease-duration=120s", "--hostplane.leader-election.renew-deadline=100s"));

    private final Random random = new Random(Long.getLong("hostplane.faults.seed", 1));

    @Test
    @Lengthy
    void killsAndStaleCachesChangeNoEndState() {
        int fatal = 1 + random.nextInt(6);
        Kills kills = new Kills(RIG, write -> write == fatal);
        StaleCache late = new StaleCache(RIG, StaleCache.ALL, From.THE_FIRST_WRITE, Events.LATE);
        StaleCache dropped = new StaleCache(RIG, StaleCache.ALL, From.THE_START, Events.DROPPED);
        List<Disturbance> between = new ArrayList<>(List.of(late, late, late, dropped, dropped, dropped));
        Collections.shuffle(between, random);
        Iterator<Disturbance> next = between.iterator();

        Twins.of(RIG, KUBERNETES).live(step -> step == Step.CREATE || step == Step.DELETE ? kills : next.next());

        assertThat(List.of((long) kills.count(), late.count(), dropped.count())).doesNotContain(0L);
    }

    @Test
    void anObjectThatComesAndGoesBetweenTwoListsIsMadeAgain() {
        Specimen it = Specimen.of(RIG.service(), KUBERNETES);
        it.create();
        eventually(() -> it.assertHolds(RECONCILIATION_SUCCEEDED));

        // The watch of the sources stays, since its loss brings every cluster a pass.
        new StaleCache(RIG, StaleCache.OWN_SECRETS, From.THE_START, Events.DROPPED)
                .during(
                        () -> {
                            Step.CHANGE.take(it);
                            eventually(() -> Step.assertSshKey(it, "first"));
                            RIG.proxy().awaitQuiet();
                            Step.LOSE_A_COPY.take(it);
                        },
                        () -> Step.assertSshKey(it, "first"));
    }

    @Test
    void refusedAndBrokenRequestsChangeNoEndState() {
        List<Fate> faults = List.of(Fate.status(429), Fate.status(500), new Fate.Broken());
        AtomicInteger requests = new AtomicInteger();
        int offset = random.nextInt(faults.size());

        Twins.of(RIG, KUBERNETES).take(Step.CREATE, (step, endState) -> {
            RIG.proxy().follow(request -> {
                int number = request.isForLease() ? 0 : requests.incrementAndGet();
                return number % 2 == 1 && number < 12
                        ? faults.get((number / 2 + offset) % faults.size())
                        : new Fate.Relayed(request);
            });
            try {
                Disturbance.NONE.during(step, endState);
            } finally {
                RIG.proxy().follow(FaultyProxy.Rule.NO_FAULT);
            }
        });

        assertThat(requests).hasValueGreaterThan(2 * faults.size());
    }

    @Test
    void aChangedFieldGivesWhatAFreshClusterHas() {
        List<SpecChange> changes = new ArrayList<>(SpecChange.ALL);
        changes.remove(SpecChange.AWS_TAGS);
        Collections.shuffle(changes, random);

        changes.subList(0, 3).forEach(change -> change.check(RIG, KUBERNETES));
    }

    @Test
    void everyFieldOfTheSpecIsChangedOrListedAsImmutable() {
        assertThat(Stream.concat(SpecChange.ALL.stream().map(SpecChange::field), SpecChange.IMMUTABLE.stream()))
                .containsExactlyInAnyOrderElementsOf(Stream.of(HostedClusterSpec.class.getRecordComponents())
                        .map(RecordComponent::getName)
                        .toList());
    }
}
