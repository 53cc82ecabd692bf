package io.hostplane.hostedcluster.flavour.openshift.pool;

import static io.hostplane.hostedcluster.hypershift.go.GoStruct.struct;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.api.v1beta1.HostedClusterSpec;
import io.hostplane.api.v1beta1.configuration.ApiServerConfig;
import io.hostplane.api.v1beta1.configuration.ClusterConfiguration;
import io.hostplane.api.v1beta1.configuration.ConfigReference;
import io.hostplane.api.v1beta1.reference.NameReference;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.hypershift.go.GoHash;
import io.hostplane.hostedcluster.hypershift.go.GoStruct;
import io.hostplane.hostedcluster.nodepool.boot.BootConfig;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.platform.spi.CoreOsStream;
import io.hostplane.hostedcluster.resource.Minor;
import io.hostplane.support.registry.ReleaseImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Decides what a pool's token Secret holds, and which changes replace its machines. */
final class PoolBoot {
    private static final String OPERATOR = "io.openshift.hypershift.control-plane-operator-";
    private static final String OPERATORS_FORWARDER = "ignition-config-apiserver-haproxy";

    /** Leaves room in a Secret for the other entries. */
    private static final int MAX_CONFIG_BYTES = 1_000_000;

    private final PoolInput input;
    private final HostedClusterSpec cluster;
    private final ReleaseImage release;
    private final BootSources sources;
    private final Optional<String> sharedRouterImage;

    private PoolBoot(PoolInput input, BootSources sources, Optional<String> sharedRouterImage) {
        this.sharedRouterImage = sharedRouterImage;
        this.input = input;
        this.cluster = input.cluster().getSpec();
        this.release = input.release().orElseThrow();
        this.sources = sources;
    }

    /** The image is present if the cluster is reached through the shared router. */
    static BootConfig of(PoolInput input, BootSources sources, Optional<String> sharedRouterImage) {
        return new PoolBoot(input, sources, sharedRouterImage).decide();
    }

    private BootConfig decide() {
        List<ObjectNode> documents = documents();
        Optional<Forwarder> forwarder = leavesForwarderToUs()
                ? Optional.of(new Forwarder(
                        input,
                        release,
                        sharedRouterImage.isPresent()
                                ? ApiServerRoute.throughSharedRouter(input)
                                : ApiServerRoute.of(input),
                        sharedRouterImage))
                : Optional.empty();
        String config = ConfigManifest.join(
                Stream.concat(documents.stream(), forwarder.map(Forwarder::machineConfig).stream()));

        Map<String, String> checksums = ConfigChecksums.of(cluster.configuration(), sources);
        Map<String, String> entries = new TreeMap<>();
        checksums.forEach((name, checksum) -> entries.put(name, base64(checksum.getBytes(UTF_8))));
        entries.put("release", base64(input.spec().release().image().getBytes(UTF_8)));
        entries.put("release-version", base64(release.version().getBytes(UTF_8)));
        entries.put("os-stream", base64(CoreOsStream.NAME.getBytes(UTF_8)));
        entries.put(BootNames.CONFIG_KEY, base64(packed(config)));

        WorkerConfig.Proxy proxy = new ClusterProxy(cluster).effective();
        GoStruct identity = identity(documents, forwarder, proxy);
        GoStruct versioned = struct("config", identity)
                .with("version", release.version())
                .with("tls", tlsProfile().orElse(null));
        // The checksums are updated in place, since a stale one would stop the server from building the payload again.
        return new BootConfig(release.version(), hash(versioned), hash(identity), entries, checksums.keySet(), proxy);
    }

    /** The user's documents are read first, so that their errors show while the operator's ConfigMaps are still awaited. */
    private List<ObjectNode> documents() {
        List<ConfigManifest> manifests = new ArrayList<>();
        sources.own().forEach(source -> manifests.addAll(MachineConfigs.read(source)));
        core().forEach(source -> manifests.addAll(MachineConfigs.readGenerated(source)));
        if (NodeTuning.isEnabled(input)) {
            sources.tuned().forEach(source -> manifests.addAll(MachineConfigs.readGenerated(source)));
        }
        return manifests.stream().map(ConfigManifest::tree).toList();
    }

