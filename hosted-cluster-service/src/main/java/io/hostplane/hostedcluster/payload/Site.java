package io.hostplane.hostedcluster.payload;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedClusterSpec;
import io.hostplane.hostedcluster.manifest.Annotations;
import io.hostplane.hostedcluster.manifest.ImageChoice;
import io.hostplane.hostedcluster.manifest.Minor;
import io.hostplane.hostedcluster.platform.ClusterPlatform;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;

/**
 * All that the objects of an OpenShift cluster are made from.
 *
 * @param user whom the pods run as; empty where the management cluster assigns users
 * @param ingressDomain the management cluster's, if it is OpenShift
 */
record Site(
        HostedCluster cluster,
        ClusterPlatform platform,
        OpenShiftRelease openShift,
        boolean guestAnswers,
        OptionalLong user,
        Optional<String> ingressDomain,
        SortedMap<String, String> registryOverrides) {
    static final long DEFAULT_USER = 1001;

    static boolean managesMachines(HostedCluster cluster) {
        return !Annotations.has(cluster, "disable-machine-management");
    }

    HostedClusterSpec spec() {
        return cluster.getSpec();
    }

    String namespace() {
        return Names.controlPlaneNamespace(cluster);
    }

    String releaseImage() {
        return requireNonNullElse(spec().controlPlaneRelease(), spec().release())
                .image();
    }

    Minor version() {
        return Minor.of(openShift.release().version());
    }

    String image(ImageChoice choice) {
        return choice.require(cluster, openShift.release());
    }
}
