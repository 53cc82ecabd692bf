package io.hostplane.support.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import io.hostplane.common.release.ReleaseProperties;
import io.hostplane.testing.Image;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.io.support.ClassicResponseBuilder;
import org.junit.jupiter.api.Test;
import org.springframework.util.unit.DataSize;

class ReleaseLimitsTest {
    private static final Map<String, String> FILES = Image.releaseFiles("4.20.1", Map.of());
    private static final int MAX_FILE = 2 << 20;

    private final MemoryRegistry registry = new MemoryRegistry();

    @Test
    void anImagesName() {
        String name = "registry.test/" + "a/".repeat(248) + "aa";

        assertThat(ImageName.parse(name).toString()).hasSize(512 + ":latest".length());
        assertThatThrownBy(() -> ImageName.parse(name + "a")).hasMessageContaining("is not an image's name");
    }

    @Test
    void aFileOfARelease() throws IOException {
        assertThat(registry.release(withReferences(padded(FILES.get(Image.REFERENCES), MAX_FILE))))
                .isNotNull();
        assertThatThrownBy(() -> registry.release(withReferences(padded(FILES.get(Image.REFERENCES), MAX_FILE + 1))))
                .hasMessageContaining("max-file-size");
    }

    @Test
    void aManifest() throws IOException {
        assertThat(registry.repository().manifest(registry.add(new byte[MAX_FILE])))
                .hasSize(MAX_FILE);
        assertThatThrownBy(() -> registry.repository().manifest(registry.add(new byte[MAX_FILE + 1])))
                .hasMessageContaining("max-file-size");
    }

    @Test
    void aFileOfTheLargestSizeMakesNoHugeTree() {
        assertThatThrownBy(() -> registry.release(withReferences("{\"a\":[" + "{},".repeat(MAX_FILE / 3 - 9) + "1]}")))
                .hasMessageContaining("is malformed");
    }

    @Test
    void theLayersDownloadedAndUnpacked() throws IOException {
        byte[] layer = Image.tar(FILES);
        int entries = 4 * 512;

        assertThat(limited("max-download-size", layer.length).release(layer)).isNotNull();
        assertThatThrownBy(() -> limited("max-download-size", layer.length - 1).release(layer))
                .hasMessageContaining("max-download-size");
        assertThat(limited("max-unpacked-size", entries).release(layer)).isNotNull();
        assertThatThrownBy(() -> limited("max-unpacked-size", entries - 1).release(layer))
                .hasMessageContaining("max-unpacked-size");
    }

    @Test
    void aLayerLargerThanTheHeapIsStreamedThroughAnyNumberOfGzipMembers() throws IOException {
        byte[] megabyte = Image.gzip(Arrays.copyOf(Image.tar(Map.of("filler", "0".repeat(1 << 20))), 512 + (1 << 20)));
        byte[] empty = Image.gzip(new byte[0]);
        ByteArrayOutputStream layer = new ByteArrayOutputStream();
        Collections.nCopies(128, megabyte).forEach(layer::writeBytes);
        Collections.nCopies(50_000, empty).forEach(layer::writeBytes);
        layer.writeBytes(Image.layer(FILES));

        assertThat(registry.release(layer.toByteArray()).version()).isEqualTo("4.20.1");
    }

    @Test
    void aZstdWindow() throws IOException {
        assertThat(registry.release(zstd(25))).isNotNull();
        assertThatThrownBy(() -> registry.release(zstd(26))).hasMessageContaining("a window of 32 MiB at most");
    }

    @Test
    void redirects() throws IOException {
        registry.serve("0", request -> MemoryRegistry.found(new byte[1]));
        IntStream.range(0, 5).forEach(hop -> registry.serve("" + (hop + 1), request -> redirect(hop)));

        registry.serve("tag", request -> redirect(4));
        assertThat(registry.repository().manifest()).hasSize(1);
        registry.serve("tag", request -> redirect(5));
        assertThatThrownBy(registry.repository()::manifest).hasMessageContaining("redirects in circles");
    }

