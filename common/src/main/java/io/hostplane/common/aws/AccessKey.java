package io.hostplane.common.aws;

import io.hostplane.common.Checks;
import java.io.File;
import java.util.stream.Stream;

/** Credentials that are given as they are, or by a file in AWS's format. */
public record AccessKey(String id, String secret, String file) {
    public AccessKey {
        // A Secret that was made from a file often ends in a line end.
        id = id.strip();
        secret = secret.strip();
        file = file.strip();
    }

    /** Throws {@link IllegalArgumentException} unless there are credentials under that prefix. */
    public void require(String prefix, String neededBy) {
        Checks.require(
                isInline() || !file.isEmpty(),
                "%s needs %s.access-key-id and %2$s.secret-access-key, or %2$s.credentials-file. Set them, and any variable that they name."
                        .formatted(neededBy, prefix));
        Checks.require(
                isInline() || (new File(file).isFile() && new File(file).canRead()),
                "%s.credentials-file names %s, which cannot be read.".formatted(prefix, file));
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
