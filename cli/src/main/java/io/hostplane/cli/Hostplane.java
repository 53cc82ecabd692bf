package io.hostplane.cli;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.cli.cluster.CreateCommand;
import io.hostplane.cli.cluster.DeleteCommand;
import io.hostplane.cli.cluster.KubeconfigCommand;
import io.hostplane.cli.operation.BackupCommand;
import io.hostplane.cli.operation.HibernateCommand;
import io.hostplane.cli.operation.RecoverQuorumCommand;
import io.hostplane.cli.operation.RestoreCommand;
import io.hostplane.cli.operation.RevokeKubeconfigCommand;
import io.hostplane.cli.operation.RotateCommand;
import io.hostplane.cli.operation.UpgradeCommand;
import io.hostplane.cli.operation.WakeCommand;
import io.hostplane.cli.options.Exit;
import io.hostplane.cli.plan.PlanCommand;
import io.hostplane.cli.plan.ReconcileCommand;
import io.hostplane.cli.status.DumpCommand;
import io.hostplane.cli.status.ExplainCommand;
import io.hostplane.cli.status.StatusCommand;
import io.hostplane.cli.worker.JoinCommand;
import io.hostplane.cli.worker.UserDataCommand;
import io.hostplane.client.Causes;
import io.hostplane.client.ClientException;
import io.hostplane.local.LocalException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point of the {@code hostplane} command. {@link Exit} lists its exit codes. */
@Command(
        name = "hostplane",
        description = "Hostplane runs Kubernetes control planes as workloads of one management cluster.",
        footerHeading = "%nExamples:%n",
        footer = {"  hostplane up", "  hostplane create cluster dev", "  hostplane kubeconfig dev > dev.kubeconfig"},
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Hostplane.BuildVersion.class)
public final class Hostplane {
    private static final List<Class<?>> SUBCOMMANDS = List.of(
            UpCommand.class,
            DownCommand.class,
            CreateCommand.class,
            StatusCommand.class,
            ExplainCommand.class,
            PlanCommand.class,
            KubeconfigCommand.class,
            RevokeKubeconfigCommand.class,
            ReconcileCommand.class,
            UpgradeCommand.class,
            RotateCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            RecoverQuorumCommand.class,
            HibernateCommand.class,
            WakeCommand.class,
            DumpCommand.class,
            DeleteCommand.class,
            UserDataCommand.class,
            JoinCommand.class,
            InstallProgramsCommand.class,
            CompletionCommand.class,
            SuperviseCommand.class,
            ContainerCommand.class);

    private Hostplane() {}

    public static void main(String[] arguments) {
        System.exit(commandLine(Stream.of(arguments).findFirst()).execute(arguments));
    }

    /** Registers only the wanted subcommand if it exists, because picocli needs noticeable time to inspect all of them. */
    static CommandLine commandLine(Optional<String> wanted) {
        CommandLine command = new CommandLine(new Hostplane());
        if (System.getProperty("hostplane.command", "").endsWith("kubectl-hostplane")) {
            command.setCommandName("kubectl hostplane");
        }
        SUBCOMMANDS.stream()
                .filter(type -> wanted.equals(
                        Optional.of(type.getAnnotation(Command.class).name())))
                .findFirst()
                .map(List::<Class<?>>of)
                .orElse(SUBCOMMANDS)
                .forEach(command::addSubcommand);
        return command.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler(Hostplane::report);
    }

    private static int report(Exception failure, CommandLine command, CommandLine.ParseResult unused) throws Exception {
        if (Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .noneMatch(link ->
                        isForUsers(link) || link instanceof KubernetesClientException || link instanceof IOException)) {
            // Any other exception is a bug in Hostplane, and the stack trace is the best report of it.
            throw failure;
        }
        command.getErr().println("hostplane: " + Causes.of(failure, Hostplane::isForUsers));
        return Exit.FAILED;
    }

    private static boolean isForUsers(Throwable failure) {
        return failure instanceof ClientException || failure instanceof LocalException;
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
