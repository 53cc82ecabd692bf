package io.hostplane.controlplane.process;

import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.value.EtcdVersion;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.Components;
import io.hostplane.controlplane.component.Placement;
import io.hostplane.controlplane.runtime.ComponentStatus;
import io.hostplane.controlplane.runtime.ControlPlaneDeployer;
import io.hostplane.controlplane.runtime.EtcdStorage;
import io.hostplane.controlplane.runtime.GuestMonitor;
import io.hostplane.controlplane.secret.ControlPlaneSecrets;
import io.hostplane.controlplane.secret.IssuedLeaves;
import io.hostplane.controlplane.spec.EtcdChoice;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.process.HealthCheck;
import io.hostplane.local.process.PortRegistry;
import io.hostplane.local.process.ProcessSpec;
import io.hostplane.local.process.ProcessStatus;
import io.hostplane.local.programs.EtcdProgram;
import io.hostplane.local.programs.Program;
import io.hostplane.local.programs.UserCache;
import io.hostplane.pki.Sha256;
import io.hostplane.support.spec.Specs;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Turns components into files and process specs. The {@link GuestMonitor} does the starting. */
final class ProcessDeployer implements ControlPlaneDeployer {
    private final ResourceID id;
    private final GuestDirectory directory;
    private final UserCache cache;
    private final PortRegistry ports;
    private final ProcessRuntimeProperties properties;
    private final PreflightChecks preflightChecks;
    private final Optional<Draft> draft;
    private final GuestMonitor monitor;
    private final Function<Runnable, SupervisedGuest> newGuest;
    private boolean declaredAll;

    ProcessDeployer(
            ResourceID id,
            GuestDirectory directory,
            UserCache cache,
            ProcessRuntimeProperties properties,
            PreflightChecks preflightChecks,
            Optional<Draft> draft,
            GuestMonitor monitor,
            Function<Runnable, SupervisedGuest> newGuest) {
        this.id = id;
        this.directory = directory;
        this.cache = cache;
        this.ports = PortRegistry.in(cache.directory());
        this.properties = properties;
        this.preflightChecks = preflightChecks;
        this.draft = draft;
        this.monitor = monitor;
        this.newGuest = newGuest;
    }

    @Override
    public EtcdStorage etcd() {
        return new ProcessEtcd(directory);
    }

    @Override
    public Set<String> appliedFields() {
        return Set.of();
    }

    @Override
    public boolean runsContainers() {
        return false;
    }

    /**
     * Only the installed etcd programs are available, with no versions in between. So etcd stays as it is unless it may move in
     * one step.
     */
    @Override
    public Optional<List<EtcdChoice>> etcdPath(Settings present, String release) {
        EtcdChoice now = present.target().etcd();
        boolean stays = now.release().equals(release)
                || etcdVersionOf(now.release())
                        .flatMap(earlier -> etcdVersionOf(release).filter(next -> !next.mayFollow(earlier)))
                        .isPresent();
        return Optional.of(List.of(stays ? now : new EtcdChoice(release, now.version())));
    }

    private Optional<EtcdVersion> etcdVersionOf(String release) {
        return EtcdProgram.version(Program.ETCD.in(cache.programs(Specs.version(release))));
    }

    @Override
    public boolean tryOut(List<Settings> onTheWay, Settings target) {
        requireInstalled(target.version());
        return true;
    }

    @Override
    public boolean isDraining(String component) {
        return false;
    }

    private void requireInstalled(KubernetesVersion version) {
        if (!cache.isInstalled(version)) {
            throw new Problem(
                    Reasons.VERSION_NOT_INSTALLED,
                    "Kubernetes %s, which spec.release.image asks for, is not installed in %s. Run: ./hostplane install-programs %s"
                            .formatted(version, cache.programs(version), version));
        }
    }

    @Override
    public Reservation place(Settings settings, Optional<Endpoint> earlier) {
        requireInstalled(settings.version());
        if (draft.isPresent() && directory.processes().state().ports().isEmpty()) {
            // A dry run must not claim a port.
            throw new Problem(Reasons.WAITING_FOR_AVAILABLE, "The control plane has not started yet.");
        }
        ProcessPlacement placement =
                ProcessPlacement.reserve(directory, settings.publishing(), earlier, ports, properties);
        return new Reservation() {
            @Override
            public Placement placement() {
                return placement;
            }

            @Override
            public boolean run(List<Component> components, ControlPlaneSecrets secrets) {
                declare(settings, placement, components, secrets);
                // The supervisor starts the processes in order, so none is held back here.
                return true;
            }
        };
    }

