package io.hostplane.controlplane.pod;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.openshift.api.model.Route;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.api.value.Host;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.configuration.Additions;
import java.util.Optional;
import java.util.function.Supplier;

/** Applies a {@link Publication}, and learns its address. */
record Publisher(Applier applier, Diagnosis diagnosis, Surroundings surroundings) {

    /**
     * What was applied.
     *
     * @param pending why clients cannot yet use the address, if it is more than a short wait
     */
    record Published(Publication publication, Service service, Optional<Endpoint> address, Optional<Problem> pending) {
        /** Whether clients can connect. A host name from the spec is known before anything answers there. */
        boolean isReachable() {
            return pending.isEmpty() && !awaitsLoadBalancer(publication, service);
        }

        Endpoint requireAddress() {
            return address.orElseThrow(() -> pending.orElseGet(() -> new Problem(
                    Reasons.WAITING_FOR_AVAILABLE,
                    "Waiting for the management cluster to give %s an address, through %s %s."
                            .formatted(
                                    publication.entry(),
                                    publication.type() == ServicePublishing.Type.ROUTE
                                            ? "Route"
                                            : "the LoadBalancer Service",
                                    Metadata.key(service)))));
        }
    }

    /** Applies the Service and Route. A Service that is created again gets the earlier node port, so that kubeconfigs stay valid. */
    Published publish(Publication publication, Optional<Endpoint> earlier) {
        boolean byRoute = publication.type() == ServicePublishing.Type.ROUTE;
        if (byRoute && !surroundings.routesServed()) {
            throw Problem.unsupported(
                    "%s is published as a Route, and the management cluster serves no route.openshift.io. Install a router, or create the cluster again with NodePort or LoadBalancer."
                            .formatted(publication.entry()));
        }
        protectNodes(publication);
        publication.internalService().ifPresent(internal -> apply(publication, internal));
        Service service = applyService(publication, earlier);
        Optional<Route> route = byRoute ? Optional.of(apply(publication, publication.route())) : Optional.empty();
        Optional<Problem> pending = route.flatMap(Publication::refusal);
        if (awaitsLoadBalancer(publication, service)) {
            pending = diagnosis.ofLoadBalancer(service);
        }
        return new Published(publication, service, publication.address(service, route), pending);
    }

    /** Publishes a further DNS name. Only a Route needs an object for that. */
    void publishAlias(Published published, Host alias) {
        if (published.publication().type() == ServicePublishing.Type.ROUTE
                && !published.requireAddress().host().equals(alias.toString())) {
            Refusals.explained(
                    () -> applier.createOrUpdate(published.publication().aliasRoute(alias)),
                    "Correct spec.kubeAPIServerDNSName.");
        }
    }

    /**
     * Refuses a LoadBalancer port to which k3s's ServiceLB objects, as it opens that port on the nodes. An existing Service is
     * not checked again.
     */
    private void protectNodes(Publication publication) {
        LoadBalancer balancer = publication.balancer();
        if (publication.type() != ServicePublishing.Type.LOAD_BALANCER
                || balancer.className().isPresent()
                || applier.cached(Service.class, publication.namespace(), publication.serviceName())
                        .map(Service::getSpec)
                        .filter(spec -> spec.getType().equals("LoadBalancer")
                                && spec.getPorts().stream().anyMatch(it -> it.getPort() == balancer.port()))
                        .isPresent()) {
            return;
        }
        surroundings
                .serviceLb()
                .get()
                .flatMap(it -> it.objectionTo(balancer.port()))
                .ifPresent(objection -> {
                    throw Problem.invalid(
                            "spec.services publishes %s as a LoadBalancer. %s Annotate the cluster with %s, such as \"7443\", or with %s, or create it again with NodePort."
                                    .formatted(
                                            publication.entry(),
                                            objection,
                                            balancer.portAnnotation(),
                                            ControlPlaneOptions.LOAD_BALANCER_CLASS));
                });
    }

    private static boolean awaitsLoadBalancer(Publication publication, Service service) {
        return publication.type() == ServicePublishing.Type.LOAD_BALANCER
                && Publication.loadBalancerHosts(service).isEmpty();
    }

    private Service applyService(Publication publication, Optional<Endpoint> earlier) {
        if (earlier.isEmpty()) {
            return apply(publication, publication.service(0));
        }
        Optional<Service> known = applier.cached(Service.class, publication.namespace(), publication.serviceName());
        if (known.isEmpty()) {
            return applyOnPort(publication, earlier.get().port());
        }
        // This updates and never creates: a Service that was just deleted would come back on a random port.
        return explained(publication, () -> applier.update(known.get(), publication.service(0)));
    }

    private Service applyOnPort(Publication publication, int port) {
        try {
            return apply(publication, publication.service(port));
        } catch (Problem refusal) {
            // The API server reports a Service's deletion before it frees the node port.
            if (refusal.message().contains("already allocated")
                    && !surroundings.nodePortInUse().test(port)) {
                throw new Problem(
                        Reasons.WAITING_FOR_AVAILABLE,
                        "Waiting for the management cluster to free node port %d, which no Service has, for %s."
                                .formatted(port, publication.entry()));
            }
            // Another port will do, and the certificates and kubeconfigs follow it.
            return apply(publication, publication.service(0));
        }
    }

    private <T extends HasMetadata> T apply(Publication publication, T object) {
        return explained(publication, () -> applier.createOrUpdate(object));
    }

    private static <T> T explained(Publication publication, Supplier<T> request) {
        return Refusals.explained(
                request,
                (publication.serviceAnnotations().isEmpty()
                                ? ""
                                : "Check " + Additions.field(publication.name()) + ".serviceAnnotations. ")
                        + (publication.type() == ServicePublishing.Type.LOAD_BALANCER
                                ? "A Service's class cannot change, so delete the Service after a change of "
                                        + ControlPlaneOptions.LOAD_BALANCER_CLASS + ". "
                                : "")
                        + "It follows from %s in spec.services, which is immutable: mend the management cluster, or create the cluster again."
                                .formatted(publication.entry()));
    }
}
