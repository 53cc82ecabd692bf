package io.hostplane.hostedcluster.flavour.openshift.pool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.NodePoolSpec;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.api.v1beta1.reference.NameReference;
import io.hostplane.api.value.Flavour;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.controller.Wakeups;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.spec.UserKeys;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.cluster.release.PoolReleases;
import io.hostplane.hostedcluster.flavour.PoolFlavour;
import io.hostplane.hostedcluster.flavour.openshift.release.OpenShiftReleases;
import io.hostplane.hostedcluster.fleet.OpenShiftProperties;
import io.hostplane.hostedcluster.fleet.SharedIngressProperties;
import io.hostplane.hostedcluster.hypershift.takeover.Inheritance;
import io.hostplane.hostedcluster.nodepool.boot.BootConfig;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.nodepool.boot.Sources;
import io.hostplane.hostedcluster.platform.Platforms;
import io.hostplane.hostedcluster.platform.spi.PoolPlatform;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads the inputs of an OpenShift pool's configuration, which {@link PoolBoot} and {@link NodeTuning} then compute. */
@Component
final class OpenShiftPoolFlavour implements PoolFlavour {
    /** OpenShift's config operator copies the labels with this prefix from a Machine to its Node. */
    private static final String FOR_THE_NODE = "managed." + Metadata.GROUP + ".";

    private static final String AZURE_CLOUD_CONFIG = "azure-cloud-config";

    private final OpenShiftProperties properties;
    private final SharedIngressProperties sharedIngress;
    private final OpenShiftReleases releases;

    OpenShiftPoolFlavour(
            OpenShiftProperties properties, SharedIngressProperties sharedIngress, OpenShiftReleases releases) {
        this.releases = releases;
        this.properties = properties;
        this.sharedIngress = sharedIngress;
    }

    @Override
    public Flavour flavour() {
        return Flavour.OPENSHIFT;
    }

    @Override
    public List<Class<? extends ExternalResource>> cachedKinds() {
        return properties.enabled() ? PoolPlatform.OPENSHIFT_KINDS : List.of();
    }

    @Override
    public List<EventSource<?, NodePool>> eventSources(EventSourceContext<NodePool> context) {
        return properties.enabled() ? OperatorConfigs.eventSources(context) : List.of();
    }

    @Override
    public Optional<PoolReleases.Choice> resolveRelease(
            Context<NodePool> context, HostedCluster cluster, Applier applier) {
        String namespace = Names.controlPlaneNamespace(cluster);
        return releases.resolveForPool(
                context.getPrimaryResource(),
                cluster,
                applier.owned(Secret.class, namespace),
                () -> new Sources(context).pullSecret(namespace),
                Wakeups.of(context));
    }

    /** Throws a {@link Problem}, whose reason is {@code NotFound} while the release's operators are awaited. */
    @Override
    public BootConfig boot(Context<NodePool> context, PoolInput input, Optional<String> userData) {
        return new Inheritance(context, input).apply(ownBoot(context, input), userData);
    }

    @Override
    public void applyTuning(Context<NodePool> context, PoolInput input, Applier applier, boolean paused) {
        List<ConfigMap> wanted = tuning(context, input);
        if (!paused) {
            wanted.forEach(applier::createOrUpdate);
            applier.prune(ConfigMap.class::isInstance);
        }
        OperatorConfigs.read(context, OperatorConfigs.PROFILE_STATUS, input).forEach(NodeTuning::requireNotDegraded);
    }

    @Override
    public Optional<IgnitionEndpoint> ignitionEndpoint(Sources sources, HostedCluster cluster) {
        String namespace = Names.controlPlaneNamespace(cluster);
        return Optional.ofNullable(cluster.status().ignitionEndpoint())
                .filter(address -> !address.isEmpty())
                .map(address -> new IgnitionEndpoint(address, ignitionAuthority(sources, namespace)));
    }

    @Override
    public Optional<String> ignitionBundle(Context<HostedCluster> context) {
        HostedCluster cluster = context.getPrimaryResource();
        ResourceID id = new ResourceID(IgnitionEndpoint.OPENSHIFT_AUTHORITY, Names.controlPlaneNamespace(cluster));
        Optional<Secret> authority = ReferencedObjects.find(context, Secret.class, "the Ignition CA", id);
        return Metadata.annotation(cluster, Metadata.GROUP + "/disable-ignition-server")
                        .isPresent()
                ? Optional.empty()
                : authority.flatMap(secret -> Secrets.text(secret, Secrets.CERTIFICATE));
    }

    @Override
    public String ignitionAuthoritySecret(HostedCluster cluster) {
        return Names.controlPlaneNamespace(cluster) + "/" + IgnitionEndpoint.OPENSHIFT_AUTHORITY;
    }

    @Override
    public boolean countsNodes() {
        return false;
    }

    @Override
    public boolean hasAutoscaler() {
        return true;
    }

