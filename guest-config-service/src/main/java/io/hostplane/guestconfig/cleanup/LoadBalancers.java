package io.hostplane.guestconfig.cleanup;

import io.hostplane.common.remote.Kind;
import io.hostplane.guestconfig.apply.ConnectedGuest;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Deletes Services of the type LoadBalancer, so that the cloud's controller removes their load balancers. */
@Component
@Order(3)
final class LoadBalancers implements CleanupTask {
    /** This label or annotation marks a Service that the ingress operator would recreate. */
    private static final String OWNER = "ingresscontroller.operator.openshift.io/owning-ingresscontroller";

    @Override
    public String name() {
        return "loadbalancers";
    }

    @Override
    public void advance(ConnectedGuest guest, RemainingResources remaining) {
        guest.api().scan(Kind.SERVICE, null, service -> {
            if (service.at("/spec/type").asText().equals("LoadBalancer")) {
                if (service.at("/metadata/labels").has(OWNER)
                        || service.at("/metadata/annotations").has(OWNER)) {
                    remaining.add(service);
                } else {
                    remaining.add(service, guest.api()::delete);
                }
            }
        });
    }
}
