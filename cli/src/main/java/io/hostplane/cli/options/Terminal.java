package io.hostplane.cli.options;

import picocli.CommandLine;

/** Colours text when the output is a terminal and NO_COLOR is not set. */
public final class Terminal {
    /** The ANSI colours and styles that the commands use. */
    public enum Colour {
        RED(31),
        GREEN(32),
        YELLOW(33),
        BOLD(1);

        private final int code;

        Colour(int code) {
            this.code = code;
        }

        public String paint(String text) {
            return COLOURED ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
        }
    }

    private static final boolean COLOURED = CommandLine.Help.Ansi.AUTO.enabled();

    private Terminal() {}
}
