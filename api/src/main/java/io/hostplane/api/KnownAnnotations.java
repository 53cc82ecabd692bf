package io.hostplane.api;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.Set;
import java.util.stream.Stream;

/** The annotations under {@link #PREFIX} that a HostedCluster or a NodePool may have. docs/reference/annotations.md describes each. */
public final class KnownAnnotations {
    public static final String PREFIX = "hostplane.io/";

    /** What users set on a HostedCluster. */
    public static final Set<String> SETTINGS = Stream.of(
                    Stream.of(Metadata.PROTECT, Operation.SKIP_LAST_BACKUP),
                    Operation.annotations(),
                    GuestOptions.MIRRORED.stream(),
                    ControlPlaneOptions.NAMES.stream())
            .flatMap(names -> names)
            .filter(name -> name.startsWith(PREFIX))
            .collect(toUnmodifiableSet());

    /** What users set on a NodePool. */
    public static final Set<String> POOL_SETTINGS = Set.of("hostplane.io/ec2-instance-metadata-hop-limit");

    /** What Hostplane itself writes on a HostedCluster or a NodePool. */
    public static final Set<String> MARKS = Set.of(
            "hostplane.io/managed-annotations", "hostplane.io/inherited-hash", "hostplane.io/inherited-template");

    private KnownAnnotations() {}
}
