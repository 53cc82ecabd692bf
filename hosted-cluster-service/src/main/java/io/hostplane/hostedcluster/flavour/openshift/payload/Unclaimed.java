package io.hostplane.hostedcluster.flavour.openshift.payload;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.hostplane.hostedcluster.cluster.release.OpenShiftRelease;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Access;
import io.hostplane.hostedcluster.flavour.openshift.manifest.ImageChoice;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Manifests;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Pods;
import io.hostplane.hostedcluster.resource.Identities;
import io.hostplane.support.workload.IgnitionServerRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What today's operators deploy themselves, for one whose image does not say that it does. */
final class Unclaimed {
    static final String APPROVER_CONFIG = "machine-approver-config";

    private static final String AUTOSCALER = "cluster-autoscaler";
    private static final String APPROVER = "machine-approver";
    private static final ImageChoice AUTOSCALER_IMAGE = new ImageChoice(
            "cluster-autoscaler-image", AUTOSCALER, Optional.of("quay.io/openshift/origin-cluster-autoscaler:4.10.0"));
    private static final ImageChoice APPROVER_IMAGE = new ImageChoice(
            "machine-approver-image",
            "cluster-machine-approver",
            Optional.of("quay.io/openshift/origin-cluster-machine-approver:4.10.0"));

    private Unclaimed() {}

    static List<HasMetadata> autoscaler(OpenShiftInputs site) {
        List<HasMetadata> objects = new ArrayList<>(
                Access.account(site.cluster(), AUTOSCALER, AUTOSCALER + "-management", Manifests.rules(AUTOSCALER)));
        if (site.guestAnswers()) {
            PodSpec pod = Manifests.pod(AUTOSCALER);
            Optional.ofNullable(site.spec().autoscaling())
                    .map(AutoscalerFlags::of)
                    .ifPresent(Pods.main(pod).getArgs()::addAll);
            Volume kubeconfig = new VolumeBuilder()
                    .withName("target-kubeconfig")
                    .withNewSecret()
                    .withSecretName(Identities.infraId(site.cluster()) + "-kubeconfig")
                    .addNewItem()
                    .withKey("value")
                    .withPath("target-kubeconfig")
                    .endItem()
                    .endSecret()
                    .build();
            Pods.mount(pod, kubeconfig, "/mnt/kubeconfig");
            objects.add(deployment(site, AUTOSCALER, pod, AUTOSCALER_IMAGE));
        }
        return objects;
    }

    static List<HasMetadata> approver(OpenShiftInputs site) {
        List<HasMetadata> objects =
                new ArrayList<>(Access.account(site.cluster(), APPROVER, APPROVER, Manifests.rules(APPROVER)));
        objects.add(staticObject(site, APPROVER_CONFIG, ConfigMap.class));
        if (site.guestAnswers()) {
            PodSpec pod = Manifests.pod(APPROVER);
            Pods.addArguments(pod, "--machine-namespace=" + site.namespace());
            objects.add(deployment(site, APPROVER, pod, APPROVER_IMAGE));
        }
        return objects;
    }

    static List<HasMetadata> machineConfigServer(OpenShiftInputs site) {
        return List.of(staticObject(site, "machine-config-server", Service.class));
    }

    /** ignition-service deploys the server. */
    static List<HasMetadata> ignitionOrder(OpenShiftInputs site) {
        OpenShiftRelease openShift = site.openShift();
        IgnitionServerRequest request = new IgnitionServerRequest(
                site.releaseImage(),
                openShift.operatorImage(),
                Optional.ofNullable(openShift.release().components().get(IgnitionServerRequest.PROXY_COMPONENT)),
                openShift.claims(OpenShiftRelease.Claim.IGNITION_HEALTHZ),
                site.registryOverridesFlag(),
                site.user(),
                site.ingressDomain(),
                site.hasOwnRouter());
        ConfigMap stored = request.toConfigMap(site.namespace());
        stored.setMetadata(Identities.inControlPlane(site.cluster(), IgnitionServerRequest.CONFIG_MAP));
        return List.of(stored);
    }

    private static Deployment deployment(OpenShiftInputs site, String name, PodSpec pod, ImageChoice image) {
        Pods.awaitGuest(pod, site.platform().apiServerPort());
        return site.deployment(name, Map.of("app", name), pod, site.image(image));
    }

    private static HasMetadata staticObject(OpenShiftInputs site, String name, Class<? extends HasMetadata> kind) {
        HasMetadata object = Manifests.read(name, kind);
        object.setMetadata(Identities.inControlPlane(site.cluster(), name));
        return object;
    }
}
