package io.hostplane.controlplane.process;

import static java.util.stream.Collectors.joining;

import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.Placement;
import io.hostplane.controlplane.runtime.ComponentStatus;
import io.hostplane.controlplane.runtime.Site;
import io.hostplane.controlplane.secret.ControlPlaneSecrets;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.process.HealthCheck;
import io.hostplane.local.process.PortRegistry;
import io.hostplane.local.process.ProcessSpec;
import io.hostplane.local.process.ProcessStatus;
import io.hostplane.local.programs.UserCache;
import io.hostplane.pki.Sha256;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns components into files and process specs. The {@link GuestMonitor} does the starting. */
final class ProcessSite implements Site {
    private final ResourceID id;
    private final GuestDirectory directory;
    private final UserCache cache;
    private final PortRegistry ports;
    private final GuestMonitor monitor;

    ProcessSite(ResourceID id, GuestDirectory directory, UserCache cache, GuestMonitor monitor) {
        this.id = id;
        this.directory = directory;
        this.cache = cache;
        this.ports = PortRegistry.in(cache.directory());
        this.monitor = monitor;
    }

    @Override
    public Data data() {
        return directory.data();
    }

    @Override
    public String dataLocation() {
        return directory.dataOf(Component.ETCD).toString();
    }

    @Override
    public Placement place(Settings settings) {
        KubernetesVersion version = settings.version();
        if (!cache.isInstalled(version)) {
            throw new Problem(
                    Reasons.VERSION_NOT_INSTALLED,
                    "Kubernetes %s, which spec.release.image asks for, is not installed in %s. Run: ./hostplane install-programs %s"
                            .formatted(version, cache.programs(version), version));
        }
        return ProcessPlacement.reserve(directory, settings.publishing(), ports);
    }

    @Override
    public void run(Settings settings, List<Component> components, ControlPlaneSecrets secrets) {
        Placement placement = place(settings);
        for (Component component : components) {
            component
                    .files()
                    .forEach(file -> PrivateFiles.write(directory.file(component.name(), file), secrets.content(file)));
        }
        directory
                .processes()
                .declare(components.stream()
                        .map(component -> spec(component, settings.version(), placement, secrets))
                        .toList());
    }

    private ProcessSpec spec(
            Component component, KubernetesVersion version, Placement placement, ControlPlaneSecrets secrets) {
        List<String> command = Stream.concat(
                        Stream.of(cache.programs(version)
                                .resolve(component.name())
                                .toString()),
                        component.arguments().stream())
                .toList();
        Component.Probe probe = component.probe();
        String url = new Endpoint(placement.host(), placement.port(probe.port())).url() + probe.path();
        HealthCheck health = probe.authority()
                .map(authority -> new HealthCheck(url, placement.path(component.name(), authority)))
                .orElseGet(() -> new HealthCheck(url.replace("https:", "http:"), null));
        return new ProcessSpec(
                component.name(),
                command,
                component.after(),
                health,
                Sha256.of(component.files().stream().map(secrets::content).collect(joining("\0"))));
    }

    @Override
    public Optional<List<ComponentStatus>> observe() {
        List<ProcessSpec> declared = directory.processes().state().declared();
        if (declared.isEmpty()) {
            return Optional.of(List.of());
        }
        directory.reclaim();
        return monitor.follow(id, directory)
                .statusesOf(declared)
                .map(statuses -> statuses.stream().map(this::componentStatus).toList());
    }

    private ComponentStatus componentStatus(ProcessStatus status) {
        Optional<String> failure = Optional.of(status)
                .filter(it -> it.phase() == ProcessStatus.Phase.FAILING)
                .map(it -> "%s %s (see %s)"
                        .formatted(
                                it.name(),
                                it.detail(),
                                directory.processes().log(it.name()).path()));
        return new ComponentStatus(status.name(), status.ready(), failure);
    }

    @Override
    public void release(ResourceID cluster) {
        monitor.forget(id);
        directory.release(cluster);
    }

    @Override
    public void destroy() {
        monitor.forget(id);
        directory.processes().destroy(ports);
    }
}
