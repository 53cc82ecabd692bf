package io.hostplane.controlplane.operation;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.NumberedWrites;
import io.hostplane.testing.fault.ApiProxy;
import io.hostplane.testing.fault.LoggedErrors;
import io.hostplane.testing.fault.Outage;
import io.hostplane.testing.fault.Part;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A real guest takes writes while the management cluster fails the service. */
@ExtendWith(Part.class)
class GuestFaults {
    private static final AtomicInteger EDITS = new AtomicInteger();

    private static ApiServer server;
    private static ApiProxy proxy;
    private static ForkedService service;
    private static Plane plane;

    @BeforeAll
    static void start() {
        server = ApiServer.start();
        proxy = new ApiProxy(server, ForkedService.NAME);
        service = new ForkedService(
                server,
                Map.of("hostplane.kubernetes.kubeconfig", proxy.kubeconfig().toString()));
        plane = new Plane(server.client(), server.newNamespace())
                .create("unharmed", "{}", Map.of())
                .awaitRest();
    }

    @AfterAll
    static void stop() throws Exception {
        for (AutoCloseable started : Arrays.asList(service, proxy, server)) {
            if (started != null) {
                started.close();
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void theGuestIsNotHarmed(Outage outage) {
        Map<String, ProcessGroup.Started> processes =
                service.guest(plane.namespace()).state().started();
        String kubeconfig = plane.kubeconfig();
        int logged = service.log().length();

        try (NumberedWrites writes = new NumberedWrites(() -> kubeconfig)) {
            // This field changes no process, but the status must follow its generation.
            outage.strike(
                    server,
                    List.of(proxy),
                    () -> plane.patchSpec("{\"channel\":\"edit-%d\"}".formatted(EDITS.incrementAndGet())));

            Duration recovery = Outage.awaitRecovery(() -> {
                HostedControlPlane now = plane.resource().require();
                assertThat(Condition.find(now.status().conditions(), ConditionTypes.AVAILABLE)
                                .filter(Condition::holds))
                        .map(Condition::observedGeneration)
                        .contains(now.getMetadata().getGeneration());
            });
            writes.assertNoneLost();
            System.out.printf(
                    "FIGURE %s: converged in %d s; the guest took %d writes, at most %d ms apart%n",
                    outage,
                    recovery.toSeconds(),
                    writes.acknowledged().size(),
                    writes.longestSilence().toMillis());
        }

        assertThat(service.guest(plane.namespace()).state().started()).isEqualTo(processes);
        assertThat(plane.kubeconfig()).isEqualTo(kubeconfig);
        Outage.assertOnlyLeadersWrote(List.of(proxy));
        LoggedErrors.assertNoneIn(service.log().substring(logged));
    }
}
