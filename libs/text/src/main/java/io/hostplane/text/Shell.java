package io.hostplane.text;

/** Quotes text so that a user can paste it into a shell. */
public final class Shell {
    private Shell() {}

    public static String quoted(String word) {
        return word.matches("[\\w./@%+:,-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
