package io.hostplane.guestconfig.cleanup;

import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.guestconfig.apply.ConnectedGuest;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Deletes IngressControllers, so that OpenShift's ingress operator removes their load balancers and DNS records. */
@Component
@Order(2)
final class IngressControllers implements CleanupTask {
    private static final Kind KIND = new Kind("operator.openshift.io/v1", "IngressController");

    @Override
    public String name() {
        return "ingress-controllers";
    }

    @Override
    public void advance(ConnectedGuest guest, RemainingResources remaining) {
        RemoteApi api = guest.api();
        api.scan(KIND, null, controller -> remaining.add(controller, api::delete));
        if (!remaining.isEmpty()) {
            // The operator waits for the routers, whose nodes may be gone.
            api.scan(Kind.POD, "openshift-ingress", pod -> remaining.add(pod, api::deleteAtOnce));
        }
    }
}
