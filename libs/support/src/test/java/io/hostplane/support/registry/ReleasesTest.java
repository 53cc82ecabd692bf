package io.hostplane.support.registry;

import static io.hostplane.testing.Image.layer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdOutputStream;
import io.hostplane.api.v1beta1.ImageContentSource;
import io.hostplane.testing.Image;
import io.hostplane.testing.Registry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is read from images in a real registry. */
class ReleasesTest {
    private static final Map<String, String> FILES =
            Image.releaseFiles("4.20.1", Map.of("cli", "source.test/ocp/cli:1"));

    private final Registry registry = Registry.shared();
    private final Asker asker = Asker.trusting(registry);

    @AfterEach
    void close() {
        asker.close();
    }

    @Test
    void aReleaseNamesItsComponentsAndTheOperatorHasLabels() {
        ReleaseImage release = asker.release(request(registry.pushRelease("4.20.0", Registry.TODAYS_LABELS)));

        assertThat(release.version()).isEqualTo("4.20.0");
        assertThat(release.architectures()).containsExactly("amd64");
        assertThat(release.components()).containsOnlyKeys(Registry.COMPONENTS);
        assertThat(release.bootImages().defaultStream().orElseThrow()).contains("\"image\":\"ami-0123456789abcdef0\"");
        assertThat(asker.labels(request(release.components().get("hypershift"))))
                .containsOnlyKeys(Registry.TODAYS_LABELS)
                .containsValue("true");
    }

    @Test
    void componentVersionsAndNamedStreamsAreKept() {
        String references = """
                {"metadata": {"name": "5.0.0-ec.2"}, "spec": {"tags": [
                  {"name": "hyperkube", "annotations": {"io.openshift.build.versions": "kubernetes=1.35.1, kubectl=1.1.0"}},
                  {"name": "cli", "annotations": {"io.openshift.build.versions": "kubectl=1.35.0"}},
                  {"name": "rhel-coreos", "annotations": {"io.openshift.build.versions": "machine-os=9.8.1"}},
                  {"name": "rhel-coreos-10", "annotations": {"io.openshift.build.versions": "machine-os=10.2.1"}}]}}
                """;
        String streams = "data: {streams: '{\"rhel-10\": {\"stream\": \"ten\"}}'}";

        ReleaseImage release =
                asker.release(push(layer(Map.of(Image.REFERENCES, references, Image.BOOT_IMAGES, streams))));

        assertThat(release.componentVersions())
                .isEqualTo(Map.of("kubernetes", "1.35.1", "kubectl", "1.35.0", "machine-os", "10.2.1"));
        assertThat(release.bootImages())
                .isEqualTo(new BootImages(Optional.empty(), Map.of("rhel-10", "{\"stream\":\"ten\"}")));
    }

    @Test
    void aManifestListIsReadByTagAndByDigest() {
        String digest = registry.pushIndex(
                "multi",
                "1",
                Stream.of("unknown", "s390x", "amd64", "arm64")
                        .map(architecture ->
                                new Image(architecture, Map.of("built-for", architecture), List.of(layer(FILES))))
                        .toList());

        ReleaseImage release = asker.release(request(registry.host() + "/multi:1"));

        assertThat(release.digest()).isEqualTo(digest);
        assertThat(release.architectures()).containsExactly("amd64", "arm64", "s390x");
        assertThat(asker.release(request(registry.host() + "/multi:other@" + digest)))
                .isEqualTo(release);
        assertThat(asker.labels(request(registry.host() + "/multi:1"))).containsEntry("built-for", "amd64");
    }

    @Test
    void layersMayBePlainZstdOrInSeveralParts() {
        byte[] tar = Image.tar(FILES);
        byte[] head = Arrays.copyOf(tar, 700);
        byte[] tail = Arrays.copyOfRange(tar, 700, tar.length);
        byte[] skippableFrame = {0x50, 0x2a, 0x4d, 0x18, 1, 0, 0, 0, 42};

        assertThat(List.of(
                        tar,
                        Zstd.compress(tar),
                        join(Zstd.compress(head), skippableFrame, Zstd.compress(tail)),
                        join(Image.gzip(head), Image.gzip(tail))))
                .allSatisfy(layer ->
                        assertThat(asker.release(push(layer)).version()).isEqualTo("4.20.1"));
    }

    @Test
    void anUpperLayerWinsAndThoseBelowTheFilesAreNotRead() {
        String newer = Image.releaseFiles("4.20.2", Map.of()).get(Image.REFERENCES);
        byte[] top = layer(Map.of("./" + Image.REFERENCES, newer, "./" + "long/".repeat(60) + "name", "x"));

        assertThat(asker.release(push("no tar".getBytes(UTF_8), layer(FILES), top))
                        .version())
                .isEqualTo("4.20.2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "release-manifests/.wh.image-references",
                ".wh.release-manifests",
                "release-manifests/.wh..wh..opq"
            })
    void aFileThatALayerDeletesIsGone(String whiteout) {
        assertThat(asker.refusal(push(layer(FILES), layer(Map.of(whiteout, "")))))
                .contains("it has no release-manifests/image-references");
    }

