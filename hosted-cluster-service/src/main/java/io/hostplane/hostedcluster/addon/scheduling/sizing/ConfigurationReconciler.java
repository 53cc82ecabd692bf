package io.hostplane.hostedcluster.addon.scheduling.sizing;

import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.scheduling.ClusterSizingConfiguration;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.common.cache.Watched;
import io.hostplane.common.controller.OptionalApi;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.ServiceEvents;
import io.hostplane.common.reconcile.SingletonReconciler;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.status.ConditionOwner;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.support.workload.StaticObjects;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;

/** Creates the default ClusterSizingConfiguration if there is none, and reports in its status whether it is valid. */
@Component
@ConditionalOnBooleanProperty("hostplane.sizing.enabled")
@OptionalApi(alsoNeeds = ClusterSizingConfiguration.class)
@ControllerConfiguration(name = "sizing-configuration")
final class ConfigurationReconciler extends SingletonReconciler {
    private static final String VALID = "ClusterSizingConfigurationValid";
    private static final ConditionOwner OWNER = new ConditionOwner("hostedclustersizingvalidator", Set.of(VALID));

    /**
     * The default is created only at start. Later, a deleted configuration is about to be replaced, and the default would resize
     * clusters.
     */
    private volatile boolean seen;

    ConfigurationReconciler(ServiceEvents events, Clock clock) {
        super(events, clock);
    }

    @Override
    public List<EventSource<?, Namespace>> prepareEventSources(EventSourceContext<Namespace> context) {
        return List.of(Watched.named(context, ClusterSizingConfiguration.class, null, ClusterSizingConfiguration.NAME));
    }

    @Override
    protected List<Step> steps(Reconciliation<Namespace> reconciliation) {
        KubernetesClient client = reconciliation.client();
        Optional<ClusterSizingConfiguration> found = Watched.get(
                reconciliation.context(), ClusterSizingConfiguration.class, ClusterSizingConfiguration.NAME);
        seen |= found.isPresent();
        return List.of(
                Step.run("create the default sizes", () -> createDefault(client))
                        .onlyIf(() -> !seen),
                Step.run("validate the sizes", () -> validate(client, found.orElseThrow(), reconciliation.now()))
                        .onlyIf(found::isPresent));
    }

    private void createDefault(KubernetesClient client) {
        client.resource(new StaticObjects(getClass()).read("usual-sizes", ClusterSizingConfiguration.class))
                .create();
        seen = true;
    }

    private static void validate(KubernetesClient client, ClusterSizingConfiguration configuration, Instant now) {
        Problems problems = new Problems();
        problems.run(() -> Sizes.of(configuration));
        List<Condition> before = configuration.getStatus() == null
                ? List.of()
                : configuration.getStatus().conditions();
        Verdict verdict = Verdict.unless(problems.combined(), VALID, "The sizes cover every number of nodes once.");
        OWNER.write(client, configuration, before, List.of(ConditionOwner.condition(verdict, before, now)));
    }
}
