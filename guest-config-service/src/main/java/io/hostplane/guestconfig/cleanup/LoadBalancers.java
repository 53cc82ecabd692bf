package io.hostplane.guestconfig.cleanup;

import io.hostplane.common.remote.Kind;
import io.hostplane.guestconfig.apply.ConnectedGuest;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** A cloud's controller removes a load balancer with its Service. */
@Component
@Order(3)
final class LoadBalancers implements CleanupTask {
    /** As a label or an annotation. The ingress operator would make such a Service again. */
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
