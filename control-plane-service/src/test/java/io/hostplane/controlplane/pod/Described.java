package io.hostplane.controlplane.pod;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Secrets;
import io.hostplane.controlplane.Fixtures;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.Components;
import io.hostplane.controlplane.configuration.Provided;
import io.hostplane.controlplane.secret.ControlPlaneSecrets;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A control plane's objects, as decided without a server. Every file holds "same", but for those of one Secret. */
record Described(PodSettings settings, List<HasMetadata> objects) {
    static final PodRuntimeProperties DEFAULTS =
            new PodRuntimeProperties(List.of("any"), null, null, PodRuntimeProperties.Spread.PREFERRED, false);

    static Described of(String specPatch) {
        return of(Fixtures.controlPlane(specPatch), DEFAULTS, "");
    }

    static Described of(HostedControlPlane controlPlane, PodRuntimeProperties properties, String changedSecret) {
        return of(controlPlane, Fixtures.NOTHING_PROVIDED, properties, changedSecret);
    }

    static Described of(
            HostedControlPlane controlPlane, Provided provided, PodRuntimeProperties properties, String changedSecret) {
        return of(
                controlPlane,
                Settings.of(
                        controlPlane,
                        provided,
                        RolloutTarget.of(controlPlane.getSpec().releaseImage()),
                        Components.ALL),
                properties,
                changedSecret);
    }

    static Described of(
            HostedControlPlane controlPlane, Settings settings, PodRuntimeProperties properties, String changedSecret) {
        PodSettings pods = PodSettings.of(controlPlane, settings, properties, Set.of());
        List<Component> components = Components.describe(
                settings,
                new PodPlacement(
                        pods,
                        new Endpoint("api.test", 30_000),
                        pods.tunnel().map(unused -> new Endpoint("api.test", 30_001))));
        Map<String, Secret> secrets = new HashMap<>();
        components.stream()
                .flatMap(Component::programs)
                .flatMap(program -> program.files().stream())
                .forEach(file -> secrets.computeIfAbsent(file.secret(), name -> Secrets.of("", name, Map.of()))
                        .getData()
                        .put(file.entry(), file.secret().equals(changedSecret) ? "bmV3" : "c2FtZQ=="));
        ObjectMeta marks = new ObjectMetaBuilder()
                .addToLabels(Metadata.CONTROLLER_LABEL, "control-plane")
                .build();
        WorkloadObjects workloads = new WorkloadObjects(new PodTemplates(
                pods,
                new Scheduling(pods, properties.spread()),
                new ControlPlaneSecrets(secrets, Instant.EPOCH, Instant.EPOCH, Instant.EPOCH, Optional.empty()),
                marks,
                false));
        return new Described(
                pods,
                components.stream()
                        .flatMap(component -> workloads.of(component).stream())
                        .toList());
    }

    /** By component, in starting order. */
    Map<String, PodTemplateSpec> templates() {
        Map<String, PodTemplateSpec> templates = new LinkedHashMap<>();
        ofKind(StatefulSet.class)
                .forEach(set ->
                        templates.put(set.getMetadata().getName(), set.getSpec().getTemplate()));
        ofKind(Deployment.class)
                .forEach(it ->
                        templates.put(it.getMetadata().getName(), it.getSpec().getTemplate()));
        return templates;
    }

    PodSpec pod(String component) {
        return templates().get(component).getSpec();
    }

    <T> List<T> ofKind(Class<T> kind) {
        return objects.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
