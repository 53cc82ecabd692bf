package io.hostplane.controlplane.pod;

import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.support.spec.Specs;
import java.util.Optional;

/**
 * How a {@link Publication} uses a load balancer, if it is of that type.
 *
 * @param portAnnotation the annotation that sets the port
 * @param keepsClient whether the load balancer passes the client's address on
 */
record LoadBalancer(int port, String portAnnotation, Optional<String> className, boolean keepsClient) {
    static LoadBalancer of(ControlPlaneOptions options, String portAnnotation, int usualPort, boolean keepsClient) {
        return Specs.valid(() -> new LoadBalancer(
                options.port(portAnnotation).orElse(usualPort),
                portAnnotation,
                options.loadBalancerClass(),
                keepsClient));
    }
}
