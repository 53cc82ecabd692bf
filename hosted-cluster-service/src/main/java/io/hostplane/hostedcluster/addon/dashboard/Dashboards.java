package io.hostplane.hostedcluster.addon.dashboard;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.cache.Watched;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.hostedcluster.cluster.ClusterAddOn;
import io.hostplane.support.workload.StaticObjects;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Applies a cluster's dashboard, from the administrator's template or else from the built-in one. */
@Component
@Order(10)
@ConditionalOnBooleanProperty("hostplane.dashboards.enabled")
final class Dashboards implements ClusterAddOn {
    private static final String TEMPLATE = "monitoring-dashboard-template";
    private static final Pattern VARIABLE = Pattern.compile("__(NAME|NAMESPACE|CONTROL_PLANE_NAMESPACE|CLUSTER_ID)__");

    private final String namespace;
    private final ResourceID template;
    private final String ownTemplate = new StaticObjects(Dashboards.class)
            .read("dashboard", JsonNode.class)
            .toString();

    Dashboards(DashboardProperties properties, OperatorNamespace operatorNamespace) {
        this.namespace = properties.namespace();
        this.template = new ResourceID(TEMPLATE, operatorNamespace.namespace());
    }

    @Override
    public List<EventSource<?, HostedCluster>> eventSources(EventSourceContext<HostedCluster> context) {
        return List.of(Watched.named(context, Namespace.class, null, namespace).by(Namespace::isMarkedForDeletion));
    }

    @Override
    public void apply(Context<HostedCluster> context, Applier applier) {
        if (Watched.get(context, Namespace.class, namespace)
                .filter(found -> !found.isMarkedForDeletion())
                .isEmpty()) {
            return;
        }
        HostedCluster cluster = context.getPrimaryResource();
        ObjectMeta metadata = cluster.getMetadata();
        // None of these values can contain a character that is special in JSON or PromQL.
        Map<String, String> values = Map.of(
                "NAME", metadata.getName(),
                "NAMESPACE", metadata.getNamespace(),
                "CONTROL_PLANE_NAMESPACE", Names.controlPlaneNamespace(cluster),
                "CLUSTER_ID",
                        requireNonNullElse(cluster.getSpec().clusterID(), "").replaceAll("[^-\\w]", ""));
        String text = ReferencedObjects.find(context, ConfigMap.class, TEMPLATE, template)
                .map(source -> source.getData().get("template"))
                .orElse(ownTemplate);
        applier.createOrUpdate(new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace(namespace)
                .withName("hc-%s-%s".formatted(metadata.getNamespace(), metadata.getName()))
                .addToLabels("console.openshift.io/dashboard", "true")
                .endMetadata()
                .addToData(
                        "hostedcluster-dashboard.json",
                        VARIABLE.matcher(text).replaceAll(name -> requireNonNull(values.get(name.group(1)))))
                .build());
    }
}
