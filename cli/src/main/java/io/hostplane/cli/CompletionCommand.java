package io.hostplane.cli;

import java.util.Optional;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "completion",
        description = "Prints the script that completes commands and options: source <(hostplane completion)")
final class CompletionCommand implements Runnable {
    enum Dialect {
        BASH,
        ZSH
    }

    @Parameters(paramLabel = "SHELL", arity = "0..1", description = "bash or zsh. One script serves both.")
    @SuppressWarnings("UnusedVariable") // Taken, as kubectl takes it.
    private Dialect shell = Dialect.BASH;

    @Override
    public void run() {
        System.out.print(AutoComplete.bash("hostplane", Hostplane.commandLine(Optional.empty())));
    }
}
