package io.hostplane.hostedcluster.fault;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.value.Flavour;
import io.hostplane.testing.fault.LoggedErrors;
import io.hostplane.testing.fault.Part;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith({LoggedErrors.class, Part.class})
class KillFaults {
    private static final int EVERY = Integer.getInteger("hostplane.faults.kill-every", 1);

    @RegisterExtension
    static final Rig RIG = new Rig();

    @ParameterizedTest
    @EnumSource
    void aKillAfterEachWriteChangesNoEndState(Flavour flavour) {
        Kills kills = new Kills(RIG, write -> write % EVERY == 0);

        Twins.of(RIG, flavour).live(step -> kills);

        System.out.printf("FIGURE %s: %d kills%n", flavour, kills.count());
        assertThat(kills.count()).isGreaterThan(Step.values().length / EVERY);
    }
}
