package io.hostplane.hostedcluster.cluster.release;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The minor version of an OpenShift release.
 *
 * @param step its place in the line of minor versions, in which 5.0 stands where 4.23 does
 */
public record OpenShiftVersion(String text, int step) {
    private static final Pattern SYNTAX = Pattern.compile("([45])\\.(\\d{1,4})(\\..*)?");
    public static final int FIRST_STEP_OF_5 = 23;

    public static Optional<OpenShiftVersion> parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        return parts.matches()
                ? Optional.of(new OpenShiftVersion(
                        text, Integer.parseInt(parts.group(2)) + (parts.group(1).equals("5") ? FIRST_STEP_OF_5 : 0)))
                : Optional.empty();
    }

    public static OpenShiftVersion of(String text) {
        return parse(text).orElseThrow();
    }

    @Override
    public String toString() {
        return text;
    }
}
