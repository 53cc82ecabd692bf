package io.hostplane.cli.options;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.hostplane.client.Yaml;
import io.hostplane.client.connection.Management;
import java.io.UncheckedIOException;
import picocli.CommandLine.Option;

/** The option that selects the format of a command's result. */
public final class Output {
    enum Format {
        TEXT,
        JSON,
        YAML
    }

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "Print the result as text, json or yaml. Default: text")
    private Format format = Format.TEXT;

    public boolean isText() {
        return format == Format.TEXT;
    }

    /** Prints the value as JSON or YAML, or runs {@code asText} for the text format. */
    public void print(Object value, Runnable asText) {
        try {
            switch (format) {
                case TEXT -> asText.run();
                case JSON ->
                    System.out.println(
                            Management.JSON.writerWithDefaultPrettyPrinter().writeValueAsString(value));
                case YAML -> System.out.print(Yaml.of(value));
            }
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
