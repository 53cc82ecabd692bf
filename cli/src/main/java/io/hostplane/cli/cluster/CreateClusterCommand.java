package io.hostplane.cli.cluster;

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
import io.hostplane.cli.client.Connection;
import io.hostplane.cli.client.Exit;
import io.hostplane.cli.client.Management;
import io.hostplane.cli.client.Output;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.local.LocalException;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.programs.UserCache;
import java.net.HttpURLConnection;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hostplane create cluster}. */
@Command(
        name = "cluster",
        description =
                "Makes a cluster on platform None that fits this management cluster, and waits until it is available.")
final class CreateClusterCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "The cluster, as NAME or NAMESPACE/NAME.")
    private String name = "";

    @Option(
            names = "--release",
            paramLabel = "RELEASE",
            description =
                    "A Kubernetes version, or an image. Default: one that Kubernetes supports; under up, the one that up installs")
    private @Nullable String release;

    @Mixin
    private PublishingOptions publishing = new PublishingOptions();

    @Mixin
    private NetworkOptions network = new NetworkOptions();

    @Mixin
    private StorageOptions storage = new StorageOptions();

    @Option(
            names = "--pull-secret",
            paramLabel = "FILE",
            description = "Registry credentials, as Docker's config.json. Default: none")
    private @Nullable Path pullSecret;

    @Option(names = "--highly-available", description = "Run several replicas of each component.")
    private boolean highlyAvailable;

    @Option(names = "--no-konnectivity", description = "The API server reaches the workers directly.")
    private boolean direct;

    @Option(names = "--render", description = "Print the manifests, and create nothing.")
    private boolean render;

    @Mixin
    private Wait wait = new Wait();

    @Mixin
    private Connection connection = new Connection();

    @Override
    public Integer call() {
        try (Management management = connection.open()) {
            Management.Name id = management.name(name);
            ObjectNode secret = secret(id);
            Surroundings surroundings = Surroundings.of(management);
            ObjectNode cluster = cluster(id, surroundings, new Unstructured(secret).name());
            Optional<ObjectNode> components = components(id, cluster);
            if (render) {
                ObjectNode namespace = Creation.object(Namespace.class, new Management.Name("", id.namespace()));
                namespace.withObject("/metadata").remove("namespace");
                Stream.of(Optional.of(namespace), Optional.of(secret), components, Optional.of(cluster))
                        .flatMap(Optional::stream)
                        .map(Output::yaml)
                        .forEach(System.out::print);
                return Exit.FINE;
            }
            storage.check(surroundings);
            create(management, id, secret, components, cluster);
            return wait.untilAvailable(management, id);
        }
    }

    /** What would be refused leaves no Secret behind. */
    private static void create(
            Management management,
            Management.Name id,
            ObjectNode secret,
            Optional<ObjectNode> components,
            ObjectNode cluster) {
        try {
            Creation.send(management, HostedCluster.class, cluster, true);
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_NOT_FOUND) {
                throw e;
            }
            management
                    .client()
                    .resource(new NamespaceBuilder()
                            .withNewMetadata()
                            .withName(id.namespace())
                            .endMetadata()
                            .build())
                    .create();
            Creation.send(management, HostedCluster.class, cluster, true);
        }
        components.ifPresent(manifest -> new ComponentsConfigMap(id).create(management, manifest));
        Unstructured earlier =
                management.one(ApiReader.CORE, id.namespace(), "secrets", new Unstructured(secret).name());
        if (earlier.exists()) {
            System.err.println("Secret %s exists, and is used as it is.".formatted(earlier.key()));
        } else {
            Creation.send(management, Secret.class, secret, false);
        }
        Creation.send(management, HostedCluster.class, cluster, false);
    }

    private ObjectNode secret(Management.Name id) {
        String credentials = pullSecret == null
                ? "{\"auths\":{}}"
                : PrivateFiles.read(pullSecret)
                        .orElseThrow(() -> new LocalException("--pull-secret: %s is no file.".formatted(pullSecret)))
                        .replaceFirst("^\uFEFF", "");
        ObjectNode secret =
                Creation.object(Secret.class, new Management.Name(id.namespace(), id.name() + "-" + Names.PULL_SECRET));
        secret.withObject("/metadata/annotations").put(Creation.MADE_FOR, id.name());
        secret.put("type", "kubernetes.io/dockerconfigjson")
                .putObject("data")
                .put(Names.PULL_SECRET_KEY, Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8)));
        return secret;
    }

    private ObjectNode cluster(Management.Name id, Surroundings surroundings, String secret) {
        if (Names.controlPlaneNamespace(id.namespace(), id.name()).length() > Names.MAX_NAMESPACE_LENGTH) {
            throw new LocalException(
                    "The name and the namespace may have %d characters together. Choose a shorter name."
                            .formatted(Names.MAX_NAMESPACE_LENGTH - 1));
        }
        ObjectNode cluster = Creation.object(HostedCluster.class, id);
        if (direct || surroundings.runsProcesses()) {
            cluster.withObject("/metadata/annotations").put(ControlPlaneOptions.KONNECTIVITY, "false");
        }
        ObjectNode spec = cluster.putObject("spec");
        KubernetesVersion usual =
                surroundings.runsProcesses() ? UserCache.DEFAULT_VERSION : KubernetesMinor.DEFAULT_VERSION;
        String image = image(requireNonNullElse(release, usual.toString()));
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
                networking,
                surroundings,
                surroundings.one(ApiReader.HYPERSHIFT, id.namespace(), "hostedclusters", id.name()));
        storage.applyTo(spec);
        publishing
                .applyTo(cluster, surroundings, isKubernetes)
                // As a comment, so that manifests stay YAML where both streams go to one file.
                .ifPresent(note -> System.err.println((render ? "# " : "") + note));
        return cluster;
    }

    /** Also names it in the cluster. */
    private Optional<ObjectNode> components(Management.Name id, ObjectNode cluster) {
        if (publishing.serviceAnnotations().isEmpty()) {
            return Optional.empty();
        }
        ComponentsConfigMap components = new ComponentsConfigMap(id);
        cluster.withObject("/metadata/annotations").put(ControlPlaneOptions.COMPONENTS, components.name());
        return Optional.of(components.manifest(publishing.serviceAnnotations()));
    }

    /** A version stands for Kubernetes' own image of it. */
    static String image(String release) {
        return KubernetesVersion.parse(release.strip())
                .map(version -> "registry.k8s.io/kube-apiserver:" + version)
                .orElse(release.strip());
    }
}
