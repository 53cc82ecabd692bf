package io.hostplane.hostedcluster.fault;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.value.Flavour;
import io.hostplane.testing.fault.ApiProxy;
import io.hostplane.testing.fault.LoggedErrors;
import io.hostplane.testing.fault.Outage;
import io.hostplane.testing.fault.Part;
import java.time.Duration;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Two replicas, while clusters are created, changed, upgraded and deleted, and one is edited without pause. */
@ExtendWith({LoggedErrors.class, Part.class})
class OutageFaults {
    @RegisterExtension
    static final Rig RIG = new Rig();

    @BeforeAll
    static void addStandby() {
        RIG.addReplica();
    }

    @ParameterizedTest
    @EnumSource
    void onlyALeaderWritesAndAllConverges(Outage outage) {
        Map<Step, Twins> due = new EnumMap<>(Step.class);
        Stream.of(Step.CREATE, Step.CHANGE, Step.UPGRADE, Step.DELETE).forEach(step -> due.put(step, before(step)));
        Specimen edited = Specimen.of(RIG.service(), Flavour.KUBERNETES);
        edited.create();
        AtomicInteger edits = new AtomicInteger();
        List<ApiProxy> proxies = RIG.replicas().stream()
                .sorted(Comparator.comparing(
                        replica -> !replica.service().actuator().isLeading()))
                .map(Rig.Replica::proxy)
                .toList();

        outage.strike(RIG.server(), proxies, () -> {
            if (edits.incrementAndGet() == 1) {
                due.forEach((step, twins) -> step.take(twins.subject()));
            }
            edited.cluster().annotate(ControlPlaneOptions.RESTART_DATE, edits.toString());
        });

        Duration recovery = Outage.awaitRecovery(() -> {
            assertThat(edited.cluster().controlPlane().require().getMetadata().getAnnotations())
                    .containsEntry(ControlPlaneOptions.RESTART_DATE, edits.toString());
            due.forEach((step, twins) -> twins.assertAlikeAfter(step));
        });
        System.out.printf("FIGURE %s: converged in %d s%n", outage, recovery.toSeconds());
        Outage.assertOnlyLeadersWrote(proxies);
        eventually(() -> assertThat(RIG.replicas())
                .allMatch(replica -> replica.service().actuator().isReady())
                .filteredOn(replica -> replica.service().actuator().isLeading())
                .hasSize(1));
    }

    /** The model has taken the step, and the subject only those that it needs first. */
    private static Twins before(Step step) {
        Twins twins = Twins.of(RIG, Flavour.KUBERNETES);
        Stream.of(Step.CREATE, Step.COME_UP)
                .filter(unused -> step != Step.CREATE)
                .forEach(earlier -> twins.take(earlier, Disturbance.NONE));
        twins.lead(step);
        return twins;
    }
}
