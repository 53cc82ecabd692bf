package io.hostplane.hostedcluster.resource;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import org.springframework.beans.BeanUtils;

/** A resource of another project. We use too little of each to model it, and the API server checks what we send. */
public abstract class ExternalResource extends CustomResource<JsonNode, JsonNode> {
    /** Returns an empty resource, for callers whose kind depends on what is served. */
    public static ExternalResource of(Class<? extends ExternalResource> kind) {
        return BeanUtils.instantiateClass(kind);
    }

    /** Gives the resource its metadata and an empty spec, which is returned to be filled. */
    public ObjectNode start(ObjectMeta metadata) {
        ObjectNode empty = JsonNodeFactory.instance.objectNode();
        setMetadata(metadata);
        setSpec(empty);
        return empty;
    }

    public JsonNode spec() {
        return requireNonNullElse(getSpec(), MissingNode.getInstance());
    }

    public JsonNode status() {
        return requireNonNullElse(getStatus(), MissingNode.getInstance());
    }

    /** The infrastructure of AWS. */
    @Group("infrastructure.cluster.x-k8s.io")
    @Version("v1beta2")
    @Kind("AWSCluster")
    @Plural("awsclusters")
    public static final class AwsCluster extends ExternalResource implements Namespaced {}

    /** The infrastructure of Azure. */
    @Group("infrastructure.cluster.x-k8s.io")
    @Version("v1beta1")
    @Kind("AzureCluster")
    @Plural("azureclusters")
    public static final class AzureCluster extends ExternalResource implements Namespaced {}

    /** The identity that Azure's provider acts as. */
    @Group("infrastructure.cluster.x-k8s.io")
    @Version("v1beta1")
    @Kind("AzureClusterIdentity")
    @Plural("azureclusteridentities")
    public static final class AzureClusterIdentity extends ExternalResource implements Namespaced {}

    /** The infrastructure of IBM Cloud. */
    @Group("infrastructure.cluster.x-k8s.io")
    @Version("v1beta2")
    @Kind("IBMVPCCluster")
    @Plural("ibmvpcclusters")
    public static final class IbmVpcCluster extends ExternalResource implements Namespaced {}

    /** The infrastructure of PowerVS. */
    @Group("infrastructure.cluster.x-k8s.io")
    @Version("v1beta2")
    @Kind("IBMPowerVSCluster")
    @Plural("ibmpowervsclusters")
    public static final class IbmPowerVsCluster extends ExternalResource implements Namespaced {}

    /** The infrastructure of KubeVirt. */
    @Group("infrastructure.cluster.x-k8s.io")
    @Version("v1alpha1")
    @Kind("KubevirtCluster")
    @Plural("kubevirtclusters")
    public static final class KubevirtCluster extends ExternalResource implements Namespaced {}

    /** The infrastructure of the Agent platform. */
    @Group("capi-provider.agent-install.openshift.io")
    @Version("v1beta1")
    @Kind("AgentCluster")
    @Plural("agentclusters")
    public static final class AgentCluster extends ExternalResource implements Namespaced {}

    /** What a volume fetches from a key vault. */
    @Group("secrets-store.csi.x-k8s.io")
    @Version("v1")
    @Kind("SecretProviderClass")
    @Plural("secretproviderclasses")
    public static final class SecretProviderClass extends ExternalResource implements Namespaced {}

    /** What Prometheus scrapes. */
    @Group("monitoring.coreos.com")
    @Version("v1")
    @Kind("PodMonitor")
    @Plural("podmonitors")
    public static final class PodMonitor extends ExternalResource implements Namespaced {}

    /** A private endpoint, which a payload's operator asks for. */
    @Group("hypershift.openshift.io")
    @Version("v1beta1")
    @Kind("AWSEndpointService")
    @Plural("awsendpointservices")
    public static final class AwsEndpointService extends ExternalResource implements Namespaced {}

    /** Where a payload's operator reports on one component. */
    @Group("hypershift.openshift.io")
    @Version("v1beta1")
    @Kind("ControlPlaneComponent")
    @Plural("controlplanecomponents")
    public static final class ControlPlaneComponent extends ExternalResource implements Namespaced {}

    /** An OpenShift management cluster's domain. */
    @Group("config.openshift.io")
    @Version("v1")
    @Kind("Ingress")
    @Plural("ingresses")
    public static final class OpenShiftIngress extends ExternalResource {}

    /** Where these are served, OpenShift assigns each pod its user ID. */
    @Group("security.openshift.io")
    @Version("v1")
    @Kind("SecurityContextConstraints")
    @Plural("securitycontextconstraints")
    public static final class SecurityConstraints extends ExternalResource {}
}
