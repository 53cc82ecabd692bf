package io.hostplane.ignition.openshift;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.openshift.api.model.Route;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.Host;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.management.ManagementSettings;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.support.workload.Workloads;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Orders the requests of one pass. What they contain is decided by pure functions. */
final class ServerReconciliation {
    private final Context<HostedControlPlane> context;
    private final IgnitionServerInputs site;
    private final Certificates certificates;
    private final Set<Class<? extends HasMetadata>> served;
    private final ManagementSettings management;
    private final Problems problems;
    private final Applier applier;
    private final List<Deployment> deployments = new ArrayList<>();
    private final Set<String> missing = new TreeSet<>();

    /**
     * What a pass has to say, unless it met a problem.
     *
     * @param renewAt when the certificate or its CA will need a pass
     */
    record Outcome(Verdict verdict, Optional<Instant> renewAt) {}

    ServerReconciliation(
            Context<HostedControlPlane> context,
            IgnitionServerInputs site,
            Certificates certificates,
            Set<Class<? extends HasMetadata>> served,
            ManagementSettings management,
            Problems problems) {
        this.management = management;
        this.context = context;
        this.site = site;
        this.certificates = certificates;
        this.served = served;
        this.problems = problems;
        this.applier = new Applier(context);
    }

    Outcome run(Instant now) {
        if (site.isDisabled()) {
            prune();
            return new Outcome(ServerReport.disabled(), Optional.empty());
        }
        List<Host> hosts = publish(Publication.of(site));
        if (hosts.isEmpty()) {
            return new Outcome(
                    ServerReport.waitingFor(
                            "a router to admit Route %s/%s".formatted(site.namespace(), IgnitionServerInputs.SERVER)),
                    Optional.empty());
        }
        Optional<Instant> renewAt = site.managesPki()
                ? problems.attempt(() -> certify(hosts, now)).flatMap(Certificates.Serving::renewAt)
                : Optional.empty();
        problems.run(() -> Components.server(site).forEach(this::apply));
        if (site.hasProxy()) {
            problems.run(() -> Components.proxy(site).forEach(this::apply));
        }
        if (served.contains(PodMonitor.class)) {
            problems.run(() -> applier.createOrUpdate(Components.podMonitor(site)));
        }
        if (problems.isEmpty()) {
            prune();
        }
        return new Outcome(ServerReport.of(deployments, missing), renewAt);
    }

    /** Returns the hosts that workers connect to, if they are known. */
    private List<Host> publish(Publication publication) {
        publication.services().forEach(service -> problems.run(() -> applier.createOrUpdate(service)));
        if (!publication.usesRoute()) {
            return List.of(publication.nodePortHost());
        }
        if (!served.contains(Route.class)) {
            throw new Problem(
                    Reasons.CRD_NOT_INSTALLED,
                    "spec.services publishes Ignition as a Route, and the management cluster serves no route.openshift.io. Install a router.");
        }
        return Publication.admittedHosts(applier.createOrUpdate(
                publication.route(applier.find(Route.class, site.namespace(), IgnitionServerInputs.SERVER))));
    }

    private Certificates.Serving certify(List<Host> hosts, Instant now) {
        Secret stored = applier.cached(Secret.class, site.namespace(), Certificates.AUTHORITY)
                .filter(applier::owns)
                .orElseGet(() -> applier.createOrAdopt(certificates.newAuthority(site.namespace())));
        Secret authority = certificates
                .rotation(stored, now)
                .map(step -> applier.patch(stored, step))
                .orElse(stored);
        Certificates.Serving serving = certificates.serving(
                authority, applier.find(Secret.class, site.namespace(), Certificates.SERVING), hosts, now);
        applier.createOrUpdate(serving.secret());
        return serving;
    }

    private void apply(HasMetadata object) {
        if (object instanceof Deployment deployment) {
            applier.find(
                            Deployment.class,
                            site.namespace(),
                            deployment.getMetadata().getName())
                    .ifPresent(existing -> Components.keepSelector(deployment, existing));
            management.applyTo(
                    deployment.getSpec().getTemplate().getSpec().getContainers().get(0));
            Workloads.stampContent(
                    deployment,
                    name -> mounted(Secret.class, name).map(Secret::getData),
                    name -> mounted(ConfigMap.class, name).map(ConfigMap::getData));
            deployments.add(applier.createOrUpdate(deployment));
        } else {
            applier.createOrUpdate(object);
        }
    }

    /** One of ours, or else one that the payload or the user makes, which is followed by name. */
    private <T extends HasMetadata> Optional<T> mounted(Class<T> kind, String name) {
        ResourceID id = new ResourceID(name, site.namespace());
        Optional<T> found = applier.cached(kind, site.namespace(), name)
                .or(() -> Optional.ofNullable(
                        ReferencedObjects.read(context, kind, name, Set.of(id)).get(id)));
        if (found.isEmpty()) {
            missing.add("%s %s/%s".formatted(kind.getSimpleName(), site.namespace(), name));
        }
        return found;
    }

    /** The certificate stays with its CA: it may be the user's by now. */
    private void prune() {
        applier.prune(object -> !(object instanceof Secret));
    }
}
