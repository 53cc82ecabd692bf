package io.hostplane.local.process;

import io.hostplane.local.LocalException;
import io.hostplane.local.files.LockFile;
import io.hostplane.local.files.LogFile;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.files.StateFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * The processes and ports recorded in one directory. Every change happens under the directory's lock, so any number of
 * programs may use a group at once, and none need stay alive for its processes to run on.
 */
public final class ProcessGroup {
    private static final int FORMAT_VERSION = 1;
    private static final Duration GRACE = Duration.ofSeconds(10);

    /**
     * The shell waits for a line that is sent once the pid is on record. If the starter dies before that, it reads the
     * end of its input and exits, so no process ever runs unrecorded. setsid detaches it from the terminal's signals.
     */
    private static final List<String> LAUNCHER =
            List.of("setsid", "sh", "-c", "read -r _ && exec \"$@\" </dev/null", "sh");

    private static final Set<String> INHERITED_VARIABLES =
            Set.of("PATH", "HOME", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "TMPDIR", "GOGC");

    /** A process that was started and not stopped. It may have died since. */
    public record Started(ProcessId id, String fingerprint, long epochMillis) {}

    /** The content of {@code processes.json}. */
    public record State(Map<String, Integer> ports, List<ProcessSpec> declared, Map<String, Started> started) {}

    private final Path directory;
    private final StateFile<State> file;

    public ProcessGroup(Path directory) {
        this.directory = directory.toAbsolutePath().normalize();
        this.file = new StateFile<>(this.directory.resolve("processes.json"), State.class, FORMAT_VERSION);
    }

    public Path directory() {
        return directory;
    }

    public boolean exists() {
        return file.read().isPresent();
    }

    /** Returns a copy of the state, which the caller may change. */
    public State state() {
        return file.read().orElseGet(() -> new State(new TreeMap<>(), new ArrayList<>(), new TreeMap<>()));
    }

    /** Returns a shared instance, which is cheaper than {@link #state} and must not be changed. */
    State sharedState() {
        return file.peek().orElseGet(this::state);
    }

    public LogFile log(String name) {
        return new LogFile(directory.resolve("logs").resolve(name + ".log"));
    }

    public Optional<ProcessId> running(String name) {
        return Optional.ofNullable(state().started().get(name)).map(Started::id).filter(ProcessId::alive);
    }

    /** Returns the processes that were started and not stopped. Some may have died since. */
    public Stream<ProcessId> started() {
        return sharedState().started().values().stream().map(Started::id);
    }

    /** Returns the ports of these names. A name without a recorded port gets one from the allocator, and keeps it from then on. */
    public Map<String, Integer> ports(Collection<String> names, ToIntFunction<String> allocator) {
        Map<String, Integer> recorded = state().ports();
        if (recorded.keySet().containsAll(names)) {
            return recorded;
        }
        PrivateFiles.createDirectory(directory);
        change(state -> names.forEach(name -> state.ports().computeIfAbsent(name, allocator::applyAsInt)));
        return state().ports();
    }

    /** Records what should run, in starting order, and stops whatever else does. Starts nothing. */
    public void declare(List<ProcessSpec> specs) {
        if (exists() && state().declared().equals(specs)) {
            return;
        }
        PrivateFiles.createDirectory(directory);
        change(state -> {
            List<String> unwanted = new ArrayList<>(state.started().keySet());
            List<String> order =
                    state.declared().stream().map(ProcessSpec::name).toList();
            // Processes stop in reverse order, because a program may fail to exit once its dependency is gone.
            unwanted.sort(Comparator.<String>comparingInt(order::indexOf).reversed());
            specs.forEach(spec -> unwanted.remove(spec.name()));
            unwanted.forEach(name -> end(state, name));
            state.declared().clear();
            state.declared().addAll(specs);
        });
    }

    /** Starts a declared process, in place of one that runs an older spec. Does nothing if it runs as declared. */
    public void start(String name) {
        change(state -> state.declared().stream()
                .filter(spec -> spec.name().equals(name))
                .findFirst()
                .ifPresent(spec -> {
                    Started started = state.started().get(name);
                    if (started == null
                            || !started.id().alive()
                            || !started.fingerprint().equals(spec.fingerprint())) {
                        end(state, name);
                        launch(state, spec);
                    }
                }));
    }

    /** Stops a process and leaves it declared. */
    public void stop(String name) {
        change(state -> end(state, name));
    }

    /** Stops every process, last declared first, and leaves them declared. */
    public void stopAll() {
        List<ProcessSpec> declared = state().declared();
        Collections.reverse(declared);
        declared.forEach(spec -> stop(spec.name()));
    }

    /** Kills every process and removes the directory. The record goes last, so that a crash leaves it resumable. */
    public void destroy(PortRegistry ports) {
        change(state -> {
            state.started().values().forEach(started -> started.id().kill());
            state.ports().values().forEach(port -> ports.release(port, directory));
            PrivateFiles.list(directory).stream().filter(Files::isDirectory).forEach(PrivateFiles::delete);
            PrivateFiles.delete(directory);
        });
    }

    /** Runs an action under the directory's lock, unless the directory is gone. */
    public void locked(Runnable action) {
        if (!Files.isDirectory(directory)) {
            return;
        }
        try (LockFile ignored = LockFile.acquire(directory.resolve("processes.lock"))) {
            // Whoever had the lock may have destroyed the group.
            if (Files.isDirectory(directory)) {
                action.run();
            }
        }
    }

    private void change(Consumer<State> change) {
        locked(() -> {
            State before = state();
            State state = state();
            change.accept(state);
            if (!state.equals(before)) {
                file.write(state);
            }
        });
    }

    private static void end(State state, String name) {
        Started started = state.started().remove(name);
        if (started != null) {
            started.id().end(GRACE);
        }
    }

    private void launch(State state, ProcessSpec spec) {
        PrivateFiles.createDirectory(directory.resolve("logs"));
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(LAUNCHER.stream(), spec.command().stream())
                        .toList())
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(log(spec.name()).path().toFile()));
        // The processes must inherit no proxy and no KUBECONFIG, because they talk only to each other.
        builder.environment().keySet().retainAll(INHERITED_VARIABLES);
        try {
            Process process = builder.start();
            try (OutputStream go = process.getOutputStream()) {
                ProcessId id =
                        ProcessId.of(process.pid()).orElseThrow(() -> new IOException("its shell exited at once"));
                state.started().put(spec.name(), new Started(id, spec.fingerprint(), System.currentTimeMillis()));
                file.write(state);
                go.write('\n');
            }
        } catch (IOException e) {
            throw new LocalException("Cannot start " + spec.name() + ": " + e.getMessage(), e);
        }
    }
}
