package io.hostplane.e2e.lab;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.e2e.Command;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.regex.Pattern;

/**
 * Runs the {@code sh} blocks of a page of the manual, in the page's order and each in a shell of its own. The caller names a few words of
 * each block, so that a test fails clearly when it no longer matches its page.
 */
final class Walkthrough {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```sh\n(.*?)^```$");
    private static final String PREAMBLE = """
            set -euo pipefail
            trap 'echo "This command failed: $BASH_COMMAND" >&2' ERR
            cd "$1"
            """;

    private record Block(String location, String script) {}

    private final Queue<Block> blocks = new ArrayDeque<>();
    private final Path directory;
    private final Map<String, String> variables;

    /** Reads the page at this path of the checkout. Its blocks will run in the directory, with the variables. */
    Walkthrough(String page, Path directory, Map<String, String> variables) throws IOException {
        this.directory = directory;
        this.variables = variables;
        String text = Files.readString(Workspace.checkout().resolve(page));
        BLOCK.matcher(text).results().forEach(match -> {
            long line = text.substring(0, match.start()).lines().count() + 1;
            blocks.add(new Block(page + ":" + line, match.group(1)));
        });
    }

    /** Skips the next block, whose effect the test provides in another way. */
    void skip(String words) {
        next(words);
    }

    /** Runs the next block once. It must succeed, and print all the expected texts. */
    void run(String words, String... expected) {
        execute(next(words), expected);
    }

    /** Runs the next block until it succeeds and prints the expected texts. The block must change nothing. */
    void repeat(String words, String... expected) {
        Block block = next(words);
        eventually(() -> execute(block, expected));
    }

    void assertFinished() {
        assertThat(blocks).as("Blocks of the page that the test has not run").isEmpty();
    }

    private Block next(String words) {
        assertThat(blocks).as("The page has a further block, with '%s'", words).isNotEmpty();
        Block block = blocks.remove();
        assertThat(block.script())
                .as("The block at %s is the one that the test expects next", block.location())
                .contains(words);
        return block;
    }

    private void execute(Block block, String... expected) {
        System.out.println("Running " + block.location());
        Command command = Command.run(
                variables, "", List.of("bash", "-c", PREAMBLE + block.script(), "bash", directory.toString()));
        System.out.print(command.output());
        String report = "%s%n%s%nIt printed:%n%s".formatted(block.location(), block.script(), command.output());
        assertThat(command.exitCode()).as("%s", report).isZero();
        for (String text : expected) {
            assertThat(command.output()).as("%s", report).contains(text);
        }
    }
}