    @Test
    void aTokenServicesAnswer() throws IOException {
        String reply = "{\"token\": \"a\"}";
        registry.serve(
                "tag",
                request -> request.containsHeader("Authorization")
                        ? MemoryRegistry.found(new byte[1])
                        : ClassicResponseBuilder.create(401)
                                .addHeader("WWW-Authenticate", "Bearer realm=\"/token\"")
                                .build());

        registry.serve(
                "token", request -> MemoryRegistry.found(padded(reply, 64 << 10).getBytes(UTF_8)));
        assertThat(registry.repository().manifest()).hasSize(1);
        registry.serve(
                "token",
                request -> MemoryRegistry.found(padded(reply, (64 << 10) + 1).getBytes(UTF_8)));
        assertThatThrownBy(registry.repository()::manifest).hasMessageContaining("sends no token");
    }

    @Test
    void theLookUpsThatWaitForARegistry() {
        CompletableFuture<Boolean> stalled = new CompletableFuture<>();
        try (RegistryExecutor executor = new RegistryExecutor(2, 1)) {
            // One of them runs.
            assertThat(Stream.generate(() -> executor.submit("a", stalled::join))
                            .limit(10_001))
                    .noneMatch(CompletableFuture::isDone);
            assertThatThrownBy(executor.submit("a", () -> true)::join).hasMessageContaining("too many look-ups wait");
        } finally {
            stalled.complete(true);
        }
    }

    @Test
    void theLookUpsThatAreRemembered() {
        ReleaseProperties patient = MemoryRegistry.limits(Map.of("first-retry", "1h", "max-retry", "1h"));
        List<ImageSource> sources =
                List.of(new ImageSource(new ImageName("registry.test", "release", "tag"), Optional.empty()));
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        CompletableFuture<Boolean> stalled = new CompletableFuture<>();
        try (RegistryExecutor executor = new RegistryExecutor(2, 1)) {
            // Behind these, each look-up fails at once and without a connection.
            assertThat(Stream.generate(() -> executor.submit("registry.test", stalled::join))
                            .limit(10_001))
                    .noneMatch(CompletableFuture::isDone);
            Lookups<?> lookups =
                    new Lookups<>(new ImageFetcher<>(new LabelReader(), null, executor, patient), timer, patient);
            IntFunction<Optional<?>> ask = number -> lookups.get("image-" + number, sources, () -> {});

            assertThat(IntStream.range(0, 10_000).mapToObj(ask)).allMatch(Optional::isEmpty);
            CompletableFuture.runAsync(() -> {}, timer).join();
            assertThatThrownBy(() -> ask.apply(0)).hasMessageContaining("too many look-ups wait");

            assertThat(ask.apply(10_000)).isEmpty();
            assertThatThrownBy(() -> ask.apply(2)).hasMessageContaining("too many look-ups wait");
            assertThat(ask.apply(1))
                    .as("The least recently used is asked again")
                    .isEmpty();
        } finally {
            stalled.complete(true);
            timer.shutdownNow();
        }
    }

    @Test
    void theMemoryForReleases() {
        // An entry without texts counts as 1 KiB.
        ContentCache<String> cache = new ContentCache<>(DataSize.ofKilobytes(2));
        Function<String, ImageName> name = tag -> new ImageName("registry.test", "release", tag);

        Stream.of("a", "b").forEach(tag -> cache.put(name.apply(tag), tag, Stream.empty()));
        assertThat(cache.get(name.apply("a"))).isPresent();

        cache.put(name.apply("c"), "c", Stream.empty());
        assertThat(Stream.of("a", "b", "c").map(name).map(cache::get).flatMap(Optional::stream))
                .containsExactly("a", "c");
    }

    private static MemoryRegistry limited(String property, int bytes) {
        return new MemoryRegistry(MemoryRegistry.limits(Map.of(property, bytes + "B")));
    }

    private static String padded(String json, int length) {
        return " ".repeat(length - json.length()) + json;
    }

    private static byte[] withReferences(String text) {
        return Image.layer(Map.of(Image.REFERENCES, text, Image.BOOT_IMAGES, FILES.get(Image.BOOT_IMAGES)));
    }

    private static byte[] zstd(int windowLog) throws IOException {
        ByteArrayOutputStream layer = new ByteArrayOutputStream();
        try (ZstdOutputStream packer = new ZstdOutputStream(layer).setLong(windowLog)) {
            packer.write(Image.tar(FILES));
        }
        return layer.toByteArray();
    }

    private static ClassicHttpResponse redirect(int to) {
        return ClassicResponseBuilder.create(307)
                .addHeader("Location", "/" + to)
                .build();
    }
}
