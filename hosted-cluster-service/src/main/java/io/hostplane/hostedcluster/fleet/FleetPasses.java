package io.hostplane.hostedcluster.fleet;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.status.Events;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import java.net.HttpURLConnection;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Runs the passes of controllers that have no status to report in. Their problems become Events of the service's Deployment. */
@Component
public final class FleetPasses {
    private static final Duration RECHECK = Duration.ofSeconds(30);

    /** For the caches to show the write that a pass has met. */
    private static final Duration AFTER_A_CONFLICT = Duration.ofMillis(250);

    private final Events events;
    private final InstallationProperties installation;
    private final OperatorNamespace operatorNamespace;
    private final Clock clock;

    /** By controller. */
    private final Map<String, Problem> announced = new ConcurrentHashMap<>();

    /** One pass. Its steps fail apart. */
    public static final class Pass {
        private final Problems problems = new Problems();
        private final Instant now;
        private Instant next = Instant.MAX;

        private Pass(Instant now) {
            this.now = now;
        }

        public Instant now() {
            return now;
        }

        public boolean step(Runnable step) {
            return problems.run(step);
        }

        /** Asks for another pass, for what no event will report. A time that has passed asks for none. */
        public void againAt(Instant time) {
            if (time.isAfter(now) && time.isBefore(next)) {
                next = time;
            }
        }
    }

    FleetPasses(
            InstallationProperties installation,
            OperatorNamespace operatorNamespace,
            Clock clock,
            ServiceIdentity identity) {
        this.events = new Events(clock, identity);
        this.installation = installation;
        this.operatorNamespace = operatorNamespace;
        this.clock = clock;
    }

    public UpdateControl<Namespace> run(Context<Namespace> context, Consumer<Pass> work) {
        UpdateControl<Namespace> control = UpdateControl.noUpdate();
        Pass pass = new Pass(clock.instant());
        try {
            pass.step(() -> work.accept(pass));
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_CONFLICT) {
                throw e;
            }
            return control.rescheduleAfter(AFTER_A_CONFLICT);
        }
        String controller = context.getControllerConfiguration().getName();
        pass.problems
                .combined()
                .ifPresentOrElse(
                        problem -> {
                            pass.againAt(pass.now.plus(RECHECK));
                            announce(context.getClient(), controller, problem);
                        },
                        () -> announced.remove(controller));
        pass.problems.throwIfUnexpected();
        return pass.next.equals(Instant.MAX) ? control : control.rescheduleAfter(Duration.between(pass.now, pass.next));
    }

    private void announce(KubernetesClient client, String controller, Problem problem) {
        if (!problem.equals(announced.get(controller))) {
            Deployment named = new DeploymentBuilder()
                    .withNewMetadata()
                    .withNamespace(operatorNamespace.namespace())
                    .withName(installation.deploymentName())
                    .endMetadata()
                    .build();
            // kubectl describe finds Events by the UID.
            Deployment subject = requireNonNullElse(client.resource(named).get(), named);
            if (events.record(client, subject, true, problem.reason(), controller + ": " + problem.message())) {
                announced.put(controller, problem);
            }
        }
    }
}