    /** Waits for all of the operator's ConfigMaps. Otherwise machines would boot, only to be replaced when the rest arrive. */
    private List<ConfigMap> core() {
        List<ConfigMap> found = sources.core().stream()
                .filter(source -> !leavesForwarderToUs()
                        || !source.getMetadata().getName().equals(OPERATORS_FORWARDER))
                .toList();
        // FIPS and the SSH key are always there.
        int expected = 2
                + (leavesForwarderToUs() ? 0 : 1)
                + (requireNonNullElse(cluster.imageContentSources(), List.of()).isEmpty() ? 0 : 1);
        if (found.size() != expected) {
            throw new Problem(
                    Reasons.NOT_FOUND,
                    "Namespace %s has %d ConfigMaps labelled %s, and the control-plane-operator is to keep %d. If this lasts, read its log."
                            .formatted(input.namespace(), found.size(), OperatorConfigs.CORE, expected));
        }
        return found;
    }

    /** The hash covers parsed values, so that neither a user's comment nor a YAML library's style replaces a machine. */
    private GoStruct identity(List<ObjectNode> documents, Optional<Forwarder> forwarder, WorkerConfig.Proxy proxy) {
        Optional<ClusterConfiguration> configuration = Optional.ofNullable(cluster.configuration());
        return struct(
                        "documents",
                        documents.stream()
                                .map(GoStruct::sorted)
                                .map(GoStruct::text)
                                .sorted()
                                .toList())
                .with("forwarder", forwarder.map(Forwarder::identity).orElse(null))
                .with("pullSecret", cluster.pullSecret().name())
                .with(
                        "trustBundle",
                        NameReference.nameOf(cluster.additionalTrustBundle()).orElse(""))
                .with("proxy", List.of(proxy.httpProxy(), proxy.httpsProxy(), proxy.noProxy()))
                .with(
                        "proxyCa",
                        configuration
                                .map(ClusterConfiguration::proxy)
                                .flatMap(given -> ConfigReference.nameOf(given.trustedCA()))
                                .orElse(""))
                .with(
                        "image",
                        ConfigChecksums.printed(
                                "Image",
                                configuration.map(ClusterConfiguration::image).orElse(null)));
    }

    /** Workers follow the API server's profile from 4.23 on. */
    private Optional<JsonNode> tlsProfile() {
        ClusterConfiguration configuration = cluster.configuration();
        if (configuration == null || !Minor.of(release.version()).isAtLeast(4, 23)) {
            return Optional.empty();
        }
        return Optional.ofNullable(configuration.apiServer())
                .map(ApiServerConfig::tlsSecurityProfile)
                .map(profile -> ConfigChecksums.printed("TlsProfile", profile));
    }

    private byte[] packed(String config) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        boolean encoded = input.operatorLabels().containsKey(OPERATOR + "manages.decompress-decode-config");
        try (OutputStream text =
                new GZIPOutputStream(encoded ? Base64.getEncoder().wrap(packed) : packed)) {
            text.write(config.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (packed.size() > MAX_CONFIG_BYTES) {
            throw ConfigManifest.invalid(
                    "The ConfigMaps of spec.config take %d bytes once compressed, and a Secret has room for %d. Let the workers fetch large files by URL."
                            .formatted(packed.size(), MAX_CONFIG_BYTES));
        }
        return packed.toByteArray();
    }

    private boolean leavesForwarderToUs() {
        return input.operatorLabels().containsKey(OPERATOR + "skips-haproxy");
    }

    private static String hash(GoStruct identity) {
        return GoHash.ofText(GoStruct.text(identity.tree()));
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
