package io.hostplane.cli;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.cli.worker.JoinCommand;
import io.hostplane.cli.worker.UserDataCommand;
import io.hostplane.local.LocalException;
import java.io.UncheckedIOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Exits with 0 on success, 1 on a failure and 2 on a wrong command line. */
@Command(
        name = "hostplane",
        description = "Runs Kubernetes control planes as workloads of one management cluster.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Hostplane.BuildVersion.class,
        subcommands = {
            UpCommand.class,
            DownCommand.class,
            UserDataCommand.class,
            JoinCommand.class,
            InstallProgramsCommand.class,
            SuperviseCommand.class,
            ContainerCommand.class
        })
public final class Hostplane {
    private Hostplane() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Hostplane())
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler(Hostplane::report)
                .execute(arguments));
    }

    private static int report(Exception failure, CommandLine command, CommandLine.ParseResult unused) throws Exception {
        if (failure instanceof LocalException || failure instanceof KubernetesClientException) {
            command.getErr().println("hostplane: " + failure.getMessage());
        } else if (failure instanceof UncheckedIOException io) {
            command.getErr().println("hostplane: " + io.getCause());
        } else {
            throw failure;
        }
        return 1;
    }

    static final class BuildVersion implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "hostplane " + requireNonNullElse(Hostplane.class.getPackage().getImplementationVersion(), "dev")
            };
        }
    }
}
