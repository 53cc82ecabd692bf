package io.hostplane.hostedcluster.fault;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.value.Flavour;
import java.util.function.Function;

/** Two equal clusters. The model takes each step in peace, and the subject then takes it under a fault. */
record Twins(Specimen model, Specimen subject) {
    static Twins of(Rig rig, Flavour flavour) {
        return new Twins(Specimen.of(rig.service(), flavour), Specimen.of(rig.service(), flavour));
    }

    /** Their whole lives, with the end states compared after each step. */
    void live(Function<Step, Disturbance> plan) {
        for (Step step : Step.values()) {
            take(step, plan.apply(step));
        }
    }

    void take(Step step, Disturbance disturbance) {
        lead(step);
        disturbance.during(() -> step.take(subject), () -> assertAlikeAfter(step));
    }

    /** The model's half of a step. */
    void lead(Step step) {
        step.take(model);
        if (step == Step.DELETE) {
            // The rest is Kubernetes' slow removal of a namespace.
            eventually(() -> assertThat(model.cluster().controlPlane().get()).isNull());
        } else {
            eventually(() -> step.assertDone(model));
        }
    }

    void assertAlikeAfter(Step step) {
        step.assertDone(subject);
        step.assertDone(model);
        EndState.of(subject).assertEqualTo(EndState.of(model));
    }
}
