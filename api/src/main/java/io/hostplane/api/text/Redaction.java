package io.hostplane.api.text;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Removes keys and tokens from text bound for a log, a span, an Event or a status. Our own messages hold none; this is
 * for what libraries and servers quote back. It keeps JSON valid, since it also sees finished JSON log lines.
 */
public final class Redaction {
    private static final String REPLACEMENT = "$1[redacted]";
    private static final String VALUE = "[\\w+/=.~-]++";

    /** A quote, bare or escaped once or twice. */
    private static final String QUOTE = "\\\\{0,3}+\"";

    /** In each, group 1 stays and the rest of the match goes. */
    private static final List<Pattern> SECRETS = Stream.of(
                    // A PEM private key, also one that was cut short.
                    "(-----BEGIN [A-Z ]*PRIVATE KEY-----)(?:[A-Za-z0-9+/=\\s]++|\\\\++[nr])*+",
                    // Base64 of PEM, of a kubeconfig and of JSON, which covers JWTs and pull secrets.
                    "()(?<![A-Za-z0-9+])(?:LS0tLS1CRUdJTi|YXBpVmVyc2lvb|eyJ)[\\w+/=.-]{16,}+",
                    "(\\b(?:Bearer|Basic) )(?=[\\w+/=.~-]{12})" + VALUE,
                    // The password in a URL.
                    "(://[^/:@\\s\"]{1,256}+:)[^/@\\s\"]{1,1024}+(?=@)",
                    // A bootstrap token.
                    "(\\b[a-z0-9]{6}\\.)(?=[a-z]*[0-9])[a-z0-9]{16}\\b(?![.-]\\w)",
                    "(?i)((?:token|password|key-data|(?<![\\w-])secret)(?:" + QUOTE + ")?+\\s?[:=]\\s?(?:" + QUOTE
                            + ")?+)(?=[\\w+/=.~-]{6})" + VALUE,
                    // A Secret as fabric8 prints it, and as JSON within a message.
                    "(\\b(?:data|stringData)=\\{)[^}\"]++",
                    "(" + QUOTE + "(?:data|stringData)" + QUOTE + ":\\s?\\{)(?:[\\w+/=.:, -]++|" + QUOTE + ")*+(?=\\})")
            .map(Pattern::compile)
            .toList();

    private Redaction() {}

    public static String redact(String text) {
        String clean = text;
        for (Pattern secret : SECRETS) {
            clean = secret.matcher(clean).replaceAll(REPLACEMENT);
        }
        return clean;
    }
}
