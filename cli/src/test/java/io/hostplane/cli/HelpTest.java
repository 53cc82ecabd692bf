package io.hostplane.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class HelpTest {
    static Stream<CommandLine> commands() {
        return withSubcommands(Hostplane.commandLine(Optional.empty()));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandShowsExamplesOfItselfThatParse(CommandLine command) {
        String[] examples = command.getCommandSpec().usageMessage().footer();

        assertThat(examples).isNotEmpty();
        assertThat(command.getUsageMessage(CommandLine.Help.Ansi.OFF))
                .contains("Examples:")
                .contains(examples);
        for (String example : examples) {
            assertThat(example).contains(command.getCommandSpec().qualifiedName());
            String arguments = example.replaceFirst(".*?hostplane ", "").replaceFirst("( >.*|\\))$", "");
            Hostplane.commandLine(Optional.empty()).parseArgs(arguments.split(" ", -1));
        }
    }

    private static Stream<CommandLine> withSubcommands(CommandLine command) {
        return Stream.concat(
                Stream.of(command),
                command.getSubcommands().values().stream()
                        .filter(sub -> !sub.getCommandSpec().usageMessage().hidden())
                        .flatMap(HelpTest::withSubcommands));
    }
}
