package io.hostplane.controlplane.backup;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An administrator's permission for a namespace to restore a series' {@link Lineage}. It lies in the store, where no tenant writes. */
record Grant(String namespaceUid, String series) {

    private static final String PREFIX = "granted-";
    private static final Pattern NAME = Pattern.compile(PREFIX + "([-0-9a-f]+)-(" + BackupName.SERIES + ")");

    static Optional<Grant> parse(String object) {
        return Optional.of(NAME.matcher(object))
                .filter(Matcher::matches)
                .map(name -> new Grant(name.group(1), name.group(2)));
    }

    /** Returns the name of the grant's object in the store. */
    @Override
    public String toString() {
        return PREFIX + namespaceUid + "-" + series;
    }
}
