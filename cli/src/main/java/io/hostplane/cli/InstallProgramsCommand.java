package io.hostplane.cli;

import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.cli.options.StepPrinter;
import io.hostplane.local.LocalException;
import io.hostplane.local.install.ProgramInstaller;
import io.hostplane.local.programs.UserCache;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "install-programs",
        description = {
            "Installs the programs of a Kubernetes version into your cache.",
            "The programs are etcd, the Kubernetes servers and kubectl. The clusters of a local installation need them to run that version."
        },
        footer = "  hostplane install-programs v1.33.4")
final class InstallProgramsCommand implements Runnable {
    @Parameters(
            paramLabel = "VERSION",
            arity = "0..1",
            description = "Install this Kubernetes version, such as v1.33.4. Default: the version of the demo cluster")
    private String version = UserCache.DEFAULT_VERSION.toString();

    @Override
    public void run() {
        KubernetesVersion parsed = KubernetesVersion.parse(version)
                .orElseThrow(() ->
                        new LocalException("'" + version + "' is not a Kubernetes version. Give one such as v1.33.4."));
        StepPrinter progress = new StepPrinter();
        Path programs = ProgramInstaller.of(UserCache.of(System.getenv()), System.getenv())
                .install(parsed, progress);
        progress.accept("Kubernetes " + parsed + " is in " + programs);
    }
}
