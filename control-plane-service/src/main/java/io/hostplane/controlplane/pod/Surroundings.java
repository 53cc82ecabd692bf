package io.hostplane.controlplane.pod;

import io.hostplane.client.fleet.ServiceLb;
import io.hostplane.support.network.Destinations;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/**
 * What all control planes on this management cluster have in common.
 *
 * @param ourNamespace where Hostplane's services run
 * @param assignsUsers whether it picks each namespace's user, as OpenShift does
 * @param nodePortInUse whether any Service has that node port; it makes a request
 * @param serviceLb k3s's load balancer, if it runs here; it makes requests too
 */
record Surroundings(
        PodRuntimeProperties properties,
        Destinations destinations,
        String ourNamespace,
        boolean routesServed,
        boolean assignsUsers,
        IntPredicate nodePortInUse,
        Supplier<Optional<ServiceLb>> serviceLb) {}
