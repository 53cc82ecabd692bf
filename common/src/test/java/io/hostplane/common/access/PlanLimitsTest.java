package io.hostplane.common.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import io.hostplane.api.plan.PlanResult;
import io.hostplane.common.plan.PlanEndpoint;
import org.junit.jupiter.api.Test;
import org.springframework.http.HttpStatus;

class PlanLimitsTest {
    private final Caller caller = new Caller(null, new UserInfo());
    private int toMake;

    /** Each plan asks for the next, and so is still being made. */
    private final PlanEndpoint endpoint = new PlanEndpoint((who, submission) -> --toMake > 0 ? plan() : null);

    @Test
    void plansAtOnce() {
        assertThatCode(() -> atOnce(2)).doesNotThrowAnyException();
        assertThatThrownBy(() -> atOnce(3))
                .isInstanceOfSatisfying(
                        Refused.class, refused -> assertThat(refused.status()).isEqualTo(HttpStatus.TOO_MANY_REQUESTS));
        assertThatCode(() -> atOnce(2))
                .as("Plans that fail give their places back")
                .doesNotThrowAnyException();
    }

    private void atOnce(int plans) {
        toMake = plans;
        plan();
    }

    private PlanResult plan() {
        return endpoint.plan(caller, "kind: Secret");
    }
}
