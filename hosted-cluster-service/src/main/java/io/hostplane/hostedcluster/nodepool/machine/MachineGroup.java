package io.hostplane.hostedcluster.nodepool.machine;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.v1beta1.NodePoolSpec;
import io.hostplane.hostedcluster.clusterapi.CapiVersion;
import io.hostplane.hostedcluster.clusterapi.ClusterApi;
import io.hostplane.hostedcluster.hypershift.go.GoHash;
import io.hostplane.hostedcluster.nodepool.boot.BootConfig;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.hostedcluster.resource.Identities;
import java.util.Map;
import java.util.Optional;

/**
 * Describes a pool's MachineDeployment or, for upgrades in place, its MachineSet.
 *
 * @param extraLabels the labels that the platform adds to each Machine
 */
record MachineGroup(
        PoolInput input,
        MachineFlavour flavour,
        ClusterApi api,
        BootConfig boot,
        ExternalResource template,
        Map<String, String> extraLabels) {
    static final String TARGET_HASH = Metadata.GROUP + "/nodePoolTargetConfigVersion";
    static final String VERSION = Metadata.GROUP + "/release-version";

    private static final int MAX_SELECTOR_LENGTH = 43;

    static Class<? extends ExternalResource> kindOf(PoolInput input, CapiVersion version) {
        return input.isInPlace() ? version.machineSet() : version.machineDeployment();
    }

    /** The label that selects the pool's machines. Its value is its key. */
    static String selector(PoolInput input) {
        String base = Identities.infraId(input.cluster()) + "-" + input.spec().clusterName();
        String whole = base + "-" + input.name();
        if (whole.length() <= MAX_SELECTOR_LENGTH) {
            return whole;
        }
        // Shortened as HyperShift does it, since a selector cannot be changed.
        String withName = "-" + GoHash.ofText(base) + "-" + input.name();
        String tail = withName.length() < MAX_SELECTOR_LENGTH ? withName : "-" + GoHash.ofText(whole);
        return base.substring(0, Math.min(base.length(), MAX_SELECTOR_LENGTH - tail.length())) + tail;
    }

    ExternalResource describe(Scale scale, Optional<? extends ExternalResource> live) {
        String cluster = Identities.infraId(input.cluster());
        ObjectMetaBuilder metadata = input.metadata(input.name())
                .addToLabels(ClusterApi.CLUSTER_LABEL, cluster)
                .addToLabels(api.labels(input.cluster()))
                .addToAnnotations(scale.annotations());
        if (input.spec().autoScaling() != null) {
            // A number that the autoscaler has changed since must not be written back.
            live.ifPresent(
                    found -> metadata.withResourceVersion(found.getMetadata().getResourceVersion()));
        }
        if (input.isInPlace()) {
            metadata.addToAnnotations(TARGET_HASH, boot.hash())
                    .addToAnnotations(
                            Metadata.GROUP + "/nodePoolMaxUnavailable",
                            String.valueOf(Amounts.inPlace(input.spec(), scale.replicas())));
        }
        ExternalResource group = ExternalResource.of(kindOf(input, api.version()));
        ObjectNode spec =
                group.start(metadata.build()).put("clusterName", cluster).put("replicas", scale.replicas());
        // Cluster API adds the cluster's label to a selector that lacks it, and an apply replaces the whole selector.
        spec.withObject("/selector/matchLabels")
                .put(selector(input), selector(input))
                .put(ClusterApi.CLUSTER_LABEL, cluster);
        if (!input.isInPlace()) {
            describeStrategy(spec.withObject(api.version() == CapiVersion.V1BETA1 ? "/strategy" : "/rollout/strategy"));
        }
        describeMetadata(spec.withObject("/template/metadata"), cluster);
        describeMachine(spec.withObject("/template/spec").put("clusterName", cluster));
        return group;
    }

    /** Cluster API passes these on to running machines, and replaces none for them. */
    private void describeMetadata(ObjectNode metadata, String cluster) {
        ObjectNode labels = metadata.putObject("labels")
                .put(selector(input), selector(input))
                .put(ClusterApi.CLUSTER_LABEL, cluster);
        extraLabels.forEach(labels::put);
        api.labels(input.cluster()).forEach(labels::put);
        ObjectNode annotations = metadata.putObject("annotations").put(BootNames.NODE_POOL, Metadata.key(input.pool()));
        if (!input.isInPlace()) {
            annotations.put(VERSION, boot.version());
        }
        flavour.describeNodes(input.spec(), labels, annotations);
    }

    private void describeMachine(ObjectNode machine) {
        machine.put("version", flavour.machineVersion(boot.version()));
        machine.putObject("bootstrap").put("dataSecretName", BootNames.userDataSecret(input.name(), boot.hash()));
        machine.set(
                "infrastructureRef",
                api.version()
                        .reference(
                                template.getClass(),
                                input.namespace(),
                                template.getMetadata().getName()));
        Amounts.timeouts(input.spec()).forEach((field, time) -> {
            if (api.version() == CapiVersion.V1BETA1) {
                machine.put(field, time);
            } else {
                machine.withObject("/deletion").put(field + "Seconds", Amounts.seconds(time));
            }
        });
    }

    private void describeStrategy(ObjectNode strategy) {
        NodePoolSpec.Replace replace = input.spec().management().replace();
        strategy.put("type", requireNonNullElse(replace.strategy(), "RollingUpdate"));
        Amounts.pace(input.spec()).ifPresent(pace -> strategy.set("rollingUpdate", pace));
    }
}
