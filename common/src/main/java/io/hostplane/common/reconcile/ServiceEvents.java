package io.hostplane.common.reconcile;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.status.Events;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.api.reconciler.Context;

/** Records Events on the service's own Deployment. A service that has a {@link SingletonReconciler} declares one as a bean. */
public final class ServiceEvents {
    private final Events events;
    private final OperatorNamespace operatorNamespace;
    private final String deploymentName;

    public ServiceEvents(Events events, OperatorNamespace operatorNamespace, String deploymentName) {
        this.events = events;
        this.operatorNamespace = operatorNamespace;
        this.deploymentName = deploymentName;
    }

    /** Returns false if the Event was refused. */
    boolean warn(Context<?> context, Problem problem) {
        KubernetesClient client = context.getClient();
        Deployment named = new DeploymentBuilder()
                .withNewMetadata()
                .withNamespace(operatorNamespace.namespace())
                .withName(deploymentName)
                .endMetadata()
                .build();
        // The stored Deployment has the UID, by which kubectl describe finds Events.
        Deployment subject = requireNonNullElse(client.resource(named).get(), named);
        String controller = context.getControllerConfiguration().getName();
        return events.record(client, subject, true, problem.reason(), controller + ": " + problem.message());
    }
}
