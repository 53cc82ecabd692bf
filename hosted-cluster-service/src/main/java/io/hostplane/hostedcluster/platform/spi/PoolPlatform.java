package io.hostplane.hostedcluster.platform.spi;

import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.resource.ExternalResource;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The infrastructure of one pool. Any method may throw the {@link Problem} of {@link #check} for a pool that has not passed it. */
public interface PoolPlatform {
    /** The kinds that {@link #objects} can return for Kubernetes pools. */
    List<Class<? extends ExternalResource>> KUBERNETES_KINDS =
            List.of(MachineKinds.AwsMachineTemplate.class, MachineKinds.KubevirtMachineTemplate.class);

    /** The further kinds that it can return for OpenShift pools. */
    List<Class<? extends ExternalResource>> OPENSHIFT_KINDS = List.of(
            MachineKinds.AgentMachineTemplate.class,
            MachineKinds.AzureMachineTemplate.class,
            MachineKinds.IbmPowerVsMachineTemplate.class,
            MachineKinds.IbmPowerVsImage.class);

    /** Whether Cluster API makes the machines. If not, the user brings them. */
    boolean makesMachines();

    /** Throws a {@link Problem} unless the platform and the releases have the pool's architecture. */
    void checkArchitecture();

    /** Throws a {@link Problem} if the platform's settings are absent or wrong. */
    void check();

    /** The boot image in words, where the platform has one. Throws a {@link Problem} if it cannot be found. */
    Optional<String> image();

    /** The conditions that only this platform has. */
    List<Verdict> verdicts();

    /** Returns what the machine template needs, and then the template. A new template name replaces the machines. */
    List<ExternalResource> objects();

    /**
     * A machine template with an earlier release's defaults.
     *
     * @param note empty, or sentences that tell the user what the pool still lacks
     */
    record EarlierTemplate(ExternalResource template, String note) {}

    /** Returns the template that an earlier Hostplane made. A pool that uses it keeps it until its machines are replaced anyway. */
    default Optional<EarlierTemplate> earlierTemplate() {
        return Optional.empty();
    }

    /** What Machines are labelled with besides the pool's own labels. */
    Map<String, String> machineLabels();

    /** Whether the platform may take a machine away at short notice. */
    boolean isInterruptible();
}
