package io.hostplane.guestconfig.plan;

import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Service;
import io.hostplane.api.contract.BootNames;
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
import org.jspecify.annotations.Nullable;

/** Informers for objects in control-plane namespaces that other controllers have created. */
public final class ControlPlaneInformers {
    private static final String BY_NAMESPACE = "in-namespace";

    private ControlPlaneInformers() {}

    /** The informers for Services, and for the ConfigMaps that describe NodePools. */
    public static List<EventSource<?, HostedControlPlane>> eventSources(
            EventSourceContext<HostedControlPlane> context) {
        context.getPrimaryCache().addIndexer(BY_NAMESPACE, ControlPlaneInformers::namespace);
        return List.of(
                eventSource(context, Service.class, null),
                eventSource(context, ConfigMap.class, BootNames.LABEL + "=" + BootNames.POOL));
    }

    static <T extends HasMetadata> List<T> of(Context<HostedControlPlane> context, Class<T> kind) {
        var source = (InformerEventSource<T, HostedControlPlane>)
                context.eventSourceRetriever().getEventSourceFor(kind, name(kind));
        return source.byIndex(
                BY_NAMESPACE, context.getPrimaryResource().getMetadata().getNamespace());
    }

    private static <T extends HasMetadata> EventSource<T, HostedControlPlane> eventSource(
            EventSourceContext<HostedControlPlane> context, Class<T> kind, @Nullable String selector) {
        InformerEventSource<T, HostedControlPlane> source = new InformerEventSource<>(
                InformerEventSourceConfiguration.from(kind, HostedControlPlane.class)
                        .withName(name(kind))
                        .withLabelSelector(selector)
                        .withItemStore(new TransformingItemStore<T>(ControlPlaneInformers::stripped))
                        .withPrimaryToSecondaryMapper(controlPlane -> Set.of())
                        .withSecondaryToPrimaryMapper(object ->
                                context
                                        .getPrimaryCache()
                                        .byIndex(
                                                BY_NAMESPACE,
                                                object.getMetadata().getNamespace())
                                        .stream()
                                        .map(ResourceID::fromResource)
                                        .collect(toSet()))
                        .build(),
                context);
        source.addIndexer(BY_NAMESPACE, ControlPlaneInformers::namespace);
        return source;
    }

    private static String name(Class<?> kind) {
        return "neighbouring-" + kind.getSimpleName();
    }

    private static List<String> namespace(HasMetadata object) {
        return List.of(object.getMetadata().getNamespace());
    }

    private static <T extends HasMetadata> T stripped(T object) {
        object.getMetadata().setManagedFields(List.of());
        object.getMetadata().setAnnotations(Map.of());
        if (object instanceof Service service) {
            service.getSpec().setSelector(Map.of());
        }
        return object;
    }
}
