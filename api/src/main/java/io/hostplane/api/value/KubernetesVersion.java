package io.hostplane.api.value;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Kubernetes release number. */
public record KubernetesVersion(int major, int minor, int patch) {
    private static final Pattern VERSION = Pattern.compile("[vV]?(\\d{1,4})\\.(\\d{1,4})\\.(\\d{1,4})");
    private static final Pattern IMAGE = Pattern.compile("(?:[^@]*/)?kube-apiserver(?::([^@/]*))?(?:@.*)?");

    /** Reads {@code v1.34.3} or {@code 1.34.3}. */
    public static Optional<KubernetesVersion> parse(String text) {
        Matcher parts = VERSION.matcher(text.strip());
        if (!parts.matches()) {
            return Optional.empty();
        }
        return Optional.of(new KubernetesVersion(
                Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)), Integer.parseInt(parts.group(3))));
    }

    /** Whether a release image selects the Kubernetes flavour, whatever its tag. */
    public static boolean isKubernetesImage(String image) {
        return IMAGE.matcher(image).matches();
    }

    /** The version in the tag of a kube-apiserver image. */
    public static Optional<KubernetesVersion> ofImage(String image) {
        Matcher parts = IMAGE.matcher(image);
        return parts.matches()
                ? Optional.ofNullable(parts.group(1)).flatMap(KubernetesVersion::parse)
                : Optional.empty();
    }

    /** Returns how many minor versions this one is ahead of the other, which is negative if it is behind. */
    public int minorsAheadOf(KubernetesVersion other) {
        return (major - other.major) * 10_000 + minor - other.minor;
    }

    /** Upgrades go one minor version at a time: an API server is only tested to read what its own and the previous one stored. */
    public boolean mayFollow(KubernetesVersion earlier) {
        return major == earlier.major && (minor == earlier.minor || minor == earlier.minor + 1);
    }

    /** {@code 1.34.3}, as a status shows it. */
    public String number() {
        return major + "." + minor + "." + patch;
    }

    /** {@code v1.34.3}, as tags and programs spell it. */
    @Override
    public String toString() {
        return "v" + number();
    }
}
