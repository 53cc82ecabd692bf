package io.hostplane.hostedcluster.addon.metrics;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.Monitoring;
import io.hostplane.api.value.Flavour;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.spec.YamlDocuments;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.hostedcluster.cluster.ClusterAddOn;
import io.hostplane.hostedcluster.resource.Identities;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.List;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Gives an OpenShift control plane that uses the SRE set a copy of its definition. */
@Component
@Order(60)
final class SreMetrics implements ClusterAddOn {
    private static final String KEY = "config";

    private final MetricsSet ofFleet;
    private final ResourceID source;

    SreMetrics(MetricsProperties properties, OperatorNamespace operatorNamespace) {
        this.ofFleet = properties.set();
        this.source = new ResourceID(MetricsSet.SRE_CONFIG_MAP, operatorNamespace.namespace());
    }

    @Override
    public void apply(Context<HostedCluster> context, Applier applier) {
        HostedCluster cluster = context.getPrimaryResource();
        boolean forwarded = Optional.ofNullable(cluster.getSpec().monitoring())
                .map(Monitoring::metricsForwarding)
                .filter(forwarding -> MetricsSet.SRE.toString().equals(forwarding.metricsSet()))
                .isPresent();
        if (Flavour.of(cluster) == Flavour.OPENSHIFT
                && (forwarded || MetricsSet.of(cluster, ofFleet) == MetricsSet.SRE)) {
            ReferencedObjects.find(context, ConfigMap.class, MetricsSet.SRE_CONFIG_MAP, source)
                    .ifPresent(definition -> applier.createOrUpdate(new ConfigMapBuilder()
                            .withMetadata(Identities.inControlPlane(cluster, MetricsSet.SRE_CONFIG_MAP))
                            .addToData(KEY, checked(definition))
                            .build()));
        }
    }

    /** A malformed definition would stop the control-plane-operator, so it is refused and the last valid copy stays. */
    private static String checked(ConfigMap definition) {
        String text = definition.getData().getOrDefault(KEY, "").replaceFirst("^\uFEFF", "");
        Optional<List<JsonNode>> documents = new Problems().attempt(() -> YamlDocuments.read(text, KEY));
        if (documents
                .filter(read -> read.size() == 1
                        && read.get(0).isObject()
                        && read.get(0).valueStream().allMatch(JsonNode::isArray))
                .isEmpty()) {
            throw new Problem(
                    Reasons.RECONCILIATION_ERROR,
                    "The entry '%s' of %s is not YAML that gives each component a list of relabelings. Have it corrected."
                            .formatted(KEY, Metadata.describe(definition)));
        }
        return text;
    }
}
