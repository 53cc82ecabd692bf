package io.hostplane.hostedcluster.cluster.release;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.value.Flavour;
import io.hostplane.common.status.Verdict;
import java.util.Optional;

/** What became of the release that a cluster asks for. */
public sealed interface ReleaseChoice {
    /** The registry has not answered yet. Its answer brings a pass. */
    record Pending() implements ReleaseChoice {}

    /** The condition says why. */
    record Refused(Verdict validity) implements ReleaseChoice {}

    /** The last component is empty for the Kubernetes flavour. */
    record Accepted(String image, String version, Optional<OpenShiftRelease> openShift) implements ReleaseChoice {}

    /** The release of the control plane, which only OpenShift can have apart from the workers'. */
    static String image(HostedCluster cluster) {
        return Optional.ofNullable(cluster.getSpec().controlPlaneRelease())
                .filter(unused -> Flavour.of(cluster) == Flavour.OPENSHIFT)
                .orElse(cluster.getSpec().release())
                .image();
    }

    static String field(HostedCluster cluster) {
        return image(cluster).equals(cluster.getSpec().release().image())
                ? "spec.release.image"
                : "spec.controlPlaneRelease.image";
    }
}
