package io.hostplane.hostedcluster.flavour.openshift.payload;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedClusterSpec;
import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.hostedcluster.cluster.release.OpenShiftRelease;
import io.hostplane.hostedcluster.flavour.openshift.manifest.ImageChoice;
import io.hostplane.hostedcluster.platform.spi.ClusterPlatform;
import io.hostplane.hostedcluster.resource.Identities;
import io.hostplane.hostedcluster.resource.Minor;
import io.hostplane.support.workload.PodOptions;
import io.hostplane.support.workload.WorkloadInputs;
import io.hostplane.support.workload.Workloads;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;

/**
 * All that the objects of an OpenShift cluster are made from.
 *
 * @param user the user ID that the pods run as; empty where the management cluster assigns one
 * @param ingressDomain the management cluster's ingress domain, if it is OpenShift
 * @param trustedAuthorities the CAs that may vouch for a registry, as PEM text
 */
record OpenShiftInputs(
        HostedCluster cluster,
        ClusterPlatform platform,
        OpenShiftRelease openShift,
        boolean guestAnswers,
        OptionalLong user,
        Optional<String> ingressDomain,
        SortedMap<String, String> registryOverrides,
        String trustedAuthorities,
        FleetSettings fleet) {
    static final long DEFAULT_USER = 1001;

    /** How the operator's flags spell an empty map. */
    static final String NO_OVERRIDES = "=";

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

    String registryOverridesFlag() {
        return registryOverrides.isEmpty()
                ? NO_OVERRIDES
                : registryOverrides.entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + entry.getValue())
                        .collect(joining(","));
    }

    boolean hasOwnRouter() {
        return platform.hasOwnRouter(spec().services().stream().anyMatch(OpenShiftInputs::isNamedApiRoute));
    }

    Deployment deployment(String name, Map<String, String> selector, PodSpec pod, String image) {
        WorkloadInputs pods = new WorkloadInputs(
                namespace(),
                PodOptions.of(cluster),
                releaseImage(),
                openShift.operatorImage(),
                user,
                spec().controllerAvailabilityPolicy(),
                spec().labels(),
                spec().nodeSelector(),
                spec().tolerations());
        return Workloads.deployment(pods, Identities.inControlPlane(cluster, name), selector, pod, image);
    }

    private static boolean isNamedApiRoute(ServicePublishing service) {
        return service.service() == ServicePublishing.Service.API_SERVER
                && service.servicePublishingStrategy().type() == ServicePublishing.Type.ROUTE
                && Optional.ofNullable(service.servicePublishingStrategy().route())
                        .map(route -> route.hostname())
                        .filter(hostname -> !hostname.isEmpty())
                        .isPresent();
    }
}
