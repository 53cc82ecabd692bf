package io.hostplane.bmac.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.hostplane.ignitionconfig.DataUrls;
import java.util.Base64;
import java.util.Optional;

/** Adds a CA to an Ignition config, and changes nothing else in it. */
final class TrustedAuthority {
    private static final String LIST = "/ignition/security/tls/certificateAuthorities";

    private TrustedAuthority() {}

    /** Returns the config unchanged if it has the CA already, and empty if it does not have the shape of an Ignition config. */
    static Optional<String> addedTo(String config, String pem) {
        if (!(JsonText.read(config.isEmpty() ? "{}" : config).orElse(null) instanceof ObjectNode tree)) {
            return Optional.empty();
        }
        boolean present = tree.at(LIST)
                .valueStream()
                .flatMap(authority -> DataUrls.decode(authority.path("source").asText()).stream())
                .anyMatch(content -> new String(content, UTF_8).strip().equals(pem));
        if (present) {
            return Optional.of(config);
        }
        try {
            tree.withArray(LIST)
                    .addObject()
                    .put(
                            "source",
                            "data:text/plain;charset=utf-8;base64,"
                                    + Base64.getEncoder().encodeToString(pem.getBytes(UTF_8)));
        } catch (UnsupportedOperationException wrongShape) {
            return Optional.empty();
        }
        tree.withObject("/ignition").putIfAbsent("version", TextNode.valueOf("3.1.0"));
        return Optional.of(tree.toString());
    }
}
