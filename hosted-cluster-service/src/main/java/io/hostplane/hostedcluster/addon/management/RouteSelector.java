package io.hostplane.hostedcluster.addon.management;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.cache.Watched;
import io.hostplane.common.controller.OptionalApi;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.ServiceEvents;
import io.hostplane.common.reconcile.SingletonReconciler;
import io.hostplane.common.reconcile.Step;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;

/** Stops OpenShift's default router from serving Routes meant for a control plane's router or the shared one. Some are private. */
@Component
@ConditionalOnBooleanProperty(name = "hostplane.management.route-selector", matchIfMissing = true)
@OptionalApi(alsoNeeds = Config.IngressController.class)
@ControllerConfiguration(name = "route-selector")
final class RouteSelector extends SingletonReconciler {
    private static final String NAME = "default";

    RouteSelector(ServiceEvents events, Clock clock) {
        super(events, clock);
    }

    @Override
    public List<EventSource<?, Namespace>> prepareEventSources(EventSourceContext<Namespace> context) {
        return List.of(Watched.named(context, Config.IngressController.class, "openshift-ingress-operator", NAME)
                .by(ExternalResource::spec));
    }

    @Override
    protected List<Step> steps(Reconciliation<Namespace> reconciliation) {
        Context<Namespace> context = reconciliation.context();
        return List.of(Step.run(
                "exclude our Routes from the default router",
                () -> Watched.get(context, Config.IngressController.class, NAME)
                        .ifPresent(router -> exclude(context.getClient(), router))));
    }

    private static void exclude(KubernetesClient client, Config.IngressController router) {
        List<JsonNode> present = router.spec()
                .at("/routeSelector/matchExpressions")
                .valueStream()
                .toList();
        List<JsonNode> wanted = excludingOurs(present);
        if (!wanted.equals(present)) {
            MergePatch.sendIfUnchanged(
                    client, router, Map.of("spec", Map.of("routeSelector", Map.of("matchExpressions", wanted))));
        }
    }

    private static List<JsonNode> excludingOurs(List<JsonNode> expressions) {
        JsonNode exclusion = JsonNodeFactory.instance
                .objectNode()
                .put("key", Metadata.CONTROL_PLANE_LABEL)
                .put("operator", "DoesNotExist");
        return Stream.concat(expressions.stream(), Stream.of(exclusion))
                .map(expression -> expression.path("key").equals(exclusion.get("key")) ? exclusion : expression)
                .distinct()
                .toList();
    }
}
