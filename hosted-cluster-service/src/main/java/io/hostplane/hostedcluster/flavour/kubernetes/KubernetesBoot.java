package io.hostplane.hostedcluster.flavour.kubernetes;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.Names;
import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.api.v1beta1.HostedClusterSpec;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.configuration.ClusterConfiguration;
import io.hostplane.api.v1beta1.configuration.ConfigReference;
import io.hostplane.api.v1beta1.configuration.ProxyConfig;
import io.hostplane.api.v1beta1.reference.NameReference;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.spec.YamlDocuments;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.nodepool.boot.BootConfig;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.nodepool.boot.Sources;
import io.hostplane.ignitionconfig.IgnitionConfigs;
import io.hostplane.ignitionconfig.InvalidIgnitionException;
import io.hostplane.support.spec.KubernetesRelease;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a Kubernetes pool's machines boot from. */
public final class KubernetesBoot {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int HASH_LENGTH = 8;

    /** It must fit a Secret, with room to spare. */
    private static final int MAX_CONFIG_BYTES = 900 << 10;

    /** Every replica of ignition-service keeps each version's payload in memory. */
    private static final int MAX_USER_CONFIG = 2 << 20;

    private KubernetesBoot() {}

    /** Throws a {@link Problem} that names what is missing or wrong. */
    public static BootConfig read(PoolInput input, Sources sources) {
        HostedControlPlaneSpec cluster = input.controlPlane().getSpec();
        KubernetesRelease release = KubernetesRelease.of(input.spec().release().image());
        Optional<ProxyConfig> proxy =
                Optional.ofNullable(cluster.configuration()).map(ClusterConfiguration::proxy);
        String sshKey = NameReference.nameOf(cluster.sshKey())
                .flatMap(name -> Secrets.text(
                        sources.require(Secret.class, "the cluster's spec.sshKey", input.namespace(), name),
                        "id_rsa.pub"))
                .orElse("");
        Optional<String> proxyCa =
                proxy.map(ProxyConfig::trustedCA).map(ConfigReference::name).filter(name -> !name.isEmpty());
        String trustBundle = Stream.of(
                        NameReference.nameOf(cluster.additionalTrustBundle())
                                .map(name -> sources.require(
                                        ConfigMap.class,
                                        "the cluster's spec.additionalTrustBundle",
                                        input.namespace(),
                                        name)),
                        proxyCa.map(name ->
                                sources.require(ConfigMap.class, "the cluster's proxy", input.namespace(), name)))
                .flatMap(Optional::stream)
                .map(source ->
                        source.getData().getOrDefault(Names.CA_BUNDLE_KEY, "").strip() + "\n")
                .collect(joining());

        WorkerConfig config = new WorkerConfig(
                input.name(),
                release.version().toString(),
                input.spec().arch(),
                release.repository().orElse(""),
                cluster.networking(),
                requireNonNullElse(input.spec().nodeLabels(), Map.of()),
                requireNonNullElse(input.spec().taints(), List.of()),
                sshKey,
                sources.pullSecret(input.namespace()),
                requireNonNullElse(cluster.imageContentSources(), List.of()),
                proxy.map(it -> new WorkerConfig.Proxy(text(it.httpProxy()), text(it.httpsProxy()), text(it.noProxy())))
                        .orElse(WorkerConfig.Proxy.NONE),
                trustBundle,
                userConfig(input, sources));
        HostedClusterSpec named = input.cluster().getSpec();
        // If the cluster names a missing object, the control plane still has the last copy. That must not replace any
        // machine.
        String clusterNamespace = input.cluster().getMetadata().getNamespace();
        Optional<String> bundle = NameReference.nameOf(named.additionalTrustBundle());
        sources.require(
                Secret.class,
                "the HostedCluster's spec.pullSecret",
                clusterNamespace,
                named.pullSecret().name());
        bundle.ifPresent(name -> sources.require(
                ConfigMap.class, "the HostedCluster's spec.additionalTrustBundle", clusterNamespace, name));
        return of(
                config,
                List.of(named.pullSecret().name(), bundle.orElse(""), proxyCa.orElse("")),
                rotation(input, sources));
    }

