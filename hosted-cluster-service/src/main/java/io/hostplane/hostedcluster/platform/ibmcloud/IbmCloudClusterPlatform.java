package io.hostplane.hostedcluster.platform.ibmcloud;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.Kms;
import io.hostplane.api.v1beta1.platform.IbmCloudPlatform;
import io.hostplane.hostedcluster.platform.spi.ClusterPlatform;
import io.hostplane.hostedcluster.platform.spi.Infrastructure;
import io.hostplane.hostedcluster.platform.spi.PlatformSpecs;
import io.hostplane.hostedcluster.platform.spi.SecretReference;
import io.hostplane.hostedcluster.resource.ExternalResource;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** IBM Cloud, whose own service provides the workers. */
public record IbmCloudClusterPlatform(HostedCluster cluster) implements ClusterPlatform {
    private static final String KMS_CREDENTIALS = "spec.secretEncryption.kms.ibmcloud.auth.unmanaged";
    private static final Set<String> WITHOUT_CLUSTER_API = Set.of("UPI", "Classic", "VPC");

    @Override
    public String name() {
        return "IBMCloud";
    }

    @Override
    public void check() {
        ownKmsAuthentication()
                .ifPresent(auth ->
                        PlatformSpecs.require(auth.unmanaged(), KMS_CREDENTIALS, "the type beside it is Unmanaged"));
    }

    @Override
    public List<SecretReference> secrets() {
        return ownKmsAuthentication()
                .map(Kms.IbmCloudAuth::unmanaged)
                .map(own -> new SecretReference(
                        KMS_CREDENTIALS + ".credentials", own.credentials().name(), List.of("iam_apikey")))
                .stream()
                .toList();
    }

    @Override
    public List<Class<? extends ExternalResource>> kinds() {
        boolean provided = Optional.ofNullable(cluster.getSpec().platform().ibmcloud())
                .map(IbmCloudPlatform::providerType)
                .filter(WITHOUT_CLUSTER_API::contains)
                .isPresent();
        return provided ? List.of() : List.of(ExternalResource.IbmVpcCluster.class);
    }

    @Override
    public List<ExternalResource> infrastructure(Addresses addresses) {
        ExternalResource vpcCluster = new ExternalResource.IbmVpcCluster();
        // The CRD requires both, and the HostedCluster knows neither.
        Infrastructure.external(vpcCluster, cluster, addresses)
                .put("region", "")
                .put("resourceGroup", "");
        return List.of(vpcCluster);
    }

    @Override
    public boolean hasOwnRouter(boolean namedRoute) {
        return false;
    }

    @Override
    public int apiServerPort() {
        return 2040;
    }

    private Optional<Kms.IbmCloudAuth> ownKmsAuthentication() {
        return PlatformSpecs.kms(cluster)
                .map(Kms::ibmcloud)
                .map(Kms.IbmCloud::auth)
                .filter(auth -> auth.type() == Kms.IbmCloudAuthType.UNMANAGED);
    }
}
