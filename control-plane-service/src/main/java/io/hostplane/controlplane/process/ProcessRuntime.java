package io.hostplane.controlplane.process;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.leader.Leadership;
import io.hostplane.controlplane.runtime.ControlPlaneDeployer;
import io.hostplane.controlplane.runtime.ControlPlaneRuntime;
import io.hostplane.controlplane.runtime.GuestMonitor;
import io.hostplane.local.process.PortRegistry;
import io.hostplane.local.programs.UserCache;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.nio.file.Path;
import java.util.List;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Profile;

/** Runs control planes as processes, which outlive this service. */
@org.springframework.stereotype.Component
@Profile("local")
@EnableConfigurationProperties(ProcessRuntimeProperties.class)
final class ProcessRuntime implements ControlPlaneRuntime {
    private final Path root;
    private final UserCache cache;
    private final ProcessRuntimeProperties properties;
    private final StartSlots slots;
    private final PreflightChecks preflightChecks = new PreflightChecks();
    private final Leadership leadership;

    ProcessRuntime(ProcessRuntimeProperties properties, Leadership leadership) {
        this.root = Path.of(properties.directory()).toAbsolutePath().normalize();
        this.cache =
                properties.cache() == null ? UserCache.of(System.getenv()) : new UserCache(Path.of(properties.cache()));
        this.properties = properties;
        this.slots = new StartSlots(properties.concurrentStarts(), System::nanoTime);
        this.leadership = leadership;
    }

    @Override
    public List<Class<? extends HasMetadata>> kinds() {
        return List.of();
    }

    @Override
    public GuestMonitor monitor(EventSourceContext<HostedControlPlane> context) {
        return new GuestMonitor(
                new ReleasedGuests(root, PortRegistry.in(cache.directory()), context.getClient(), leadership)::sweep);
    }

    @Override
    public ControlPlaneDeployer deployer(Context<HostedControlPlane> context, Applier applier) {
        leadership.requireLeading();
        ResourceID id = ResourceID.fromResource(context.getPrimaryResource());
        // No Kubernetes name holds an underscore, so no two control planes share a directory.
        GuestDirectory directory =
                new GuestDirectory(root.resolve(id.getNamespace().orElseThrow() + "_" + id.getName()));
        return new ProcessDeployer(
                id,
                directory,
                cache,
                properties,
                preflightChecks,
                applier.draft(),
                GuestMonitor.of(context),
                onChange -> new SupervisedGuest(directory, slots, leadership, onChange));
    }
}
