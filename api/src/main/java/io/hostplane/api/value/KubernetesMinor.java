package io.hostplane.api.value;

import static io.hostplane.api.value.EtcdVersion.V3_5;
import static io.hostplane.api.value.EtcdVersion.V3_6;
import static io.hostplane.api.value.EtcdVersion.V3_7;

import java.util.List;

/**
 * A row of the table of Kubernetes versions: what runs beside one minor version. A change to {@code coreDns} or {@code konnectivity}
 * restarts those pods in running clusters. {@code etcd} reaches a cluster at its next upgrade, and the others reach new machines.
 *
 * @param number 34 for Kubernetes 1.34
 */
public record KubernetesMinor(
        int number, EtcdVersion etcd, String coreDns, String pause, String konnectivity, String cniPlugins) {

    /** Oldest first. docs/reference/versions.md shows it. */
    public static final List<KubernetesMinor> TABLE = List.of(
            new KubernetesMinor(30, V3_5, "v1.11.3", "3.10", "v0.32.0", "v1.9.1"),
            new KubernetesMinor(31, V3_5, "v1.11.3", "3.10", "v0.32.0", "v1.9.1"),
            new KubernetesMinor(32, V3_5, "v1.11.3", "3.10", "v0.32.0", "v1.9.1"),
            new KubernetesMinor(33, V3_5, "v1.12.0", "3.10", "v0.33.0", "v1.9.1"),
            new KubernetesMinor(34, V3_6, "v1.12.1", "3.10", "v0.34.0", "v1.9.1"),
            new KubernetesMinor(35, V3_6, "v1.13.1", "3.10.1", "v0.35.0", "v1.9.1"),
            new KubernetesMinor(36, V3_6, "v1.14.2", "3.10.2", "v0.36.0", "v1.9.1"),
            new KubernetesMinor(37, V3_7, "v1.14.6", "3.10.2", "v0.36.0", "v1.9.1"));

    public static final KubernetesMinor OLDEST = TABLE.get(0);
    public static final KubernetesMinor NEWEST = TABLE.get(TABLE.size() - 1);

    /** For a control plane that runs as pods. Kubernetes supports 1.36 until 2027-06-28. */
    public static final KubernetesVersion DEFAULT_VERSION = new KubernetesVersion(1, 36, 6);

    /** A behaviour that begins with some minor version. Versions older than the table still matter to running clusters and to pools. */
    public enum Feature {
        /** The kubelet's {@code --config-dir}. */
        KUBELET_CONFIG_DIR(30),
        /** The API server's {@code --authentication-config}, in {@code v1beta1}. */
        AUTHENTICATION_CONFIG(30),
        KUBEADM_V1BETA4(31),
        AUTHENTICATION_CONFIG_V1(34),
        /** A kubelet runs on cgroups of version 1 only when it is told to. */
        FAIL_CGROUP_V1(35),
        /** A kubelet no longer works with containerd 1. */
        NEEDS_CONTAINERD_2(38);

        private final int since;

        Feature(int since) {
            this.since = since;
        }

        public boolean isIn(KubernetesVersion version) {
            return compare(version, since) >= 0;
        }

        /** Such as {@code 1.30}. */
        public String since() {
            return "1." + since;
        }
    }

    /** The version's row. A version outside the table gets the nearest. */
    public static KubernetesMinor of(KubernetesVersion version) {
        return TABLE.stream()
                .filter(row -> compare(version, row.number) <= 0)
                .findFirst()
                .orElse(NEWEST);
    }

    public static boolean isBelowTable(KubernetesVersion version) {
        return compare(version, OLDEST.number) < 0;
    }

    public static boolean isAboveTable(KubernetesVersion version) {
        return compare(version, NEWEST.number) > 0;
    }

    /** Such as {@code 1.34}. */
    @Override
    public String toString() {
        return "1." + number;
    }

    private static int compare(KubernetesVersion version, int minor) {
        return version.major() == 1 ? Integer.compare(version.minor(), minor) : Integer.compare(version.major(), 1);
    }
}
