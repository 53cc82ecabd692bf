package io.hostplane.hostedcluster.addon.management;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Namespace;
import io.hostplane.api.Metadata;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.controller.FleetController;
import io.hostplane.hostedcluster.flavour.openshift.release.ReleaseRules;
import io.hostplane.hostedcluster.fleet.FleetPasses;
import io.hostplane.hostedcluster.fleet.OpenShiftProperties;
import io.hostplane.hostedcluster.hypershift.takeover.HyperShiftOperator;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.List;
import java.util.Map;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;

/** Keeps the ConfigMap in which HyperShift's command, and other clients, read which OpenShift versions are run. */
@Component
@ConditionalOnBooleanProperty(name = "hostplane.installation.supported-versions", matchIfMissing = true)
@FleetController
@ControllerConfiguration(name = "supported-versions")
final class SupportedVersions implements Reconciler<Namespace> {
    private static final String NAME = "supported-versions";

    private final FleetPasses passes;
    private final ServiceIdentity identity;
    private final OpenShiftProperties openShift;

    SupportedVersions(FleetPasses passes, ServiceIdentity identity, OpenShiftProperties openShift) {
        this.passes = passes;
        this.identity = identity;
        this.openShift = openShift;
    }

    @Override
    public List<EventSource<?, Namespace>> prepareEventSources(EventSourceContext<Namespace> context) {
        return List.of(new OwnedObjects<>(context, List.of(ConfigMap.class)).succeeding(HyperShiftOperator.FIELDS));
    }

    @Override
    public UpdateControl<Namespace> reconcile(Namespace home, Context<Namespace> context) {
        List<String> versions = openShift.enabled() ? ReleaseRules.supported() : List.of();
        ConfigMap desired = new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace(home.getMetadata().getName())
                .withName(NAME)
                .addToLabels(Metadata.GROUP + "/" + NAME, "true")
                .endMetadata()
                .addToData(
                        NAME, context.getClient().getKubernetesSerialization().asJson(Map.of("versions", versions)))
                .addToData("server-version", identity.version())
                .build();
        return passes.run(context, pass -> new Applier(context).createOrUpdate(desired));
    }
}
