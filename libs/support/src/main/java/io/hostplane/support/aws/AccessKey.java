package io.hostplane.support.aws;

import io.hostplane.common.Checks;
import java.io.File;
import java.util.stream.Stream;

/** Credentials that are given as they are, or by a file in AWS's format. With neither, the {@link DefaultCredentials} apply. */
public record AccessKey(String id, String secret, String file) {
    public AccessKey {
        // A Secret that was made from a file often ends in a line end.
        id = id.strip();
        secret = secret.strip();
        file = file.strip();
    }

    /** Throws {@link IllegalArgumentException} for half a key, since other credentials must not silently stand in for it. */
    public void check(String prefix) {
        if (isAbsent()) {
            return;
        }
        Checks.require(
                isInline() || !file.isEmpty(),
                "%s.access-key-id and %1$s.secret-access-key need each other. Set both, and any variable that they name, or neither."
                        .formatted(prefix));
        Checks.require(
                isInline() || (new File(file).isFile() && new File(file).canRead()),
                "%s.credentials-file names %s, which cannot be read.".formatted(prefix, file));
    }

    boolean isAbsent() {
        return (id + secret + file).isEmpty();
    }

    /** Spring leaves the placeholder of an unset variable as it is. */
    boolean isInline() {
        return Stream.of(id, secret).allMatch(value -> !value.isEmpty() && !value.startsWith("${"));
    }

    @Override
    public String toString() {
        return "An access key";
    }
}
