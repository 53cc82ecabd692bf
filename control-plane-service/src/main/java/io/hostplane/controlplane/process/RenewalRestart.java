package io.hostplane.controlplane.process;

import io.hostplane.common.apply.Secrets;
import io.hostplane.controlplane.configuration.SecretFile;
import io.hostplane.controlplane.secret.IssuedLeaves;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.local.process.ProcessSpec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Hands renewed certificates to a guest's processes, and restarts them with the command lines that they have. */
record RenewalRestart(GuestDirectory directory, List<IssuedLeaves.Issued> certificates) {
    void run() {
        ProcessGroup.State state = directory.processes().state();
        List<ProcessSpec> specs = state.declared().stream()
                .map(spec -> renewed(spec, Optional.ofNullable(state.started().get(spec.name()))))
                .toList();
        if (!specs.equals(state.declared())) {
            directory.processes().declare(specs);
        }
    }

    private ProcessSpec renewed(ProcessSpec spec, Optional<ProcessGroup.Started> started) {
        return certificates.stream()
                .filter(certificate -> hand(certificate, spec.name()))
                .map(IssuedLeaves.Issued::at)
                .max(Comparator.naturalOrder())
                .filter(issued -> started.filter(it -> it.epochMillis() < issued.toEpochMilli())
                        .isPresent())
                .map(issued -> new ProcessSpec(
                        spec.name(), spec.command(), spec.after(), spec.health(), "certificates of " + issued))
                .orElse(spec);
    }

    /** Rewrites the component's files that come from this Secret. Returns whether it has any. */
    private boolean hand(IssuedLeaves.Issued certificate, String component) {
        boolean reads = false;
        for (String entry : certificate.secret().getData().keySet()) {
            Path file = directory.file(component, new SecretFile(certificate.name(), entry));
            if (Files.exists(file)) {
                PrivateFiles.write(
                        file, Secrets.text(certificate.secret(), entry).orElseThrow());
                reads = true;
            }
        }
        return reads;
    }
}
