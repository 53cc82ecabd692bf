package io.hostplane.text;

/** Writes what a user may paste into a shell. */
public final class Shell {
    private Shell() {}

    public static String quoted(String word) {
        return word.matches("[\\w./@%+:,-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
