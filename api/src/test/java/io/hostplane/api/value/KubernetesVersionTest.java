package io.hostplane.api.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KubernetesVersionTest {
    @ParameterizedTest
    @CsvSource({
        "registry.k8s.io/kube-apiserver:v1.34.3, v1.34.3",
        "mirror.example:5000/k8s/kube-apiserver:1.33.0, v1.33.0",
        "kube-apiserver:v1.34.3@sha256:abc, v1.34.3"
    })
    void readsTheVersionFromTheTag(String image, String version) {
        assertThat(KubernetesVersion.ofImage(image).orElseThrow()).hasToString(version);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "r.example/kube-apiserver",
                "r.example/kube-apiserver:latest",
                "r.example/kube-apiserver:v1.34",
                "r.example/kube-apiserver@sha256:abc"
            })
    void anImageWithoutAVersionIsStillOfTheKubernetesFlavour(String image) {
        assertThat(KubernetesVersion.isKubernetesImage(image)).isTrue();
        assertThat(KubernetesVersion.ofImage(image)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "r.example/ocp/release:4.20.0-x86_64",
                "r.example/kube-apiserver/release:v1.34.3",
                "r.example/my-kube-apiserver:v1.34.3"
            })
    void otherRepositoriesAreNot(String image) {
        assertThat(KubernetesVersion.isKubernetesImage(image)).isFalse();
    }

    @Test
    void aVersionMayFollowItsOwnMinorVersionAndThePreviousOne() {
        KubernetesVersion version = new KubernetesVersion(1, 34, 1);

        assertThat(Stream.of("1.32.9", "1.33.0", "1.34.5", "1.35.0", "2.34.0")
                        .filter(earlier -> version.mayFollow(
                                KubernetesVersion.parse(earlier).orElseThrow())))
                .containsExactly("1.33.0", "1.34.5");
    }

    @Test
    void ordinarySpellingsOfAVersionAreOneVersion() {
        assertThat(Stream.of("v1.33.4", "1.33.4", " V1.33.4\r\n").map(KubernetesVersion::parse))
                .containsOnly(Optional.of(new KubernetesVersion(1, 33, 4)));
    }
}