    @Override
    public String machineVersion(String version) {
        return version;
    }

    @Override
    public void describeNodes(NodePoolSpec pool, ObjectNode labels, ObjectNode annotations) {

        requireNonNullElse(pool.nodeLabels(), Map.<String, String>of())
                .forEach((key, value) -> labels.put(FOR_THE_NODE + key, value));
        ArrayNode taints = JsonNodeFactory.instance.arrayNode();
        requireNonNullElse(pool.taints(), List.<NodePoolSpec.Taint>of())
                .forEach(taint -> taints.addObject()
                        .put("key", taint.key())
                        .put("value", requireNonNullElse(taint.value(), ""))
                        .put("effect", taint.effect()));
        annotations.put(Metadata.GROUP + "/nodePoolTaints", taints.toString());
    }

    @Override
    public boolean upgradesInPlace() {
        return true;
    }

    private static String ignitionAuthority(Sources sources, String namespace) {
        return sources.find(Secret.class, "the endpoint", namespace, IgnitionEndpoint.OPENSHIFT_AUTHORITY)
                .flatMap(secret -> Secrets.text(secret, "tls.crt"))
                .orElseThrow(() -> new Problem(
                        Reasons.IGNITION_CA_MISSING,
                        "Waiting for the entry tls.crt of Secret %s/ignition-server-ca-cert.".formatted(namespace)));
    }

    private BootConfig ownBoot(Context<NodePool> context, PoolInput input) {
        return PoolBoot.of(
                input,
                new BootSources(
                        OperatorConfigs.read(context, OperatorConfigs.CORE, input),
                        OperatorConfigs.read(context, OperatorConfigs.TUNED, input),
                        config(context, input),
                        pullSecret(context, input),
                        trustBundle(context, input),
                        cloudConfig(context, input)),
                sharedIngress.enabled()
                                && Platforms.of(input.cluster(), properties).wantsSharedRouter()
                        ? Optional.of(sharedIngress.image())
                        : Optional.empty());
    }

    /** The ConfigMaps that the pool's tuning needs in the control plane's namespace. Throws a {@link Problem}. */
    private static List<ConfigMap> tuning(Context<NodePool> context, PoolInput input) {
        return new NodeTuning(input)
                .objects(
                        named(
                                context,
                                ConfigMap.class,
                                "spec.tuningConfig",
                                input.spec().tuningConfig()),
                        config(context, input),
                        OperatorConfigs.read(context, OperatorConfigs.TUNED, input));
    }

    private static List<ConfigMap> config(Context<NodePool> context, PoolInput input) {
        return named(context, ConfigMap.class, "spec.config", input.spec().config());
    }

    private static String pullSecret(Context<NodePool> context, PoolInput input) {
        return named(
                        context,
                        Secret.class,
                        "the cluster's spec.pullSecret",
                        List.of(input.cluster().getSpec().pullSecret()))
                .stream()
                .map(secret -> new String(UserKeys.entry(secret, Names.PULL_SECRET_KEY), UTF_8))
                .collect(joining());
    }

    private static String trustBundle(Context<NodePool> context, PoolInput input) {
        return named(
                        context,
                        ConfigMap.class,
                        "the cluster's spec.additionalTrustBundle",
                        Stream.ofNullable(input.cluster().getSpec().additionalTrustBundle())
                                .toList())
                .stream()
                .map(source -> source.getData().getOrDefault(Names.CA_BUNDLE_KEY, ""))
                .collect(joining());
    }

    private static Map<String, String> cloudConfig(Context<NodePool> context, PoolInput input) {
        if (input.cluster().getSpec().platform().type() != PlatformType.AZURE) {
            return Map.of();
        }
        return new Sources(context)
                .find(ConfigMap.class, AZURE_CLOUD_CONFIG, input.namespace(), AZURE_CLOUD_CONFIG)
                .map(ConfigMap::getData)
                .orElse(Map.of());
    }

    /** The objects in the pool's namespace that a field names, each once. */
    private static <T extends HasMetadata> List<T> named(
            Context<NodePool> context, Class<T> kind, String field, @Nullable List<NameReference> references) {
        String namespace = context.getPrimaryResource().getMetadata().getNamespace();
        List<ResourceID> names = Stream.ofNullable(references)
                .flatMap(List::stream)
                .flatMap(reference -> NameReference.nameOf(reference).stream())
                .distinct()
                .map(name -> new ResourceID(name, namespace))
                .toList();
        Map<ResourceID, T> found = ReferencedObjects.read(context, kind, "openshift " + field, Set.copyOf(names));
        return names.stream()
                .map(id -> Optional.ofNullable(found.get(id))
                        .orElseThrow(() -> ConfigManifest.invalid("%s %s/%s does not exist, and %s names it. Create it."
                                .formatted(kind.getSimpleName(), namespace, id.getName(), field))))
                .toList();
    }
}
