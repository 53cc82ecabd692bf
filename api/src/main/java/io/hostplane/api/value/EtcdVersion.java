package io.hostplane.api.value;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A release of etcd 3, and etcd's rules for moving from one release to another. */
public record EtcdVersion(int minor, int patch) implements Comparable<EtcdVersion> {
    // New and upgraded clusters get these patch versions.
    public static final EtcdVersion V3_5 = new EtcdVersion(5, 34);
    public static final EtcdVersion V3_6 = new EtcdVersion(6, 16);
    public static final EtcdVersion V3_7 = new EtcdVersion(7, 3);

    private static final List<EtcdVersion> CURRENT = List.of(V3_5, V3_6, V3_7);

    /** By minor version: the first patch from which etcd's upgrade guides allow the move to the next. */
    private static final Map<Integer, Integer> FIRST_PATCH_TO_LEAVE = Map.of(5, 32, 6, 11);

    private static final Pattern VERSION = Pattern.compile("v?3\\.(\\d{1,4})\\.(\\d{1,4})(?:[-+_].*)?");
    private static final Pattern TAG = Pattern.compile("[^@]*:([^@/:]+)(?:@.*)?");

    /** Reads {@code 3.6.5}, {@code v3.6.5} or {@code 3.6.5-0}. */
    public static Optional<EtcdVersion> parse(String text) {
        Matcher parts = VERSION.matcher(text.strip());
        return parts.matches()
                ? Optional.of(new EtcdVersion(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2))))
                : Optional.empty();
    }

    /** The version in an image's tag. */
    public static Optional<EtcdVersion> ofImage(String image) {
        Matcher parts = TAG.matcher(image);
        return parts.matches() ? parse(parts.group(1)) : Optional.empty();
    }

    /** Whether etcd allows this release to be started on the data of the other. */
    public boolean mayFollow(EtcdVersion earlier) {
        return minor == earlier.minor
                || (minor == earlier.minor + 1 && earlier.patch >= FIRST_PATCH_TO_LEAVE.getOrDefault(earlier.minor, 0));
    }

    /**
     * The releases to run, in order, for one upgrade to the target. It never goes back, so it is this one alone for an older target. There
     * is no path across two minor versions, since etcd converts its data only some time after the last member has moved.
     */
    public Optional<List<EtcdVersion>> pathTo(EtcdVersion target) {
        if (target.compareTo(this) <= 0) {
            return Optional.of(List.of(this));
        }
        if (target.mayFollow(this)) {
            return Optional.of(List.of(target));
        }
        return currentPatchOf(minor).filter(target::mayFollow).map(patch -> List.of(patch, target));
    }

    /** The name and the tag of its image in Kubernetes' registry. */
    public String image() {
        return "etcd:" + this + "-0";
    }

    @Override
    public int compareTo(EtcdVersion other) {
        return Comparator.comparingInt(EtcdVersion::minor)
                .thenComparingInt(EtcdVersion::patch)
                .compare(this, other);
    }

    @Override
    public String toString() {
        return "3." + minor + "." + patch;
    }

    private static Optional<EtcdVersion> currentPatchOf(int minor) {
        return CURRENT.stream().filter(version -> version.minor == minor).findFirst();
    }
}
