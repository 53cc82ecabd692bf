package io.hostplane.common.plan;

import io.hostplane.api.plan.PlanResult;
import io.hostplane.common.access.Caller;
import io.hostplane.common.access.Guarded;
import io.hostplane.common.access.Refused;
import java.security.Principal;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.http.HttpStatus;

/** {@code /actuator/plan}. */
@Endpoint(id = "plan")
public final class PlanEndpoint implements Guarded {
    /** Only two plans run at once, because the probes need the server's other threads. */
    private final Semaphore places = new Semaphore(2);

    private final PlanService planService;

    public PlanEndpoint(PlanService planService) {
        this.planService = planService;
    }

    @WriteOperation
    public PlanResult plan(@Nullable Principal principal, String manifests) {
        Caller caller = Caller.of(principal);
        if (!places.tryAcquire()) {
            throw new Refused(HttpStatus.TOO_MANY_REQUESTS, "Two plans are being made. Ask again.");
        }
        try {
            return planService.plan(caller, PlanRequest.read(manifests));
        } finally {
            places.release();
        }
    }
}
