package io.hostplane.text;

import java.util.regex.Pattern;

/** Makes untrusted text safe to show. A message may quote a guest, which must not be able to control the reader's terminal. */
public final class PlainText {
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cf}]+");

    private PlainText() {}

    /** Returns the text on one line, with a space in place of each run of control characters. */
    public static String of(String text) {
        return CONTROLS.matcher(text).replaceAll(" ");
    }
}