    /** Returns the CA rotation that nodes must follow, or empty if the CA was never rotated. */
    private static Optional<String> rotation(PoolInput input, Sources sources) {
        Optional<Secret> authority = sources.find(Secret.class, "the CA", input.namespace(), Operation.ROOT_CA);
        // Treating a lost CA as never rotated would replace every machine, and again when the CA is restored.
        if (authority.isEmpty() && input.controlPlane().hasRun()) {
            throw new Problem(
                    Reasons.NOT_FOUND,
                    "Secret %s/%s, the cluster's CA, does not exist. Restore it; until then the pool keeps its boot configuration."
                            .formatted(input.namespace(), Operation.ROOT_CA));
        }
        return authority.flatMap(secret -> Secrets.text(secret, Operation.ROTATION_ENTRY));
    }

    /**
     * The hashes must never change for the same input, or an upgrade of Hostplane would replace every machine. Labels and
     * taints are set on running nodes, so they are left out.
     *
     * @param sourceNames stand for the pull secret and the CAs, whose renewal is to replace no machine
     * @param rotation stands for the cluster's CAs, which change twice in a rotation that is to replace machines once
     */
    static BootConfig of(WorkerConfig config, List<String> sourceNames, Optional<String> rotation) {
        ObjectNode hashed = JSON.createObjectNode()
                .put("architecture", config.architecture())
                .put("sshKey", config.sshKey().strip());
        sourceNames.forEach(hashed.putArray("sources")::add);
        hashed.putArray("proxy")
                .add(config.proxy().httpProxy())
                .add(config.proxy().httpsProxy())
                .add(config.proxy().noProxy());
        ArrayNode mirrors = hashed.putArray("mirrors");
        config.mirrors()
                .forEach(entry -> requireNonNullElse(entry.mirrors(), List.<String>of())
                        .forEach(
                                mirror -> mirrors.addArray().add(entry.source()).add(mirror)));
        hashed.set("config", config.userConfig());
        rotation.ifPresent(value -> hashed.put("rotation", value));
        String configHash = Applier.hash(hashed).substring(0, HASH_LENGTH);
        String hash = Applier.hash(hashed.put("version", config.version()).put("repository", config.imageRepository()))
                .substring(0, HASH_LENGTH);

        byte[] encoded = config.encode();
        if (encoded.length > MAX_CONFIG_BYTES) {
            throw Problem.invalid(
                    "spec.config, with the cluster's pull secret and CAs, takes more than %d KiB compressed. Have large files fetched from a URL."
                            .formatted(MAX_CONFIG_BYTES >> 10));
        }
        return new BootConfig(
                config.version().substring("v".length()),
                hash,
                configHash,
                Map.of(BootNames.CONFIG_KEY, Base64.getEncoder().encodeToString(encoded)),
                Set.of(BootNames.CONFIG_KEY),
                config.proxy());
    }

    private static JsonNode userConfig(PoolInput input, Sources sources) {
        List<ResourceID> names = requireNonNullElse(input.spec().config(), List.<NameReference>of()).stream()
                .map(it -> new ResourceID(it.name(), input.pool().getMetadata().getNamespace()))
                .toList();
        Map<ResourceID, ConfigMap> found =
                ReferencedObjects.read(sources.context(), ConfigMap.class, "spec.config", Set.copyOf(names));
        ObjectNode merged = IgnitionConfigs.empty();
        for (ResourceID name : names) {
            ConfigMap source = found.get(name);
            if (source == null) {
                throw Problem.invalid("ConfigMap %s/%s, which spec.config names, does not exist. Create it."
                        .formatted(name.getNamespace().orElseThrow(), name.getName()));
            }
            String text = YamlDocuments.entries(source).get(BootNames.CONFIG_KEY);
            if (text == null) {
                throw Problem.invalid(
                        "%s, which spec.config names, has no entry 'config'. Put the Ignition config or MachineConfig there."
                                .formatted(Metadata.describe(source)));
            }
            merged = merge(merged, text, Metadata.describe(source));
        }
        return merged;
    }

    static ObjectNode merge(JsonNode earlier, String text, String source) {
        ObjectNode merged;
        try {
            merged = IgnitionConfigs.merge(earlier, IgnitionConfigs.read(text, "the entry 'config' of " + source));
        } catch (InvalidIgnitionException e) {
            throw Problem.invalid(e.message());
        }
        if (merged.toString().length() > MAX_USER_CONFIG) {
            throw Problem.invalid("spec.config comes to more than %d MiB with %s. Have large files fetched from a URL."
                    .formatted(MAX_USER_CONFIG >> 20, source));
        }
        return merged;
    }

    private static String text(@Nullable String value) {
        return requireNonNullElse(value, "").strip();
    }
}
