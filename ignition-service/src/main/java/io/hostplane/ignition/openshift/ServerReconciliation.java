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
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.reconcile.StepResult;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.support.workload.Workloads;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The steps of one reconciliation of an ignition server. {@link ServerEndpoint} and {@link ServerObjects} build the objects. */
final class ServerReconciliation {
    private final Reconciliation<HostedControlPlane> reconciliation;
    private final IgnitionServerInputs inputs;
    private final Certificates certificates;
    private final Set<Class<? extends HasMetadata>> served;
    private final ManagementSettings management;
    private final Problems problems;
    private final Applier applier;
    private final List<Deployment> deployments = new ArrayList<>();
    private final Set<String> missing = new TreeSet<>();

    private List<Host> hosts = List.of();
    private Optional<Instant> renewAt = Optional.empty();

    ServerReconciliation(
            Reconciliation<HostedControlPlane> reconciliation,
            IgnitionServerInputs inputs,
            Certificates certificates,
            Set<Class<? extends HasMetadata>> served,
            ManagementSettings management) {
        this.reconciliation = reconciliation;
        this.inputs = inputs;
        this.certificates = certificates;
        this.served = served;
        this.management = management;
        this.problems = reconciliation.problems();
        this.applier = reconciliation.applier();
    }

    List<Step> steps() {
        if (inputs.isDisabled()) {
            return List.of(Step.run("remove the server", this::prune));
        }
        return List.of(
                Step.of("publish the server", this::publish),
                Step.run("ensure the certificates", this::ensureCertificates)
                        .onlyIf(inputs::managesPki)
                        .failsAlone(),
                Step.run("apply the server", () -> ServerObjects.server(inputs).forEach(this::apply))
                        .failsAlone(),
                Step.run("apply the proxy", () -> ServerObjects.proxy(inputs).forEach(this::apply))
                        .onlyIf(inputs::hasProxy)
                        .failsAlone(),
                Step.run("apply the PodMonitor", () -> apply(ServerObjects.podMonitor(inputs)))
                        .onlyIf(() -> served.contains(PodMonitor.class))
                        .failsAlone(),
                Step.run("prune", this::prune).onlyIf(problems::isEmpty),
                Step.run("schedule the renewal", () -> renewAt.ifPresent(reconciliation::requeueAt))
                        .onlyIf(problems::isEmpty));
    }

    /** The condition, once the steps have run without a problem. */
    Verdict verdict() {
        if (inputs.isDisabled()) {
            return ServerReport.disabled();
        }
        return reconciliation.result() instanceof StepResult.Waiting waiting
                ? ServerReport.waitingFor(waiting.what())
                : ServerReport.of(deployments, missing);
    }

    /** Applies the Services and the Route, and learns the hosts that workers connect to. */
    private StepResult publish() {
        ServerEndpoint endpoint = ServerEndpoint.of(inputs);
        endpoint.services().forEach(service -> problems.run(() -> applier.createOrUpdate(service)));
        if (!endpoint.usesRoute()) {
            hosts = List.of(endpoint.nodePortHost());
            return StepResult.DONE;
        }
        if (!served.contains(Route.class)) {
            return StepResult.failed(
                    new Problem(
                            Reasons.CRD_NOT_INSTALLED,
                            "spec.services publishes Ignition as a Route, and the management cluster serves no route.openshift.io. Install a router."));
        }
        hosts = ServerEndpoint.admittedHosts(applier.createOrUpdate(
                endpoint.route(applier.find(Route.class, inputs.namespace(), IgnitionServerInputs.SERVER))));
        return hosts.isEmpty()
                ? StepResult.waitingFor(
                        "a router to admit Route %s/%s".formatted(inputs.namespace(), IgnitionServerInputs.SERVER))
                : StepResult.DONE;
    }

    private void ensureCertificates() {
        Instant now = reconciliation.now();
        Secret stored = applier.cached(Secret.class, inputs.namespace(), Certificates.AUTHORITY)
                .filter(applier::owns)
                .orElseGet(() -> applier.createOrAdopt(certificates.newAuthority(inputs.namespace())));
        Secret authority = certificates
                .rotation(stored, now)
                .map(step -> applier.patch(stored, step))
                .orElse(stored);
        Certificates.Serving serving = certificates.serving(
                authority, applier.find(Secret.class, inputs.namespace(), Certificates.SERVING), hosts, now);
        applier.createOrUpdate(serving.secret());
        renewAt = serving.renewAt();
    }

    private void apply(HasMetadata object) {
        if (object instanceof Deployment deployment) {
            applier.find(
                            Deployment.class,
                            inputs.namespace(),
                            deployment.getMetadata().getName())
                    .ifPresent(existing -> ServerObjects.reuseSelector(deployment, existing));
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

    /** Finds an object that the pods mount. One that the release's operator or the user makes is watched by name. */
    private <T extends HasMetadata> Optional<T> mounted(Class<T> kind, String name) {
        ResourceID id = new ResourceID(name, inputs.namespace());
        Optional<T> found = applier.cached(kind, inputs.namespace(), name)
                .or(() -> Optional.ofNullable(ReferencedObjects.read(reconciliation.context(), kind, name, Set.of(id))
                        .get(id)));
        if (found.isEmpty()) {
            missing.add("%s %s/%s".formatted(kind.getSimpleName(), inputs.namespace(), name));
        }
        return found;
    }

    /** Secrets are never pruned, since the user may have put a CA or a certificate of their own into them. */
    private void prune() {
        applier.prune(object -> !(object instanceof Secret));
    }
}
