package io.hostplane.cli;

import java.util.Optional;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "completion",
        description = "Prints the shell script that completes commands and options.",
        footer = "  source <(hostplane completion)")
final class CompletionCommand implements Runnable {
    enum Dialect {
        BASH,
        ZSH
    }

    @Parameters(
            paramLabel = "SHELL",
            arity = "0..1",
            description = "The shell is bash or zsh. The same script works in both.")
    @SuppressWarnings("UnusedVariable") // Taken, as kubectl takes it.
    private Dialect shell = Dialect.BASH;

    @Override
    public void run() {
        System.out.print(AutoComplete.bash("hostplane", Hostplane.commandLine(Optional.empty())));
    }
}
