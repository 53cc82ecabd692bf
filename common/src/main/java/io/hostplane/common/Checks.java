package io.hostplane.common;

import io.hostplane.common.settings.WrongSetting;
import java.net.URI;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks for the constructors of property records. Each throws a {@link WrongSetting}. */
public final class Checks {
    private Checks() {}

    public static void require(boolean condition, String message) {
        if (!condition) {
            throw new WrongSetting(message);
        }
    }

    /**
     * Runs a parser that annotations use too, and turns its complaint, which names the property, into a wrong setting.
     */
    public static void requireParsed(Runnable parser) {
        try {
            parser.run();
        } catch (IllegalArgumentException e) {
            throw new WrongSetting(String.valueOf(e.getMessage()), e);
        }
    }

    public static void requireUrl(@Nullable URI url, String property) {
        require(
                url == null
                        || (url.getHost() != null
                                && Set.of("http", "https").contains(String.valueOf(url.getScheme()))
                                && url.getUserInfo() == null
                                && url.getQuery() == null),
                property + " must be an http or https URL without a user or a query, such as https://aws.example.com.");
    }

    public static void requireAtLeast(Duration least, Duration value, String property) {
        require(
                value.compareTo(least) >= 0,
                "%s is %d ms, but must be at least %d ms. Give a unit, as in 30s."
                        .formatted(property, value.toMillis(), least.toMillis()));
    }
}
