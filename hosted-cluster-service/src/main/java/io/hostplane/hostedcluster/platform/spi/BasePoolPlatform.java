package io.hostplane.hostedcluster.platform.spi;

import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.machine.MachinePlatform;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The checks and defaults that all platforms share. */
public abstract class BasePoolPlatform implements PoolPlatform {
    /** The guest copies this to the Node, where it lets a DaemonSet add to the pull secret. */
    protected static final Map<String, String> GLOBAL_PULL_SECRET =
            Map.of("managed." + Metadata.GROUP + "." + Metadata.GROUP + "/nodepool-globalps-enabled", "true");

    private static final String INVALID_ARCHITECTURE = "InvalidArchPlatform";

    protected final PoolInput input;
    private final String name;
    private final List<String> architectures;

    /** Takes the platform's name as {@code spec.platform.type} spells it. */
    protected BasePoolPlatform(PoolInput input, String name, List<String> architectures) {
        this.input = input;
        this.name = name;
        this.architectures = architectures;
    }

    @Override
    public boolean makesMachines() {
        return true;
    }

    @Override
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

    @Override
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

    @Override
    public Optional<String> image() {
        return Optional.empty();
    }

    @Override
    public List<Verdict> verdicts() {
        return List.of();
    }

    @Override
    public Map<String, String> machineLabels() {
        return Map.of();
    }

    @Override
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
