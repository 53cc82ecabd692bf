package io.hostplane.cli.client;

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
    private static final java.util.regex.Pattern CONTROLS = java.util.regex.Pattern.compile("[\\p{Cc}\\p{Cf}]+");

    private Terminal() {}

    /** On one line. A message may quote a guest, which must not steer the terminal. */
    public static String plain(String text) {
        return CONTROLS.matcher(text).replaceAll(" ");
    }
}
