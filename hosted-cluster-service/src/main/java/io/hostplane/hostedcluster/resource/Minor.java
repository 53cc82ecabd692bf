package io.hostplane.hostedcluster.resource;

import io.hostplane.common.status.Problem;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A minor version of OpenShift, such as 4.20, which decides the flags that its programs know. */
public record Minor(int major, int minor) {
    private static final Pattern START = Pattern.compile("(\\d{1,4})\\.(\\d{1,4})");

    public static Minor of(String version) {
        Matcher numbers = START.matcher(version);
        if (!numbers.lookingAt()) {
            throw Problem.invalid("The release's version, \"%s\", is not one such as 4.20.0. Use another release."
                    .formatted(version));
        }
        return new Minor(Integer.parseInt(numbers.group(1)), Integer.parseInt(numbers.group(2)));
    }

    public boolean isAtLeast(int otherMajor, int otherMinor) {
        return major > otherMajor || (major == otherMajor && minor >= otherMinor);
    }
}
