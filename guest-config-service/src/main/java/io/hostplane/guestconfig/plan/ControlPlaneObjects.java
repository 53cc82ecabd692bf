package io.hostplane.guestconfig.plan;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.openshift.api.model.Route;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.PoolRecord;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.remote.Json;
import io.hostplane.common.status.Problem;
import io.hostplane.support.spec.Specs;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Reads the control plane and the objects in its namespace. A change to anything that was read triggers a
 * reconciliation. Callers must not pass a name that comes from the guest.
 */
public final class ControlPlaneObjects {
    private final Context<HostedControlPlane> context;
    private final JsonNode spec;
    private final Map<Class<? extends HasMetadata>, Set<ResourceID>> read = new HashMap<>();

    public ControlPlaneObjects(Context<HostedControlPlane> context) {
        this.context = context;
        this.spec = Json.tree(controlPlane().getSpec());
    }

    public HostedControlPlane controlPlane() {
        return context.getPrimaryResource();
    }

    /** The control plane's spec as JSON. */
    public JsonNode spec() {
        return spec;
    }

    public String namespace() {
        return controlPlane().getMetadata().getNamespace();
    }

    public GuestOptions options() {
        return new GuestOptions(controlPlane());
    }

    /** Finds a Secret, a ConfigMap or a Deployment. It finds a Route too, if {@link #routesServed}. */
    public <T extends HasMetadata> Optional<T> find(Class<T> kind, String name) {
        ResourceID id = new ResourceID(name, namespace());
        Set<ResourceID> names = read.computeIfAbsent(kind, unused -> new HashSet<>());
        names.add(id);
        return Optional.ofNullable(ReferencedObjects.read(context, kind, "this reconciliation", names)
                .get(id));
    }

    public <T extends HasMetadata> T require(Class<T> kind, String name) {
        return find(kind, name)
                .orElseThrow(() -> new Problem(
                        Reasons.NOT_FOUND,
                        "%s %s/%s does not exist yet.".formatted(kind.getSimpleName(), namespace(), name)));
    }

    public boolean routesServed() {
        return !context.eventSourceRetriever().getEventSourcesFor(Route.class).isEmpty();
    }

    /** The namespace's Services, without their annotations and selectors. */
    public List<Service> services() {
        return ControlPlaneInformers.of(context, Service.class);
    }

    /** The NodePools of a Kubernetes guest, sorted by name. */
    public List<PoolRecord> pools() {
        return Draft.over(
                        context,
                        ConfigMap.class,
                        ControlPlaneInformers.of(context, ConfigMap.class),
                        record -> record.getMetadata().getNamespace().equals(namespace())
                                && Metadata.label(record, BootNames.LABEL).equals(Optional.of(BootNames.POOL)))
                .stream()
                .map(stored -> Specs.valid(() -> PoolRecord.read(stored)))
                .sorted(Comparator.comparing(PoolRecord::name))
                .toList();
    }

    /** Call this at the end of a reconciliation, so that the next one finds in the cache what this one has read. */
    public void retainWatches() {
        read.forEach((kind, names) -> ReferencedObjects.read(context, kind, "last reconciliation", names));
    }
}
