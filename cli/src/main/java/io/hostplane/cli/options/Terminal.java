package io.hostplane.cli.options;

import picocli.CommandLine;

/** Text for people. It has colour on a terminal, unless NO_COLOR is set. */
public final class Terminal {
    /** ANSI's. */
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
