package io.hostplane.hostedcluster.platform.spi;

import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.machine.MachinePlatform;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.resource.ExternalResource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The infrastructure of one pool. Any method may throw the {@link Problem} of {@link #check} for a pool that has not passed it. */
public abstract class PoolPlatform {
    /** The kinds that {@link #objects} can return for Kubernetes pools. */
    public static final List<Class<? extends ExternalResource>> KUBERNETES_KINDS =
            List.of(MachineKinds.AwsMachineTemplate.class, MachineKinds.KubevirtMachineTemplate.class);

    /** The further kinds that it can return for OpenShift pools. */
    public static final List<Class<? extends ExternalResource>> OPENSHIFT_KINDS = List.of(
            MachineKinds.AgentMachineTemplate.class,
            MachineKinds.AzureMachineTemplate.class,
            MachineKinds.IbmPowerVsMachineTemplate.class,
            MachineKinds.IbmPowerVsImage.class);

    /** The guest copies this to the Node, where it lets a DaemonSet add to the pull secret. */
    protected static final Map<String, String> GLOBAL_PULL_SECRET =
            Map.of("managed." + Metadata.GROUP + "." + Metadata.GROUP + "/nodepool-globalps-enabled", "true");

    private static final String INVALID_ARCHITECTURE = "InvalidArchPlatform";

    protected final PoolInput input;
    private final String name;
    private final List<String> architectures;

    /** Takes the platform's name as {@code spec.platform.type} spells it. */
    protected PoolPlatform(PoolInput input, String name, List<String> architectures) {
        this.input = input;
        this.name = name;
        this.architectures = architectures;
    }

    /** Whether Cluster API makes the machines. If not, the user brings them. */
    public boolean makesMachines() {
        return true;
    }

    /** Throws a {@link Problem} unless the platform and the releases have the pool's architecture. */
    public final void checkArchitecture() {
        String wanted = architecture();
        if (!architectures.contains(wanted)) {
            throw new Problem(
                    INVALID_ARCHITECTURE,
                    "spec.arch is %s, which platform %s lacks. Make a pool with %s."
                            .formatted(wanted, name, String.join(" or ", architectures)));
        }
        input.release().ifPresent(release -> {
            if (!release.architectures().isEmpty() && !release.architectures().contains(wanted)) {
                throw new Problem(
                        INVALID_ARCHITECTURE,
                        "spec.release.image is built for %s, and the machines are %s. Use a multi-architecture release."
                                .formatted(String.join(", ", release.architectures()), wanted));
            }
            // The workers also run the cluster's release: its DaemonSets come from there.
            String ofCluster = input.cluster().status().payloadArch();
            if (ofCluster != null && !ofCluster.equals("Multi") && !ofCluster.equalsIgnoreCase(wanted)) {
                throw new Problem(
                        INVALID_ARCHITECTURE,
                        "The release of %s is built for %s, and the machines are %s. Give the cluster a multi-architecture release."
                                .formatted(
                                        Metadata.describe(input.cluster()),
                                        ofCluster.toLowerCase(Locale.ROOT),
                                        wanted));
            }
        });
    }

    /** Throws a {@link Problem} if the platform's settings are absent or wrong. */
    public final void check() {
        if (makesMachines()
                && input.spec().platform().type()
                        != input.cluster().getSpec().platform().type()) {
            throw Problem.invalid(
                    "spec.platform.type is %s, which is not the platform of %s. Make a pool of the cluster's platform, or of None."
                            .formatted(name, Metadata.describe(input.cluster())));
        }
        MachinePlatform given = input.spec().platform();
        refuseUnlessOwn("agent", given.agent());
        refuseUnlessOwn("aws", given.aws());
        refuseUnlessOwn("azure", given.azure());
        refuseUnlessOwn("ibmcloud", given.ibmcloud());
        refuseUnlessOwn("kubevirt", given.kubevirt());
        refuseUnlessOwn("powervs", given.powervs());
        checkSettings();
    }

    /** The boot image in words, where the platform has one. Throws a {@link Problem} if it cannot be found. */
    public Optional<String> image() {
        return Optional.empty();
    }

    /** The conditions that only this platform has. */
    public List<Verdict> verdicts() {
        return List.of();
    }

    /** Returns what the machine template needs, and then the template. A new template name replaces the machines. */
    public abstract List<ExternalResource> objects();

    /**
     * A machine template with an earlier release's defaults.
     *
     * @param note empty, or sentences that tell the user what the pool still lacks
     */
    public record EarlierTemplate(ExternalResource template, String note) {}

    /** Returns the template that an earlier Hostplane made. A pool that uses it keeps it until its machines are replaced anyway. */
    public Optional<EarlierTemplate> earlierTemplate() {
        return Optional.empty();
    }

    /** What Machines are labelled with besides the pool's own labels. */
    public Map<String, String> machineLabels() {
        return Map.of();
    }

    /** Whether the platform may take a machine away at short notice. */
    public boolean isInterruptible() {
        return false;
    }

    /** Throws a {@link Problem} if the platform's own block is absent or wrong. */
    protected void checkSettings() {}

    protected String architecture() {
        return input.spec().arch();
    }

    protected final boolean isOpenShift() {
        return input.release().isPresent();
    }

    /** Throws a {@link Problem} if the pool lacks this platform's block. */
    protected final <T> T ofPool(@Nullable T settings) {
        return require(settings, "spec.platform." + block());
    }

    /** Throws a {@link Problem} if the cluster lacks this platform's block. */
    protected final <T> T ofCluster(@Nullable T settings) {
        return require(settings, "spec.platform.%s of %s".formatted(block(), Metadata.describe(input.cluster())));
    }

    private <T> T require(@Nullable T settings, String field) {
        if (settings == null) {
            throw Problem.invalid("%s is missing, and the pool's platform is %s. Add it.".formatted(field, name));
        }
        return settings;
    }

    private void refuseUnlessOwn(String block, @Nullable Object settings) {
        if (settings != null && !block.equals(block())) {
            throw Problem.invalid(
                    "spec.platform.%s has no effect, as spec.platform.type is %s. Remove it.".formatted(block, name));
        }
    }

    private String block() {
        return name.toLowerCase(Locale.ROOT);
    }
}
