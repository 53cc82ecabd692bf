package io.hostplane.controlplane.component;

import java.util.regex.Pattern;

/**
 * Flags that users may not add to a component: those that Hostplane sets for other specs, and those that would override its own.
 * Declaring them means that an argument which is accepted today is not refused after a change to the spec.
 *
 * @param advice what the user should do instead
 */
public record OwnedFlags(Pattern names, String advice) {
    static final String REMOVE = "Remove it";

    /** These make any program exit. */
    static final OwnedFlags HELP = of("h|help|version");

    static final OwnedFlags TLS =
            setBy("configuration.apiServer.tlsSecurityProfile", "tls-min-version|tls-cipher-suites");
    static final OwnedFlags FEATURE_GATES = setBy("configuration.featureGate", "feature-gates");

    static OwnedFlags of(String pattern) {
        return new OwnedFlags(Pattern.compile(pattern), REMOVE);
    }

    /** Flags that users control through a field of the spec. */
    static OwnedFlags setBy(String field, String pattern) {
        return new OwnedFlags(Pattern.compile(pattern), "Use spec." + field + " instead");
    }
}
