package io.hostplane.support.registry;

import static java.util.stream.Collectors.joining;

import io.hostplane.common.release.ReleaseProperties;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.util.unit.DataSize;

/**
 * Gets an image from the first source that has it. Each caller fetches the manifest with its own credentials; what lies
 * behind that is fetched once. It is shared within one repository only: anybody can copy a manifest into their own.
 */
final class ImageFetcher<T> {
    private static final int MAX_FAILURES_SHOWN = 5;
    private static final DataSize FAILURE_CACHE_SIZE = DataSize.ofMegabytes(1);

    private final ImageReader<T> reader;
    private final Connections connections;
    private final RegistryExecutor executor;
    private final ContentCache<T> contents;
    private final ContentCache<LookupFailure> unusable = new ContentCache<>(FAILURE_CACHE_SIZE);
    private final Map<ImageName, Download> downloads = new ConcurrentHashMap<>();

    private record Download(CompletableFuture<ImageName> done) {}

    private record Miss(ImageName name, LookupFailure failure) {}

    ImageFetcher(
            ImageReader<T> reader, Connections connections, RegistryExecutor executor, ReleaseProperties properties) {
        this.reader = reader;
        this.connections = connections;
        this.executor = executor;
        contents = new ContentCache<>(properties.cacheSize());
    }

    /** Completes with the name, by digest, under which the content is {@link #cached}. */
    CompletableFuture<ImageName> fetch(String image, List<ImageSource> sources) {
        return fetch(image, sources, new ArrayList<>());
    }

    Optional<T> cached(ImageName pinned) {
        return contents.get(pinned);
    }

    private CompletableFuture<ImageName> fetch(String image, List<ImageSource> sources, List<Miss> misses) {
        ImageSource source = sources.get(misses.size());
        return fetch(source).exceptionallyCompose(thrown -> {
            misses.add(new Miss(source.name(), LookupFailure.of(thrown)));
            return misses.size() < sources.size()
                    ? fetch(image, sources, misses)
                    : CompletableFuture.failedFuture(summary(image, misses));
        });
    }

    private CompletableFuture<ImageName> fetch(ImageSource source) {
        return executor.submit(source.name().registry(), () -> fetchNow(source)).thenCompose(Download::done);
    }

    /** If the same image is being downloaded already, the caller waits for that download without holding a thread. */
    private Download fetchNow(ImageSource source) {
        Download own = new Download(new CompletableFuture<>());
        try {
            return connections.with(source, repository -> {
                byte[] manifest = repository.manifest();
                Digest digest = source.name().digest().orElseGet(() -> Digest.of(manifest));
                ImageName pinned = source.name().at(digest);
                Download another = downloads.putIfAbsent(pinned, own);
                if (another != null) {
                    return new Download(another.done()
                            .exceptionallyCompose(thrown -> afterAnothersFailure(source, LookupFailure.of(thrown))));
                }
                download(pinned, repository, digest, manifest);
                downloads.remove(pinned);
                own.done().complete(pinned);
                return own;
            });
        } catch (RuntimeException | Error e) {
            downloads.values().remove(own);
            own.done().completeExceptionally(e);
            return own;
        }
    }

    private void download(ImageName pinned, Repository repository, Digest digest, byte[] manifest) throws IOException {
        if (contents.get(pinned).isPresent()) {
            return;
        }
        Optional<LookupFailure> earlier = unusable.get(pinned);
        if (earlier.isPresent()) {
            throw earlier.get();
        }
        try {
            T content = reader.read(RemoteImage.read(repository, digest, manifest), repository);
            contents.put(pinned, content, reader.texts(content));
        } catch (LookupFailure failure) {
            if (failure.kind() == LookupFailure.Kind.UNUSABLE) {
                unusable.put(pinned, failure, Stream.of(failure.message()));
            }
            throw failure;
        }
    }

    /** If the other download's credentials were refused, ours may still work. */
    private CompletableFuture<ImageName> afterAnothersFailure(ImageSource source, LookupFailure failure) {
        return failure.kind() == LookupFailure.Kind.DENIED ? fetch(source) : CompletableFuture.failedFuture(failure);
    }

    private static LookupFailure summary(String image, List<Miss> misses) {
        boolean denied = misses.stream().allMatch(miss -> miss.failure().kind() == LookupFailure.Kind.DENIED);
        LookupFailure.Kind kind = denied ? LookupFailure.Kind.DENIED : LookupFailure.Kind.UNAVAILABLE;
        if (misses.size() == 1 && misses.get(0).name().toString().equals(image)) {
            return new LookupFailure(
                    kind,
                    "Cannot read the image %s: %s"
                            .formatted(image, misses.get(0).failure().message()));
        }
        String places = misses.stream()
                .limit(MAX_FAILURES_SHOWN)
                .map(miss -> " At %s: %s".formatted(miss.name(), miss.failure().message()))
                .collect(joining());
        int more = misses.size() - MAX_FAILURES_SHOWN;
        return new LookupFailure(
                kind, "Cannot read the image " + image + "." + places + (more > 0 ? " " + more + " more failed." : ""));
    }
}
