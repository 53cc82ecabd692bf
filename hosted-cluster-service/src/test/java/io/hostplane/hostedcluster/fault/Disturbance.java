package io.hostplane.hostedcluster.fault;

import static io.hostplane.testing.Waiting.eventually;

/** What befalls the service while it works on a step. */
interface Disturbance {
    Disturbance NONE = (step, endState) -> {
        step.run();
        eventually(endState::run);
    };

    /** Takes the step, and returns once the assertions on its end state pass. */
    void during(Runnable step, Runnable endState);
}
