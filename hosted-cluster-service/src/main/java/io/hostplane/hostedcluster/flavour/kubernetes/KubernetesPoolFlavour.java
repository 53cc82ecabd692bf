package io.hostplane.hostedcluster.flavour.kubernetes;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.contract.Names;
import io.hostplane.api.contract.PoolRecord;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.value.Flavour;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.hostedcluster.cluster.release.PoolReleases;
import io.hostplane.hostedcluster.flavour.PoolFlavour;
import io.hostplane.hostedcluster.nodepool.boot.BootConfig;
import io.hostplane.hostedcluster.nodepool.boot.BootSecrets;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.nodepool.boot.Sources;
import io.hostplane.hostedcluster.platform.spi.PoolPlatform;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.support.spec.Specs;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The pools of a Kubernetes cluster, whose machines boot from ignition-service. */
@Component
public final class KubernetesPoolFlavour implements PoolFlavour {
    @Override
    public Flavour flavour() {
        return Flavour.KUBERNETES;
    }

    @Override
    public List<Class<? extends ExternalResource>> cachedKinds() {
        return PoolPlatform.KUBERNETES_KINDS;
    }

    @Override
    public void checkName(NodePool pool) {
        if (!BootNames.fitsALabel(pool.getMetadata().getName())) {
            throw Problem.invalid(
                    "metadata.name has more than 63 characters, and so cannot label the pool's nodes. Create the pool under a shorter name.");
        }
    }

    @Override
    public void checkSpec(NodePool pool, Problems problems) {
        problems.run(() -> requireNoTuning(pool));
        problems.run(() -> Specs.version(pool.getSpec().release().image()));
    }

    @Override
    public Optional<PoolReleases.Choice> resolveRelease(
            Context<NodePool> context, HostedCluster cluster, Applier applier) {
        String image = context.getPrimaryResource().getSpec().release().image();
        return Optional.of(new PoolReleases.Choice(Specs.version(image).number(), Optional.empty(), Map.of()));
    }

    @Override
    public BootConfig boot(Context<NodePool> context, PoolInput input, Optional<String> userData) {
        return KubernetesBoot.read(input, new Sources(context));
    }

    @Override
    public Map<String, String> tokenLabels() {
        return Map.of(BootNames.LABEL, BootNames.TOKEN);
    }

    /** A configuration that ignition-service has built gives way only to another that it has built. */
    @Override
    public String publishHash(PoolInput input, BootConfig boot, BootSecrets secrets, Applier applier) {
        String hash = applier.cached(ConfigMap.class, input.namespace(), PoolRecord.configMap(input.name()))
                .map(stored -> Specs.valid(() -> PoolRecord.read(stored)).hash())
                .filter(last -> secrets.hasPayload(last) && !secrets.hasPayload(boot.hash()))
                .orElse(boot.hash());
        applier.createOrUpdate(new PoolRecord(
                        input.name(),
                        hash,
                        requireNonNullElse(input.spec().nodeLabels(), Map.of()),
                        requireNonNullElse(input.spec().taints(), List.of()))
                .toConfigMap(input.namespace()));
        return hash;
    }

    @Override
    public void applyTuning(Context<NodePool> context, PoolInput input, Applier applier, boolean paused) {
        requireNoTuning(input.pool());
    }

    @Override
    public Optional<IgnitionEndpoint> ignitionEndpoint(Sources sources, HostedCluster cluster) {
        return sources.find(
                        ConfigMap.class,
                        "the endpoint",
                        Names.controlPlaneNamespace(cluster),
                        IgnitionEndpoint.CONFIG_MAP)
                .map(published -> Specs.valid(() -> IgnitionEndpoint.read(published)));
    }

    @Override
    public Optional<String> ignitionBundle(Context<HostedCluster> context) {
        ResourceID id =
                new ResourceID(IgnitionEndpoint.CONFIG_MAP, Names.controlPlaneNamespace(context.getPrimaryResource()));
        return ReferencedObjects.find(context, ConfigMap.class, "the Ignition CA", id)
                .flatMap(published -> new Problems()
                        .attempt(() -> IgnitionEndpoint.read(published).authority()));
    }

    @Override
    public String ignitionAuthoritySecret(HostedCluster cluster) {
        return IgnitionEndpoint.FLEET_AUTHORITY + " in ignition-service's namespace";
    }

    @Override
    public boolean countsNodes() {
        return true;
    }

    @Override
    public boolean hasAutoscaler() {
        return false;
    }

    @Override
    public String machineVersion(String version) {
        return "v" + version;
    }

    @Override
    public boolean upgradesInPlace() {
        return false;
    }

    private static void requireNoTuning(NodePool pool) {
        if (!requireNonNullElse(pool.getSpec().tuningConfig(), List.of()).isEmpty()) {
            throw Problem.invalid(
                    "spec.tuningConfig is for OpenShift's node tuning operator, and has no effect on a Kubernetes cluster. Put sysctls and kernel arguments in spec.config.");
        }
    }
}
