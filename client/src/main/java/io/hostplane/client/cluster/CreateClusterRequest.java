package io.hostplane.client.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.value.Flavour;
import io.hostplane.api.value.KubernetesMinor;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.client.ClientException;
import io.hostplane.client.Outcome;
import io.hostplane.client.WaitPolicy;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.Unstructured;
import java.net.HttpURLConnection;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Creates a cluster on the platform None, with defaults that fit the management cluster.
 *
 * @param release a Kubernetes version or an image, or null for the default version
 * @param processVersion the default version if the management cluster runs control planes as processes
 * @param pullSecret the content of a Docker config.json, or null for no credentials
 */
public record CreateClusterRequest(
        Management.Name name,
        @Nullable String release,
        KubernetesVersion processVersion,
        PublishingSettings publishing,
        NetworkSettings network,
        StorageSettings storage,
        @Nullable String pullSecret,
        boolean highlyAvailable,
        boolean withoutKonnectivity) {
    /** Returns the manifests in the order in which to apply them, and creates nothing. Notes on the result go to the consumer. */
    public List<ObjectNode> render(Management management, Consumer<String> notes) {
        ObjectNode secret = secret();
        ObjectNode cluster = cluster(ManagementFacts.of(management), new Unstructured(secret).name(), notes);
        Optional<ObjectNode> components = components(cluster);
        ObjectNode namespace = Manifests.object(Namespace.class, new Management.Name("", name.namespace()));
        namespace.withObject("/metadata").remove("namespace");
        return Stream.of(Optional.of(namespace), Optional.of(secret), components, Optional.of(cluster))
                .flatMap(Optional::stream)
                .toList();
    }

    public Outcome run(Management management, WaitPolicy wait) {
        ObjectNode secret = secret();
        ManagementFacts facts = ManagementFacts.of(management);
        ObjectNode cluster = cluster(facts, new Unstructured(secret).name(), management.progress()::notice);
        Optional<ObjectNode> components = components(cluster);
        storage.check(facts);
        create(management, secret, components, cluster);
        return new ClusterWaiter(wait).untilAvailable(management, name);
    }

    /** Leaves the pull secret out, so that it reaches no log. */
    @Override
    public String toString() {
        return "Request to create " + name;
    }

    /** Creates the cluster as a dry run first, so that a refused cluster leaves no Secret behind. */
    private void create(Management management, ObjectNode secret, Optional<ObjectNode> components, ObjectNode cluster) {
        try {
            Manifests.send(management, HostedCluster.class, cluster, true);
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_NOT_FOUND) {
                throw e;
            }
            management
                    .client()
                    .resource(new NamespaceBuilder()
                            .withNewMetadata()
                            .withName(name.namespace())
                            .endMetadata()
                            .build())
                    .create();
            Manifests.send(management, HostedCluster.class, cluster, true);
        }
        components.ifPresent(manifest -> new ComponentsConfigMap(name).create(management, manifest));
        Unstructured earlier =
                management.one(ApiReader.CORE, name.namespace(), "secrets", new Unstructured(secret).name());
        if (earlier.exists()) {
            management.progress().notice("Secret %s exists, and is used as it is.".formatted(earlier.key()));
        } else {
            Manifests.send(management, Secret.class, secret, false);
        }
        Manifests.send(management, HostedCluster.class, cluster, false);
    }

    private ObjectNode secret() {
        String credentials = requireNonNullElse(pullSecret, "{\"auths\":{}}");
        ObjectNode secret = Manifests.object(
                Secret.class, new Management.Name(name.namespace(), name.name() + "-" + Names.PULL_SECRET));
        secret.withObject("/metadata/annotations").put(Manifests.MADE_FOR, name.name());
        secret.put("type", "kubernetes.io/dockerconfigjson")
                .putObject("data")
                .put(Names.PULL_SECRET_KEY, Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8)));
        return secret;
    }

    private ObjectNode cluster(ManagementFacts facts, String secret, Consumer<String> notes) {
        if (Names.controlPlaneNamespace(name.namespace(), name.name()).length() > Names.MAX_NAMESPACE_LENGTH) {
            throw new ClientException(
                    "The name and the namespace may have %d characters together. Choose a shorter name."
                            .formatted(Names.MAX_NAMESPACE_LENGTH - 1));
        }
        ObjectNode cluster = Manifests.object(HostedCluster.class, name);
        if (withoutKonnectivity || facts.runsProcesses()) {
            cluster.withObject("/metadata/annotations").put(ControlPlaneOptions.KONNECTIVITY, "false");
        }
        ObjectNode spec = cluster.putObject("spec");
        KubernetesVersion usual = facts.runsProcesses() ? processVersion : KubernetesMinor.DEFAULT_VERSION;
        String image = Manifests.image(requireNonNullElse(release, usual.toString()));
        spec.putObject("release").put("image", image);
        spec.putObject("pullSecret").put("name", secret);
        spec.putObject("platform").put("type", "None");
        spec.put("controllerAvailabilityPolicy", highlyAvailable ? "HighlyAvailable" : "SingleReplica");

        boolean isKubernetes = Flavour.ofImage(image) == Flavour.KUBERNETES;
        ObjectNode networking = spec.putObject("networking");
        if (isKubernetes) {
            networking.put("networkType", "Other").put("allocateNodeCIDRs", "Enabled");
        }
        network.applyTo(
                networking, facts, facts.one(ApiReader.HYPERSHIFT, name.namespace(), "hostedclusters", name.name()));
        storage.applyTo(spec);
        publishing.applyTo(cluster, facts, isKubernetes).ifPresent(notes);
        return cluster;
    }

    /** Returns the ConfigMap for the Service annotations, if there are any, and refers to it in the cluster's manifest. */
    private Optional<ObjectNode> components(ObjectNode cluster) {
        if (publishing.serviceAnnotations().isEmpty()) {
            return Optional.empty();
        }
        ComponentsConfigMap components = new ComponentsConfigMap(name);
        cluster.withObject("/metadata/annotations").put(ControlPlaneOptions.COMPONENTS, components.name());
        return Optional.of(components.manifest(publishing.serviceAnnotations()));
    }
}