    @Test
    void whatIsNoReleaseIsRefusedByName() throws IOException {
        ByteArrayOutputStream wideWindow = new ByteArrayOutputStream();
        try (OutputStream zstd = new ZstdOutputStream(wideWindow).setLong(27)) {
            zstd.write(Image.tar(FILES));
        }

        assertThat(asker.refusal(push(layer(Map.of(Image.REFERENCES, FILES.get(Image.REFERENCES))))))
                .contains("it has no " + Image.BOOT_IMAGES);
        assertThat(asker.refusal(push(layer(FILES), layer(Map.of(Image.REFERENCES, "{")))))
                .contains(Image.REFERENCES + " is malformed");
        assertThat(asker.refusal(push(layer(FILES), layer(Map.of(Image.REFERENCES, "{}")))))
                .contains("the version in " + Image.REFERENCES + " is malformed");
        assertThat(asker.refusal(push(layer(FILES), layer(Map.of(Image.BOOT_IMAGES, "data: {}")))))
                .contains(Image.BOOT_IMAGES + " is malformed");
        assertThat(asker.refusal(push("no tar".getBytes(UTF_8)))).contains("a layer cannot be unpacked");
        assertThat(asker.refusal(push(wideWindow.toByteArray()))).contains("a window of 32 MiB at most");
    }

    @Test
    void eachSizeHasItsLimit() {
        byte[] noise = new byte[30_000];
        new Random(1).nextBytes(noise);
        byte[] large = layer(Map.of("noise", Base64.getEncoder().encodeToString(noise)));
        registry.push("labelled", "1", new Image("amd64", Map.of("long", "x".repeat(5000)), List.of(layer(FILES))));

        try (Asker strict =
                Asker.trusting(registry, "max-file-size=4KB", "max-download-size=50KB", "max-unpacked-size=100KB")) {
            assertThat(strict.release(push(layer(FILES), large)).version()).isEqualTo("4.20.1");
            assertThat(strict.refusal(push(layer(FILES), large, large)))
                    .contains("hostplane.releases.max-download-size");
            assertThat(strict.refusal(push(layer(FILES), layer(Map.of("filler", "0".repeat(200_000))))))
                    .contains("hostplane.releases.max-unpacked-size");
            assertThat(strict.refusal(push(layer(Map.of(Image.REFERENCES, " ".repeat(5000))))))
                    .contains(Image.REFERENCES + " is more than hostplane.releases.max-file-size");
            assertThat(strict.refusal(request(registry.host() + "/labelled:1")))
                    .contains("its configuration is more than hostplane.releases.max-file-size");
        }
    }

    @Test
    void overridesRewriteTheReleaseAndItsComponentsButNothingTwice() {
        String host = registry.host();
        registry.push(
                "copy/ocp/release",
                "1",
                Image.of(layer(Image.releaseFiles("4.20.3", Map.of("cli", host + "/ocp/cli:1")))));
        registry.push("copy/ocp/cli", "1", new Image("amd64", Map.of("is", "copy"), List.of(layer(Map.of()))));

        try (Asker overriding = Asker.trusting(registry, "registry-overrides=%s=%s/copy".formatted(host, host))) {
            String cli = overriding
                    .release(request(host + "/ocp/release:1"))
                    .components()
                    .get("cli");

            assertThat(cli).isEqualTo(host + "/copy/ocp/cli:1");
            assertThat(overriding.labels(request(cli))).containsEntry("is", "copy");
            assertThat(overriding.releases().registryOverrides()).isEqualTo(Map.of(host, host + "/copy"));
        }
    }

    @Test
    void theFirstPlaceThatHasTheImageWinsAndAFailureNamesThemAll() {
        String host = registry.host();
        registry.push("second/release", "1", Image.of(layer(FILES)));
        registry.push("origin/release", "1", Image.of(layer(Image.releaseFiles("4.19.0", Map.of()))));
        List<ImageContentSource> own = List.of(new ImageContentSource(host + "/origin", List.of(host + "/first")));

        try (Asker mirroring = Asker.trusting(registry, "mirrors=%s/origin=%s/second".formatted(host, host))) {
            ReleaseImage release =
                    mirroring.release(new ImageRequest(host + "/origin/release:1", registry.pullSecret(), own));

            assertThat(release.version()).isEqualTo("4.20.1");
            assertThat(mirroring.refusal(new ImageRequest(host + "/origin/release:2", registry.pullSecret(), own)))
                    .containsSubsequence(Stream.of("first", "second", "origin")
                            .map(place -> "At %s/%s/release:2: the registry does not have it.".formatted(host, place))
                            .toList());
        }
    }

    private ImageRequest push(byte[]... layers) {
        return request(registry.host() + "/built@" + registry.push("built", "latest", Image.of(layers)));
    }

    private ImageRequest request(String image) {
        return new ImageRequest(image, registry.pullSecret(), List.of());
    }

    private static byte[] join(byte[]... parts) {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        Stream.of(parts).forEach(whole::writeBytes);
        return whole.toByteArray();
    }
}
