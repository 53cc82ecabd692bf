package io.hostplane.hostedcluster.platform.powervs;

import io.fabric8.kubernetes.api.model.PodSpec;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.platform.PowerVsPlatform;
import io.hostplane.api.v1beta1.reference.NameReference;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.flavour.openshift.manifest.ImageChoice;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Manifests;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Pods;
import io.hostplane.hostedcluster.platform.spi.ClusterPlatform;
import io.hostplane.hostedcluster.platform.spi.Infrastructure;
import io.hostplane.hostedcluster.platform.spi.PlatformSpecs;
import io.hostplane.hostedcluster.platform.spi.Provider;
import io.hostplane.hostedcluster.platform.spi.SecretReference;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.hostedcluster.resource.Minor;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** IBM Power Virtual Server. */
public record PowerVsClusterPlatform(HostedCluster cluster) implements ClusterPlatform {
    private static final String ENVIRONMENT = "ibm-credentials.env";
    private static final List<String> KEY_AND_ENVIRONMENT = List.of("ibmcloud_api_key", ENVIRONMENT);

    @Override
    public String name() {
        return "PowerVS";
    }

    @Override
    public void check() {
        for (SecretReference secret : references(powerVs())) {
            if (secret.name().isEmpty()) {
                throw Problem.invalid(secret.field() + ".name is empty. Name the Secret that holds these credentials.");
            }
        }
    }

    @Override
    public List<SecretReference> secrets() {
        return Stream.ofNullable(cluster.getSpec().platform().powervs())
                .flatMap(settings -> references(settings).stream())
                .filter(secret -> !secret.name().isEmpty())
                .toList();
    }

    @Override
    public List<Class<? extends ExternalResource>> kinds() {
        return List.of(ExternalResource.IbmPowerVsCluster.class);
    }

    @Override
    public List<ExternalResource> infrastructure(Addresses addresses) {
        ExternalResource powerVsCluster = new ExternalResource.IbmPowerVsCluster();
        Infrastructure.external(powerVsCluster, cluster, addresses)
                .put("serviceInstanceID", powerVs().serviceInstanceID())
                .putObject("network");
        return List.of(powerVsCluster);
    }

    @Override
    public Optional<Provider> provider(Minor version) {
        PodSpec pod = Manifests.pod("provider-powervs");
        Pods.mount(
                pod,
                Pods.secretVolume(
                        "credentials", powerVs().nodePoolManagementCreds().name()),
                "/home/.ibmcloud");
        return Optional.of(new Provider(
                pod, new ImageChoice("capi-provider-powervs-image", "ibmcloud-cluster-api-controllers"), List.of()));
    }

    private static List<SecretReference> references(PowerVsPlatform settings) {
        return List.of(
                reference("kubeCloudControllerCreds", settings.kubeCloudControllerCreds(), KEY_AND_ENVIRONMENT),
                reference("nodePoolManagementCreds", settings.nodePoolManagementCreds(), List.of(ENVIRONMENT)),
                reference("ingressOperatorCloudCreds", settings.ingressOperatorCloudCreds(), KEY_AND_ENVIRONMENT),
                reference("storageOperatorCloudCreds", settings.storageOperatorCloudCreds(), KEY_AND_ENVIRONMENT),
                reference(
                        "imageRegistryOperatorCloudCreds",
                        settings.imageRegistryOperatorCloudCreds(),
                        KEY_AND_ENVIRONMENT));
    }

    private static SecretReference reference(String field, NameReference secret, List<String> entries) {
        return new SecretReference("spec.platform.powervs." + field, secret.name(), entries);
    }

    private PowerVsPlatform powerVs() {
        return PlatformSpecs.ofPlatform(cluster.getSpec().platform().powervs(), this);
    }
}
