package io.hostplane.api;

import static java.util.stream.Collectors.toUnmodifiableSet;

import io.hostplane.api.MetadataKeys.Group;
import java.util.Set;

/** The annotations under {@link #PREFIX} that a HostedCluster or a NodePool may have. {@link MetadataKeys} declares them. */
public final class KnownAnnotations {
    public static final String PREFIX = "hostplane.io/";

    /** Users set these on a HostedCluster. */
    public static final Set<String> SETTINGS = namesIn(Set.of(Group.SETTING, Group.REQUEST));

    /** Users set these on a NodePool. */
    public static final Set<String> POOL_SETTINGS = namesIn(Set.of(Group.POOL_SETTING));

    /** Hostplane itself writes these on a HostedCluster or a NodePool. */
    public static final Set<String> MARKS = namesIn(Set.of(Group.MARK));

    private KnownAnnotations() {}

    private static Set<String> namesIn(Set<Group> groups) {
        return MetadataKeys.ALL.stream()
                .filter(key -> groups.contains(key.group()))
                .map(MetadataKeys.Key::name)
                .collect(toUnmodifiableSet());
    }
}
