package io.hostplane.local.installation;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.local.LocalException;
import io.hostplane.local.files.LockFile;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.process.PortRegistry;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.local.process.StartupDeadline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The directory that {@code up} fills, and all that runs from it. */
public final class Installation {
    static final String SUPERVISOR = "supervisor";
    static final String GUESTS = "guests";
    private static final String LOCK = "command.lock";

    private final ProcessGroup processes;

    public Installation(Path directory) {
        this.processes = new ProcessGroup(real(directory.toAbsolutePath().normalize()));
    }

    /** Resolves symbolic links. Paths are recorded, so a directory must have the same name however it was reached. */
    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            return real(requireNonNull(path.getParent())).resolve(path.getFileName());
        }
    }

    public Path directory() {
        return processes.directory();
    }

    public ProcessGroup processes() {
        return processes;
    }

    public boolean exists() {
        return Files.exists(directory().resolve(LOCK));
    }

    /** Creates the directory. It refuses one that holds other files, because {@link #purge} would remove them. */
    void create() {
        if (!exists()
                && Files.exists(directory())
                && (!Files.isDirectory(directory())
                        || !PrivateFiles.list(directory()).isEmpty())) {
            throw new LocalException(directory()
                    + " exists, and is neither an empty directory nor one of Hostplane's. Give --dir a new one.");
        }
        PrivateFiles.createDirectory(directory());
    }

    /** Keeps two commands from working on the directory at once. */
    public LockFile lock() {
        return LockFile.acquire(directory().resolve(LOCK));
    }

    /** Stops the supervisor and the services before the guests, so that nothing restarts a stopped process. */
    public void stop() {
        processes.stopAll();
        guests().parallelStream().forEach(ProcessGroup::stopAll);
    }

    public void purge(PortRegistry ports) {
        processes.stop(SUPERVISOR);
        Services.NAMES.forEach(processes::stop);
        guests().forEach(guest -> guest.destroy(ports));
        processes.destroy(ports);
    }

    /** Writes {@code services.json}, if it has changed. */
    public void publishServices() {
        ProcessGroup.State state = processes.state();
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        for (String service : Services.NAMES) {
            ProcessGroup.Started started = state.started().get(service);
            if (started != null) {
                json.putObject(service)
                        .put("pid", started.id().pid())
                        .put(
                                "actuator",
                                Services.actuator(requireNonNull(state.ports().get(service))));
            }
        }
        PrivateFiles.write(directory().resolve("services.json"), json.toPrettyString() + "\n");
    }

    /** Returns the deadline of a start that begins now. Busy guest processes count as progress too. */
    StartupDeadline startupDeadline(Duration timeout) {
        return new StartupDeadline(
                timeout,
                () -> Stream.concat(Stream.of(processes()), guests().stream()).flatMap(ProcessGroup::started));
    }

    ProcessGroup guest(HostedCluster cluster) {
        return new ProcessGroup(directory()
                .resolve(GUESTS)
                .resolve(Names.controlPlaneNamespace(cluster) + "_"
                        + cluster.getMetadata().getName()));
    }

    private List<ProcessGroup> guests() {
        return PrivateFiles.list(directory().resolve(GUESTS)).stream()
                .filter(Files::isDirectory)
                .map(ProcessGroup::new)
                .toList();
    }
}
