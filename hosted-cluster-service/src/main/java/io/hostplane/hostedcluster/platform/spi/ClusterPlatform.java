package io.hostplane.hostedcluster.platform.spi;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.platform.aws.account.AwsProperties;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.hostedcluster.resource.Minor;
import io.hostplane.support.network.ManagementNetwork;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The infrastructure of one cluster. The defaults are those of platform None. Only {@link #check}, {@link #secrets},
 * {@link #kinds} and {@link #outsideAccess} may be called for a cluster that has not passed the check.
 */
public interface ClusterPlatform {
    /** The infrastructure kinds that Kubernetes clusters can have. */
    List<Class<? extends ExternalResource>> KUBERNETES_KINDS =
            List.of(ExternalResource.AwsCluster.class, ExternalResource.KubevirtCluster.class);

    /** The further kinds that only OpenShift clusters can have. */
    List<Class<? extends ExternalResource>> OPENSHIFT_KINDS = List.of(
            ExternalResource.AgentCluster.class,
            ExternalResource.AzureCluster.class,
            ExternalResource.AzureClusterIdentity.class,
            ExternalResource.SecretProviderClass.class,
            ExternalResource.IbmVpcCluster.class,
            ExternalResource.IbmPowerVsCluster.class);

    /** As {@code spec.platform.type} spells it. */
    String name();

    default boolean runsKubernetesFlavour() {
        return false;
    }

    /** Throws a {@link Problem} if the platform's settings are absent or wrong. */
    default void check() {}

    /** Throws a {@link Problem} if the cluster needs what the management cluster's own account cannot give it. */
    default void checkAccount(AwsProperties account) {}

    /** Changes a copy of {@code spec.platform} into what the HostedControlPlane gets. */
    default void adaptForControlPlane(ObjectNode platform) {}

    default List<SecretReference> secrets() {
        return List.of();
    }

    /** The kinds of {@link #infrastructure}. None if Cluster API makes no machines here. */
    default List<Class<? extends ExternalResource>> kinds() {
        return List.of();
    }

    /** Returns the infrastructure objects. The Cluster API Cluster refers to the last one. The list is empty while an address is awaited. */
    default List<ExternalResource> infrastructure(Addresses addresses) {
        return List.of();
    }

    /**
     * The credentials that {@link #infrastructure} refers to.
     *
     * @param copies finds the copies of {@link #secrets} by name
     */
    default List<HasMetadata> infrastructureCredentials(Function<String, Secret> copies) {
        return List.of();
    }

    /** Returns the credentials by which OpenShift's operators reach the infrastructure. */
    default List<HasMetadata> operatorCredentials() {
        return List.of();
    }

    /** Roles and bindings outside the control plane's namespace. */
    default List<HasMetadata> outsideAccess() {
        return List.of();
    }

    default Optional<Provider> provider(Minor version) {
        return Optional.empty();
    }

    /** Gives the control-plane-operator its credentials. */
    default void adaptOperator(PodSpec pod, List<PolicyRule> rules) {}

    /**
     * The NetworkPolicies of this platform alone.
     *
     * @param labelsManagementClients whether the control-plane-operator labels the pods that need the management cluster's API
     */
    default List<NetworkPolicy> networkPolicies(Supplier<ManagementNetwork> network, boolean labelsManagementClients) {
        return List.of();
    }

    /**
     * Whether a router in the control plane's namespace serves its Routes, in place of the management cluster's.
     *
     * @param namedRoute whether the API server is published by a Route with a host name
     */
    default boolean hasOwnRouter(boolean namedRoute) {
        return namedRoute;
    }

    /** Whether the control-plane-operator leaves its Routes to the shared router, if there is one. */
    default boolean wantsSharedRouter() {
        return false;
    }

    /** The port of the Service {@code kube-apiserver}. */
    default int apiServerPort() {
        return 6443;
    }

    /**
     * Where a control plane answers, as far as that is known.
     *
     * @param ignition a host, with or without a port
     */
    record Addresses(Optional<Endpoint> apiServer, Optional<String> ignition) {}
}
