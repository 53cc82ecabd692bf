package io.hostplane.hostedcluster.nodepool.machine;

import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.BootNames;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.clusterapi.ClusterApi;
import io.hostplane.hostedcluster.hypershift.takeover.Inheritance;
import io.hostplane.hostedcluster.nodepool.boot.BootConfig;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.resource.ExternalResource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes a pool's Cluster API objects. */
public final class Machinery {
    private static final String PAUSED = ClusterApi.GROUP + "/paused";

    private final PoolInput input;
    private final MachineFlavour flavour;
    private final ClusterApi api;
    private final Applier applier;
    private final PoolMachines machines;
    private final Optional<? extends ExternalResource> found;

    public Machinery(PoolInput input, MachineFlavour flavour, ClusterApi api, Applier applier, PoolMachines machines) {
        this.input = input;
        this.flavour = flavour;
        this.api = api;
        this.applier = applier;
        this.machines = machines;
        this.found = applier.find(MachineGroup.kindOf(input, api.version()), input.namespace(), input.name());
    }

    /** The MachineDeployment or MachineSet. One that HyperShift left is found too. */
    public Optional<ExternalResource> group() {
        return applier.cached(MachineGroup.kindOf(input, api.version()), input.namespace(), input.name())
                .map(ExternalResource.class::cast)
                .or(() -> found);
    }

    /** The user data that the group gives new machines. */
    public Optional<String> userData() {
        return group().map(group -> PoolMachines.userData(group.spec().at("/template/spec")));
    }

    /** Returns whether the group already uses this configuration and template, so that applying them replaces no machine. */
    public boolean uses(BootConfig boot, ExternalResource template) {
        return userData().equals(Optional.of(BootNames.userDataSecret(input.name(), boot.hash())))
                && report().template().equals(Optional.of(template.getMetadata().getName()));
    }

    /** Applies the platform's objects, of which the template is the last, and points the group at it. */
    public void apply(
            BootConfig boot,
            List<ExternalResource> platformObjects,
            Map<String, String> machineLabels,
            Inheritance inheritance) {
        // Several pools share these objects, so they have no owner and are deleted with the namespace.
        platformObjects.subList(0, platformObjects.size() - 1).forEach(applier::createShared);
        Optional<ExternalResource> live = group();
        ExternalResource wanted = platformObjects.get(platformObjects.size() - 1);
        wanted.getMetadata()
                .setName(inheritance.templateName(wanted.getMetadata().getName(), live));
        api.label(input.cluster(), wanted);
        ExternalResource template = applier.createOrUpdate(wanted);
        Scale scale =
                Scale.of(input.spec(), live, !template.status().path("capacity").isEmpty());
        ExternalResource group = applier.createOrUpdate(
                new MachineGroup(input, flavour, api, boot, template, machineLabels).describe(scale, live));

        // OpenShift's in-place upgrader also writes this annotation, so it is patched and not applied.
        Optional<String> reached = Metadata.annotation(group, BootNames.CURRENT_HASH);
        if (input.isInPlace()
                && (reached.isEmpty()
                        || (!flavour.upgradesInPlace()
                                && !reached.get().equals(boot.hash())
                                && machines.heldUserData().stream()
                                        .allMatch(BootNames.userDataSecret(input.name(), boot.hash())::equals)))) {
            applier.patch(group, MergePatch.annotation(BootNames.CURRENT_HASH, boot.hash()));
        }
        pruneTemplates(template);
    }

    /** Applies only the replicas, so that a pool with an invalid spec still scales, with its last valid configuration. */
    public void applyScale() {
        ExternalResource group = group().orElse(null);
        if (group == null) {
            return;
        }
        int replicas = group.spec().path("replicas").asInt();
        Scale scale = Scale.of(input.spec(), Optional.of(group), replicas == 0);
        ObjectMeta stored = group.getMetadata();
        if (scale.replicas() != replicas
                || !stored.getAnnotations()
                        .entrySet()
                        .containsAll(scale.annotations().entrySet())) {
            Map<String, Object> metadata =
                    Map.of("resourceVersion", stored.getResourceVersion(), "annotations", scale.annotations());
            applier.patch(group, Map.of("metadata", metadata, "spec", Map.of("replicas", scale.replicas())));
        }
    }

    public void setPaused(boolean paused) {
        group().ifPresent(group -> setPaused(applier, group, paused));
    }

    /** Call this before a deletion: Cluster API does not remove its finalizer from a paused object. */
    public static void resume(Applier applier, HasMetadata object) {
        setPaused(applier, object, false);
    }

    private static void setPaused(Applier applier, HasMetadata object, boolean paused) {
        if (Metadata.annotation(object, PAUSED).isPresent() != paused) {
            applier.patch(object, MergePatch.annotation(PAUSED, paused ? "true" : null));
        }
    }

    /**
     * Returns the condition {@code AutorepairEnabled}.
     *
     * @param reached whether a machine has fetched its payload. Until one has, a new machine would fail as the last did.
     */
    public Verdict applyHealthChecks(boolean reached, boolean interruptible) {
        if (interruptible) {
            applier.createOrUpdate(HealthChecks.forSpot(input, api));
        } else {
            healthCheck(HealthChecks.spotName(input.name())).ifPresent(applier::delete);
        }
        Optional<ExternalResource> live = healthCheck(input.name());
        if (!input.spec().management().autoRepair()) {
            live.ifPresent(applier::delete);
            return AutoRepair.OFF;
        }
        ExternalResource wanted = HealthChecks.forAutoRepair(input, api);
        if (!reached && live.isEmpty()) {
            return AutoRepair.WAITING;
        }
        applier.createOrUpdate(wanted);
        return AutoRepair.ON;
    }

    public MachineReport report() {
        return new MachineReport(input, group(), healthCheck(input.name()), machines.machines());
    }

    private Optional<ExternalResource> healthCheck(String name) {
        return applier.cached(api.version().healthCheck(), input.namespace(), name)
                .filter(applier::owns)
                .map(ExternalResource.class::cast);
    }

    /** Cluster API reads the template of an earlier MachineSet for as long as that exists. */
    private void pruneTemplates(ExternalResource current) {
        Set<String> used = machines.sets().stream()
                .map(set ->
                        set.spec().at("/template/spec/infrastructureRef/name").asText())
                .collect(toSet());
        applier.prune(object -> object.getKind().equals(current.getKind())
                && !used.contains(object.getMetadata().getName()));
    }
}
