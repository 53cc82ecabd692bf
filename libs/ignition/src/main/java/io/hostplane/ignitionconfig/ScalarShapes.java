package io.hostplane.ignitionconfig;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.regex.Pattern;

/** The shapes of single values. */
final class ScalarShapes {
    static final Shape FLAG = Shape.scalar("true or false", JsonNode::isBoolean);
    static final Shape TEXT = Shape.scalar(
            "text without a NUL character",
            value -> value.isTextual() && value.asText().indexOf(0) < 0);
    static final Shape COUNT =
            Shape.scalar("a whole number that is not negative", value -> value.isInt() && value.asInt() >= 0);

    /** Spec 3.3 drops the setuid, setgid and sticky bits. */
    static final Shape MODE = Shape.scalar(
            "a number from 0 to 0777, which is 511 in JSON",
            value -> value.isInt() && value.asInt() >= 0 && value.asInt() <= 0777);

    /** Linux accepts no longer path, and the time to check a path's parents grows with the square of its length. */
    private static final int MAX_PATH = 4095;

    static final Shape PATH = matching(
                    "/|(?:/(?!\\.\\.?(?:/|\\z))[^/\\x00]++)++",
                    "an absolute path without '.', '..', '//' or a last '/'")
            .where((path, place) -> place.require(
                    path.asText().length() <= MAX_PATH, "has more than " + MAX_PATH + " characters. Shorten it"));
    static final Pattern HTTP = urlPattern("https?");
    static final Shape HTTP_URL =
            matching(HTTP.pattern(), "an http or https URL, with special characters percent-encoded");

    private ScalarShapes() {}

    static Shape matching(String regex, String expected) {
        Pattern pattern = Pattern.compile(regex);
        return Shape.scalar(
                expected,
                value -> value.isTextual() && pattern.matcher(value.asText()).matches());
    }

    /**
     * Matches a subset of the URLs that Go's parser accepts. {@link java.net.URI} accepts some that Go refuses, and the
     * reverse.
     */
    static Pattern urlPattern(String schemes) {
        return Pattern.compile(
                "(?!.*%(?!\\p{XDigit}{2}))(?:" + schemes
                        + ")://(?:[\\w.~!$&'()*+,;=:%-]*@)?(?:[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::\\d{1,5})?(?:[/?#]\\p{Graph}*)?");
    }
}
