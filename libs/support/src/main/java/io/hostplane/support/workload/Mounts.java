package io.hostplane.support.workload;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import io.hostplane.api.contract.Names;

/** Puts volumes into containers. */
public final class Mounts {
    private Mounts() {}

    /** Adds the volume to the pod, for its first container. */
    public static void add(PodSpec pod, Volume volume, String path) {
        pod.getVolumes().add(volume);
        add(pod.getContainers().get(0), volume.getName(), path);
    }

    public static void add(Container container, String volume, String path) {
        container
                .getVolumeMounts()
                .add(new VolumeMountBuilder()
                        .withName(volume)
                        .withMountPath(path)
                        .build());
    }

    /** Puts the copy of {@code spec.additionalTrustBundle} where OpenShift's images look for further CAs. */
    public static void addTrustBundle(PodSpec pod) {
        Volume bundle = new VolumeBuilder()
                .withName("trusted-ca")
                .withNewConfigMap()
                .withName(Names.TRUST_BUNDLE)
                .addNewItem()
                .withKey(Names.CA_BUNDLE_KEY)
                .withPath("user-ca-bundle.pem")
                .endItem()
                .endConfigMap()
                .build();
        add(pod, bundle, "/etc/pki/tls/certs");
    }
}
