package io.hostplane.hostedcluster.flavour.openshift.pool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.api.v1beta1.reference.NameReference;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.spec.UserKeys;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.addon.ingress.SharedIngressProperties;
import io.hostplane.hostedcluster.fleet.OpenShiftProperties;
import io.hostplane.hostedcluster.nodepool.boot.BootConfig;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.platform.Platforms;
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

/** Reads what an OpenShift pool's configuration is made from. The deciding is {@link PoolBoot}'s and {@link NodeTuning}'s. */
@Component
public final class OpenShiftPools {
    private static final String AZURE_CLOUD_CONFIG = "azure-cloud-config";

    private final OpenShiftProperties properties;
    private final SharedIngressProperties sharedIngress;

    OpenShiftPools(OpenShiftProperties properties, SharedIngressProperties sharedIngress) {
        this.properties = properties;
        this.sharedIngress = sharedIngress;
    }

    /** Needed besides {@link ReferencedObjects} of Secrets and of ConfigMaps. */
    public List<EventSource<?, NodePool>> eventSources(EventSourceContext<NodePool> context) {
        return OperatorConfigs.eventSources(context);
    }

    /** Throws a {@link Problem}, whose reason is {@code NotFound} while the release's operators are awaited. */
    public BootConfig boot(Context<NodePool> context, PoolInput input) {
        return PoolBoot.of(
                input,
                new BootSources(
                        OperatorConfigs.read(context, OperatorConfigs.CORE, input),
                        OperatorConfigs.read(context, OperatorConfigs.TUNED, input),
                        config(context, input),
                        pullSecret(context, input),
                        trustBundle(context, input),
                        cloudConfig(context, input)),
                Optional.of(sharedIngress.image())
                        .filter(unused -> sharedIngress.enabled()
                                && Platforms.of(input.cluster(), properties).wantsSharedRouter()));
    }

    /** The ConfigMaps that the pool's tuning needs in the control plane's namespace. Throws a {@link Problem}. */
    public List<ConfigMap> tuning(Context<NodePool> context, PoolInput input) {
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

    /** Throws a {@link Problem} if the node tuning operator cannot apply the pool's PerformanceProfile. */
    public void checkProfile(Context<NodePool> context, PoolInput input) {
        OperatorConfigs.read(context, OperatorConfigs.PROFILE_STATUS, input).forEach(NodeTuning::requireNotDegraded);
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
        ResourceID id = new ResourceID(AZURE_CLOUD_CONFIG, input.namespace());
        return Optional.ofNullable(ReferencedObjects.read(context, ConfigMap.class, AZURE_CLOUD_CONFIG, Set.of(id))
                        .get(id))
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
                        .orElseThrow(() -> Manifest.invalid("%s %s/%s does not exist, and %s names it. Create it."
                                .formatted(kind.getSimpleName(), namespace, id.getName(), field))))
                .toList();
    }
}
