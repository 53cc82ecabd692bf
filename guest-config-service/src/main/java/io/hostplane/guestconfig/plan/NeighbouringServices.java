package io.hostplane.guestconfig.plan;

import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Service;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.TransformingItemStore;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The Services of control-plane namespaces, whoever made them. */
public final class NeighbouringServices {
    private static final String BY_NAMESPACE = "in-namespace";

    private NeighbouringServices() {}

    public static EventSource<Service, HostedControlPlane> eventSource(EventSourceContext<HostedControlPlane> context) {
        context.getPrimaryCache().addIndexer(BY_NAMESPACE, NeighbouringServices::namespace);
        InformerEventSource<Service, HostedControlPlane> source = new InformerEventSource<>(
                InformerEventSourceConfiguration.from(Service.class, HostedControlPlane.class)
                        .withItemStore(new TransformingItemStore<Service>(NeighbouringServices::stripped))
                        .withPrimaryToSecondaryMapper(controlPlane -> Set.of())
                        .withSecondaryToPrimaryMapper(service ->
                                context
                                        .getPrimaryCache()
                                        .byIndex(
                                                BY_NAMESPACE,
                                                service.getMetadata().getNamespace())
                                        .stream()
                                        .map(ResourceID::fromResource)
                                        .collect(toSet()))
                        .build(),
                context);
        source.addIndexer(BY_NAMESPACE, NeighbouringServices::namespace);
        return source;
    }

    static List<Service> of(Context<HostedControlPlane> context) {
        var source = (InformerEventSource<Service, HostedControlPlane>)
                context.eventSourceRetriever().getEventSourceFor(Service.class);
        return source.byIndex(
                BY_NAMESPACE, context.getPrimaryResource().getMetadata().getNamespace());
    }

    private static List<String> namespace(HasMetadata object) {
        return List.of(object.getMetadata().getNamespace());
    }

    private static Service stripped(Service service) {
        service.getMetadata().setManagedFields(List.of());
        service.getMetadata().setAnnotations(Map.of());
        service.getSpec().setSelector(Map.of());
        return service;
    }
}
