package io.hostplane.text;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Removes keys and tokens from text bound for a log, a span, an Event or a status. Our own messages hold none; this is
 * for what libraries and servers quote back. It keeps JSON valid, since it also sees finished JSON log lines.
 */
public final class Redaction {
    private static final String REPLACEMENT = "$1[redacted]";
    private static final String VALUE = "[\\w+/=.~-]++";

    /** A quote, bare or escaped once or twice. */
    private static final String QUOTE = "\\\\{0,3}+\"";

    /**
     * A pattern of a secret. Redaction keeps its group 1, and removes the rest of the match.
     *
     * @param signs lower-case strings of which every match holds one. Searching for them is many times cheaper than the pattern.
     */
    private record Secret(Pattern pattern, List<String> signs) {
        static Secret of(String pattern, String... signs) {
            return new Secret(Pattern.compile(pattern), List.of(signs));
        }
    }

    private static final List<Secret> SECRETS = List.of(
            // A PEM private key, also one that was cut short.
            Secret.of("(-----BEGIN [A-Z ]*PRIVATE KEY-----)(?:[A-Za-z0-9+/=\\s]++|\\\\++[nr])*+", "-----"),
            // Base64 of PEM, of a kubeconfig and of JSON, which covers JWTs and pull secrets.
            Secret.of("()(?<![A-Za-z0-9+])(?:LS0tLS1CRUdJTi|YXBpVmVyc2lvb|eyJ)[\\w+/=.-]{16,}+", "ls0t", "yxbp", "eyj"),
            Secret.of("(\\b(?:Bearer|Basic) )(?=[\\w+/=.~-]{12})" + VALUE, "bearer ", "basic "),
            // The password in a URL.
            Secret.of("(://[^/:@\\s\"]{1,256}+:)[^/@\\s\"]{1,1024}+(?=@)", "://"),
            // A bootstrap token.
            Secret.of("(\\b[a-z0-9]{6}\\.)(?=[a-z]*[0-9])[a-z0-9]{16}\\b(?![.-]\\w)", "."),
            Secret.of(
                    "(?i)((?:token|password|key-data|(?<![\\w-])secret)(?:" + QUOTE + ")?+\\s?[:=]\\s?(?:" + QUOTE
                            + ")?+)(?=[\\w+/=.~-]{6})" + VALUE,
                    "token",
                    "password",
                    "key-data",
                    "secret"),
            // A Secret as fabric8 prints it, and as JSON within a message.
            Secret.of("(\\b(?:data|stringData)=\\{)[^}\"]++", "data={"),
            Secret.of(
                    "(" + QUOTE + "(?:data|stringData)" + QUOTE + ":\\s?\\{)(?:[\\w+/=.:, -]++|" + QUOTE + ")*+(?=\\})",
                    "data"));

    private Redaction() {}

    public static String redact(String text) {
        String lowerCase = text.toLowerCase(Locale.ROOT);
        String clean = text;
        for (Secret secret : SECRETS) {
            if (secret.signs.stream().anyMatch(lowerCase::contains)) {
                clean = secret.pattern.matcher(clean).replaceAll(REPLACEMENT);
            }
        }
        return clean;
    }
}
