package io.hostplane.hostedcluster.platform.agent;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.flavour.openshift.manifest.ImageChoice;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Manifests;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Pods;
import io.hostplane.hostedcluster.flavour.openshift.manifest.RbacObjects;
import io.hostplane.hostedcluster.fleet.OpenShiftProperties;
import io.hostplane.hostedcluster.platform.spi.ClusterPlatform;
import io.hostplane.hostedcluster.platform.spi.Infrastructure;
import io.hostplane.hostedcluster.platform.spi.PlatformSpecs;
import io.hostplane.hostedcluster.platform.spi.Provider;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.hostedcluster.resource.Identities;
import io.hostplane.hostedcluster.resource.Minor;
import io.hostplane.support.workload.Accounts;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Hosts that the assisted installer has discovered. */
public record AgentClusterPlatform(HostedCluster cluster, OpenShiftProperties properties) implements ClusterPlatform {
    private static final Pattern NAMESPACE = Pattern.compile("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?");

    @Override
    public String name() {
        return "Agent";
    }

    @Override
    public void check() {
        if (!NAMESPACE.matcher(agentNamespace()).matches()) {
            throw Problem.invalid(
                    "spec.platform.agent.agentNamespace (\"%s\") is no namespace's name. Name the one that holds the Agents."
                            .formatted(agentNamespace()));
        }
    }

    /** The control plane treats Agent workers as it treats those of platform None. */
    @Override
    public void adaptForControlPlane(ObjectNode platform) {
        platform.put("type", "None");
    }

    @Override
    public List<Class<? extends ExternalResource>> kinds() {
        return List.of(ExternalResource.AgentCluster.class);
    }

    @Override
    public List<ExternalResource> infrastructure(Addresses addresses) {
        if (addresses.ignition().isEmpty()) {
            return List.of();
        }
        ExternalResource agentCluster = new ExternalResource.AgentCluster();
        ObjectNode spec = agentCluster.start(
                Identities.inControlPlane(cluster, cluster.getMetadata().getName()));
        Infrastructure.withEndpoint(spec, addresses)
                .putObject("ignitionEndpoint")
                .put("url", "https://" + addresses.ignition().get() + "/ignition")
                .putObject("caCertificateReference")
                .put("namespace", Names.controlPlaneNamespace(cluster))
                .put("name", IgnitionEndpoint.OPENSHIFT_AUTHORITY);
        return List.of(agentCluster);
    }

    @Override
    public List<HasMetadata> outsideAccess() {
        if (cluster.getSpec().platform().agent() == null
                || !NAMESPACE.matcher(agentNamespace()).matches()) {
            return List.of();
        }
        ObjectMeta role = amongAgents("capi-provider-role-");
        return List.of(
                Accounts.role(role, Manifests.rules("agents")),
                Accounts.binding(
                        amongAgents("cluster-api-agent-"),
                        role.getName(),
                        RbacObjects.subject(cluster, "capi-provider")));
    }

    @Override
    public Optional<Provider> provider(Minor version) {
        PodSpec pod = Manifests.pod("provider-agent");
        Pods.addArguments(pod, "--agent-namespace", agentNamespace());
        ImageChoice image = new ImageChoice(
                "capi-provider-agent-image",
                "cluster-api-provider-agent",
                Optional.of(properties.agentProviderImage()));
        return Optional.of(new Provider(pod, image, Manifests.rules("provider-agent")));
    }

    private ObjectMeta amongAgents(String prefix) {
        return new ObjectMetaBuilder(Identities.inControlPlane(cluster, prefix + Names.controlPlaneNamespace(cluster)))
                .withNamespace(agentNamespace())
                .addToLabels(Metadata.GROUP + "/capi-provider-agent-rbac", "true")
                .build();
    }

    private String agentNamespace() {
        return PlatformSpecs.ofPlatform(cluster.getSpec().platform().agent(), this)
                .agentNamespace();
    }
}