    private void declare(
            Settings settings, ProcessPlacement placement, List<Component> all, ControlPlaneSecrets secrets) {
        List<Component> components = all.stream()
                .filter(component -> Component.runs(component.name(), settings.target()))
                .toList();

        if (draft.isPresent()) {
            List<ProcessSpec> declared = directory.processes().state().declared();
            components.stream()
                    .filter(component -> !declared.contains(spec(component, settings, placement, secrets)))
                    .forEach(component -> draft.get().restart(component.name()));
            return;
        }
        List<ProcessSpec> specs = new ArrayList<>();
        for (Component component : components) {
            ProcessSpec spec = spec(component, settings, placement, secrets);
            runPreflightCheck(component, spec, secrets);
            specs.add(spec);
        }
        for (Component component : components) {
            component
                    .files()
                    .forEach(file -> PrivateFiles.write(directory.file(component.name(), file), secrets.content(file)));
        }
        settings.target()
                .seed()
                .ifPresent(revision -> directory.seedEtcd(settings.target().generation(), revision));
        directory.processes().declare(specs);
        declaredAll = true;
    }

    /**
     * Checks changed settings before a running process is stopped for them. On a first start there is nothing to lose, and the
     * process reports its own failure.
     */
    private void runPreflightCheck(Component component, ProcessSpec spec, ControlPlaneSecrets secrets) {
        List<ProcessSpec> declared = directory.processes().state().declared();
        Optional<String> advice = component.advice();
        if (advice.isEmpty() || declared.isEmpty() || declared.contains(spec)) {
            return;
        }
        preflightChecks
                .complaint(new PreflightCheck(directory, component, spec, secrets))
                .ifPresent(complaint -> {
                    throw Problem.invalid(
                            "%s refuses its settings: %s. %s".formatted(component.name(), complaint, advice.get()));
                });
    }

    private List<String> command(Component component, Settings settings) {
        List<String> command = new ArrayList<>();
        if (!component.environment().isEmpty()) {
            // env replaces itself with the program, so the recorded pid stays right.
            command.add("env");
            component.environment().forEach((variable, value) -> command.add(variable + "=" + value));
        }
        KubernetesVersion version =
                Specs.version(Components.named(component.name()).release(settings.target()));
        command.add(cache.programs(version).resolve(component.name()).toString());
        command.addAll(component.arguments());
        command.addAll(component.addedArguments());
        return List.copyOf(command);
    }

    private ProcessSpec spec(
            Component component, Settings settings, ProcessPlacement placement, ControlPlaneSecrets secrets) {
        List<String> command = command(component, settings);
        Component.Probe probe = component.probe();
        String url = placement.endpoint(probe.port()).url() + probe.path();
        HealthCheck health = probe.authority()
                .map(authority -> new HealthCheck(url, placement.path(component.name(), authority)))
                .orElseGet(() -> new HealthCheck(url.replace("https:", "http:"), null));
        return new ProcessSpec(
                component.name(),
                command,
                component.after(),
                health,
                secrets.digest(component.files())
                        + settings.options().restartDate().map(Sha256::of).orElse(""));
    }

    @Override
    public void reload(List<IssuedLeaves.Issued> certificates) {
        if (!declaredAll) {
            new RenewalRestart(directory, certificates).run();
        }
    }

    @Override
    public Optional<List<ComponentStatus>> observe() {
        List<ProcessSpec> declared = directory.processes().state().declared();
        directory.reclaim();
        if (declared.isEmpty()) {
            monitor.forget(id);
            return Optional.of(List.of());
        }
        return monitor.follow(id, SupervisedGuest.class, newGuest)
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
        return new ComponentStatus(
                status.name(),
                status.ready(),
                status.ready(),
                failure.map(text -> new Problem(Reasons.COMPONENT_FAILING, text)));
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

    @Override
    public boolean hasStopped() {
        return true;
    }
}
