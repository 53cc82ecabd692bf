package io.hostplane.hostedcluster.addon.management;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Namespace;
import io.hostplane.api.Metadata;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.ServiceEvents;
import io.hostplane.common.reconcile.SingletonReconciler;
import io.hostplane.common.reconcile.Step;
import io.hostplane.hostedcluster.flavour.openshift.release.ReleaseRules;
import io.hostplane.hostedcluster.fleet.OpenShiftProperties;
import io.hostplane.hostedcluster.hypershift.takeover.HyperShiftOperator;
import io.hostplane.text.KubernetesJson;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;

/** Publishes the supported OpenShift versions in the ConfigMap that HyperShift's command and other clients read. */
@Component
@ConditionalOnBooleanProperty(name = "hostplane.installation.supported-versions", matchIfMissing = true)
@ControllerConfiguration(name = "supported-versions")
final class SupportedVersions extends SingletonReconciler {
    private static final String NAME = "supported-versions";

    private final ServiceIdentity identity;
    private final OpenShiftProperties openShift;

    SupportedVersions(ServiceEvents events, Clock clock, ServiceIdentity identity, OpenShiftProperties openShift) {
        super(events, clock);
        this.identity = identity;
        this.openShift = openShift;
    }

    @Override
    public List<EventSource<?, Namespace>> prepareEventSources(EventSourceContext<Namespace> context) {
        return List.of(new OwnedObjects<>(context, List.of(ConfigMap.class)).succeeding(HyperShiftOperator.FIELDS));
    }

    @Override
    protected List<Step> steps(Reconciliation<Namespace> reconciliation) {
        return List.of(Step.run(
                "apply the ConfigMap",
                () -> reconciliation.applier().createOrUpdate(configMap(reconciliation.resource()))));
    }

    private ConfigMap configMap(Namespace namespace) {
        List<String> versions = openShift.enabled() ? ReleaseRules.supported() : List.of();
        return new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace(namespace.getMetadata().getName())
                .withName(NAME)
                .addToLabels(Metadata.GROUP + "/" + NAME, "true")
                .endMetadata()
                .addToData(NAME, KubernetesJson.SHARED.asJson(Map.of("versions", versions)))
                .addToData("server-version", identity.version())
                .build();
    }
}
