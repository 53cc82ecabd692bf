package io.hostplane.hostedcluster.flavour.openshift.payload;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.hostedcluster.cluster.release.OpenShiftRelease;
import java.util.Optional;

/**
 * What one pass knows of a cluster.
 *
 * @param controlPlane as just applied, with its status
 * @param openShift empty for the Kubernetes flavour
 * @param ignitionEndpoint as this pass will report it
 */
public record PayloadInput(
        HostedCluster cluster,
        HostedControlPlane controlPlane,
        Optional<OpenShiftRelease> openShift,
        Optional<String> ignitionEndpoint) {}
