package io.hostplane.guestconfig;

import io.fabric8.openshift.api.model.Route;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.ServiceUnderTest;
import java.util.List;

/** This service alone. The tests write its HostedControlPlanes by hand. */
public final class RunningService extends ServiceUnderTest {
    public static final String USER_AGENT = "hostplane-guest-config-service";

    public static final class Shared extends SharedResolver<RunningService> {
        public Shared() {
            super(
                    RunningService.class,
                    server -> new RunningService(
                            server, "--hostplane.guests.probe-interval=1s", "--hostplane.guests.request-timeout=6s"));
        }
    }

    public RunningService(ApiServer server, String... properties) {
        super(
                server.install(Route.class, "openshift"),
                "guest-config-service",
                GuestConfigApplication.class,
                all(registry(), List.of(properties)));
    }

    /** A namespace for a control plane. Other objects in it may be made before {@link Plane#create}. */
    public Plane newPlane() {
        return new Plane(server().client(), server().newNamespace());
    }
}
