package io.hostplane.controlplane.process;

import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.configuration.SecretFile;
import io.hostplane.controlplane.runtime.EtcdSeed;
import io.hostplane.controlplane.runtime.EtcdStorage;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.files.StateFile;
import io.hostplane.local.process.ProcessGroup;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The layout of one guest's directory. */
final class GuestDirectory {
    private static final int FORMAT_VERSION = 1;
    private static final String ASIDE = "etcd-replaced-";

    /**
     * The content of {@code guest.json}.
     *
     * @param etcdInitialized whether etcd has ever been ready, and so has had data
     * @param releasedBy the HostedCluster, while its HostedControlPlane is gone
     */
    record State(boolean etcdInitialized, @Nullable Cluster releasedBy) {}

    record Cluster(String namespace, String name) {}

    private final ProcessGroup processes;
    private final StateFile<State> file;

    GuestDirectory(Path path) {
        this.processes = new ProcessGroup(path);
        this.file = new StateFile<>(path.resolve("guest.json"), State.class, FORMAT_VERSION);
    }

    ProcessGroup processes() {
        return processes;
    }

    Path file(String component, SecretFile secretFile) {
        return files().resolve(component).resolve(secretFile.secret()).resolve(secretFile.entry());
    }

    Path files() {
        return processes.directory().resolve("files");
    }

    /** A scratch directory with the same layout, for a {@link PreflightCheck}. */
    GuestDirectory scratch() {
        return new GuestDirectory(processes.directory().resolve("rehearsal"));
    }

    Path dataOf(String component) {
        return processes.directory().resolve("data").resolve(component);
    }

    Path auditLog() {
        return processes.directory().resolve("logs/audit.log");
    }

    /** Where etcd's directory goes when the next generation takes its place. */
    Path etcdAside(int generation) {
        return dataOf(ASIDE + generation);
    }

    int etcdGeneration() {
        return PrivateFiles.list(processes.directory().resolve("data")).stream()
                .map(path -> path.getFileName().toString())
                .filter(name -> name.matches(ASIDE + "\\d{1,9}"))
                .mapToInt(name -> Integer.parseInt(name.substring(ASIDE.length())) + 1)
                .max()
                .orElse(0);
    }

    /** Begins a generation of etcd's storage, while etcd is stopped. It can be repeated after a crash at any point. */
    void seedEtcd(int generation, long revision) {
        Path data = dataOf(Component.ETCD);
        Path aside = etcdAside(generation - 1);
        try {
            if (!Files.exists(aside)) {
                Files.move(PrivateFiles.createDirectory(data), aside, StandardCopyOption.ATOMIC_MOVE);
            }
            if (!Files.exists(data)) {
                change(state -> new State(false, state.releasedBy()));
                Path seed = PrivateFiles.createDirectory(dataOf("etcd-seed"));
                Files.write(
                        PrivateFiles.createDirectory(seed.resolve("member/snap"))
                                .resolve("db"),
                        EtcdSeed.database(revision));
                Files.move(seed, data, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    EtcdStorage.Data data() {
        // etcd treats a directory without a write-ahead log as new.
        if (!PrivateFiles.list(dataOf(Component.ETCD).resolve("member/wal")).isEmpty()) {
            return EtcdStorage.Data.PRESENT;
        }
        return state().etcdInitialized() ? EtcdStorage.Data.LOST : EtcdStorage.Data.NONE;
    }

    void noteEtcdInitialized() {
        change(state -> new State(true, state.releasedBy()));
    }

    Optional<ResourceID> releasedBy() {
        return Optional.ofNullable(state().releasedBy())
                .map(cluster -> new ResourceID(cluster.name(), cluster.namespace()));
    }

    void release(ResourceID cluster) {
        change(state -> new State(
                state.etcdInitialized(), new Cluster(cluster.getNamespace().orElseThrow(), cluster.getName())));
    }

    void reclaim() {
        change(state -> new State(state.etcdInitialized(), null));
    }

    private State state() {
        return file.read().orElse(new State(false, null));
    }

    private void change(UnaryOperator<State> change) {
        State seen = state();
        if (!change.apply(seen).equals(seen)) {
            processes.locked(() -> file.write(change.apply(state())));
        }
    }
}
