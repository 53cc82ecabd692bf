package io.hostplane.hostedcluster.flavour.openshift.payload;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.hostplane.hostedcluster.cluster.release.OpenShiftRelease;
import io.hostplane.hostedcluster.flavour.openshift.manifest.ImageChoice;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Manifests;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Pods;
import io.hostplane.hostedcluster.flavour.openshift.manifest.RbacObjects;
import io.hostplane.hostedcluster.resource.Identities;
import io.hostplane.support.workload.IgnitionServerRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Builds the components that current operators deploy themselves, for an operator whose image does not declare that it does. */
final class FallbackComponents {
    static final String APPROVER_CONFIG = "machine-approver-config";

    private static final String AUTOSCALER = "cluster-autoscaler";
    private static final String APPROVER = "machine-approver";
    private static final ImageChoice AUTOSCALER_IMAGE = new ImageChoice(
            "cluster-autoscaler-image", AUTOSCALER, Optional.of("quay.io/openshift/origin-cluster-autoscaler:4.10.0"));
    private static final ImageChoice APPROVER_IMAGE = new ImageChoice(
            "machine-approver-image",
            "cluster-machine-approver",
            Optional.of("quay.io/openshift/origin-cluster-machine-approver:4.10.0"));

    private FallbackComponents() {}

    static List<HasMetadata> autoscaler(OpenShiftInputs inputs) {
        List<HasMetadata> objects = new ArrayList<>(RbacObjects.account(
                inputs.cluster(), AUTOSCALER, AUTOSCALER + "-management", Manifests.rules(AUTOSCALER)));
        if (inputs.guestAnswers()) {
            PodSpec pod = Manifests.pod(AUTOSCALER);
            Optional.ofNullable(inputs.spec().autoscaling())
                    .map(AutoscalerFlags::of)
                    .ifPresent(Pods.main(pod).getArgs()::addAll);
            Volume kubeconfig = new VolumeBuilder()
                    .withName("target-kubeconfig")
                    .withNewSecret()
                    .withSecretName(Identities.infraId(inputs.cluster()) + "-kubeconfig")
                    .addNewItem()
                    .withKey("value")
                    .withPath("target-kubeconfig")
                    .endItem()
                    .endSecret()
                    .build();
            Pods.mount(pod, kubeconfig, "/mnt/kubeconfig");
            objects.add(deployment(inputs, AUTOSCALER, pod, AUTOSCALER_IMAGE));
        }
        return objects;
    }

    static List<HasMetadata> approver(OpenShiftInputs inputs) {
        List<HasMetadata> objects =
                new ArrayList<>(RbacObjects.account(inputs.cluster(), APPROVER, APPROVER, Manifests.rules(APPROVER)));
        objects.add(staticObject(inputs, APPROVER_CONFIG, ConfigMap.class));
        if (inputs.guestAnswers()) {
            PodSpec pod = Manifests.pod(APPROVER);
            Pods.addArguments(pod, "--machine-namespace=" + inputs.namespace());
            objects.add(deployment(inputs, APPROVER, pod, APPROVER_IMAGE));
        }
        return objects;
    }

    static List<HasMetadata> machineConfigServer(OpenShiftInputs inputs) {
        return List.of(staticObject(inputs, "machine-config-server", Service.class));
    }

    /** ignition-service deploys the server. */
    static List<HasMetadata> ignitionServerRequest(OpenShiftInputs inputs) {
        OpenShiftRelease openShift = inputs.openShift();
        IgnitionServerRequest request = new IgnitionServerRequest(
                inputs.releaseImage(),
                openShift.operatorImage(),
                Optional.ofNullable(openShift.release().components().get(IgnitionServerRequest.PROXY_COMPONENT)),
                openShift.claims(OpenShiftRelease.Claim.IGNITION_HEALTHZ),
                inputs.registryOverridesFlag(),
                inputs.user(),
                inputs.ingressDomain(),
                inputs.hasOwnRouter());
        ConfigMap stored = request.toConfigMap(inputs.namespace());
        stored.setMetadata(Identities.inControlPlane(inputs.cluster(), IgnitionServerRequest.CONFIG_MAP));
        return List.of(stored);
    }

    private static Deployment deployment(OpenShiftInputs inputs, String name, PodSpec pod, ImageChoice image) {
        Pods.awaitGuest(pod, inputs.platform().apiServerPort());
        return inputs.deployment(name, Map.of("app", name), pod, inputs.image(image));
    }

    private static HasMetadata staticObject(OpenShiftInputs inputs, String name, Class<? extends HasMetadata> kind) {
        HasMetadata object = Manifests.read(name, kind);
        object.setMetadata(Identities.inControlPlane(inputs.cluster(), name));
        return object;
    }
}
