package io.hostplane.api.value;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EtcdVersionTest {
    private static EtcdVersion version(String text) {
        return EtcdVersion.parse(text).orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({
        "3.5.24, 3.5.34, 3.5.34",
        "3.5.24, 3.6.16, 3.5.34 3.6.16",
        "3.5.31, 3.6.16, 3.5.34 3.6.16",
        "3.5.32, 3.6.16, 3.6.16",
        "3.6.5, 3.7.3, 3.6.16 3.7.3",
        "3.6.10, 3.7.3, 3.6.16 3.7.3",
        "3.6.11, 3.7.3, 3.7.3",
        "3.4.16, 3.5.34, 3.5.34",
        "3.6.16, 3.6.16, 3.6.16",
        "3.6.20, 3.6.16, 3.6.20",
        "3.6.0, 3.5.34, 3.6.0"
    })
    void thePathFollowsEtcdsUpgradeGuides(String from, String to, String path) {
        assertThat(version(from).pathTo(version(to)).orElseThrow().stream()
                        .map(EtcdVersion::toString)
                        .collect(joining(" ")))
                .isEqualTo(path);
    }

    @ParameterizedTest
    @CsvSource({"3.5.24, 3.7.3", "3.5.34, 3.7.0", "3.4.16, 3.6.16", "3.3.0, 3.6.16"})
    void noPathCrossesTwoMinorVersions(String from, String to) {
        assertThat(version(from).pathTo(version(to))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "3.5.30, 3.5.16, true", "3.4.16, 3.5.16, true", "3.5.32, 3.6.0, true",
        "3.5.21, 3.6.16, false", "3.4.16, 3.6.16, false", "3.5.16, 3.4.16, false"
    })
    void noMinorVersionIsSkippedLeftEarlyOrGoneBackTo(String earlier, String next, boolean allowed) {
        assertThat(version(next).mayFollow(version(earlier))).isEqualTo(allowed);
    }

    @Test
    void eachRowOfTheTableMayFollowTheOneBefore() {
        for (int i = 1; i < KubernetesMinor.TABLE.size(); i++) {
            EtcdVersion earlier = KubernetesMinor.TABLE.get(i - 1).etcd();
            assertThat(KubernetesMinor.TABLE.get(i).etcd()).matches(next -> next.mayFollow(earlier));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "etcd:3.6.5-0, 3.6.5",
        "r.test:5000/etcd:v3.5.21@sha256:00, 3.5.21",
        "r.test/etcd:3.5.21-debian-12, 3.5.21",
        "r.test:5000/etcd, ''",
        "r.test/etcd@sha256:00, ''",
        "r.test/etcd:1.2.3, ''"
    })
    void anImageHasTheVersionInItsTag(String image, String version) {
        assertThat(EtcdVersion.ofImage(image).map(EtcdVersion::toString).orElse(""))
                .isEqualTo(version);
    }
}
