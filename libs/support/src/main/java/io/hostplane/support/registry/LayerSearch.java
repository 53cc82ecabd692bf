package io.hostplane.support.registry;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.hostplane.common.release.ReleaseProperties;
import io.hostplane.text.GzipStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** One search for files in an image. Layers are streamed from the top down, and only until all files are settled. */
final class LayerSearch {
    private static final byte[] GZIP = {0x1f, (byte) 0x8b};
    private static final byte[] ZSTD = {0x28, (byte) 0xb5, 0x2f, (byte) 0xfd};

    /** 32 MiB, which is as much memory as a zstd stream may ask for. */
    private static final int ZSTD_WINDOW_LOG = 25;

    private static final int BUFFER = 64 << 10;
    private static final String WHITEOUT = ".wh.";
    private static final String OPAQUE = ".wh..wh..opq";

    private final ReleaseProperties limits;
    private final Set<String> wanted;
    private final Map<String, byte[]> found = new HashMap<>();
    private long downloaded;
    private long unpacked;

    LayerSearch(Set<String> paths, ReleaseProperties limits) {
        this.wanted = new HashSet<>(paths);
        this.limits = limits;
    }

    Map<String, byte[]> in(RemoteImage image, Repository repository) throws IOException {
        for (int index = image.layers().size() - 1; index >= 0 && !wanted.isEmpty(); index--) {
            ImageManifest.Blob layer = image.layers().get(index);
            if (layer.size() > limits.maxDownloadSize().toBytes() - downloaded) {
                throw LookupFailure.tooLarge("its layers are", "max-download-size");
            }
            downloaded += Math.max(layer.size(), 0);
            try (InputStream content = repository.blob(layer.digest())) {
                search(new VerifiedStream(content, layer));
            }
        }
        return found;
    }

    private void search(VerifiedStream layer) throws IOException {
        try (InputStream archive = unpack(layer)) {
            scan(new TarReader(archive));
        } catch (IOException e) {
            // The image is to blame only if it arrived intact.
            layer.verify();
            throw LookupFailure.unusable(
                    "a layer cannot be unpacked. Push it as a tar archive: plain, gzip, or zstd with"
                            + " a window of 32 MiB at most.");
        } catch (LookupFailure failure) {
            layer.verify();
            throw failure;
        }
        layer.verify();
    }

    private void scan(TarReader tar) throws IOException {
        Set<String> deletedBelow = new HashSet<>();
        while (!wanted.isEmpty() && tar.next()) {
            unpacked += tar.footprint();
            if (unpacked > limits.maxUnpackedSize().toBytes()) {
                throw LookupFailure.tooLarge("its layers unpack to", "max-unpacked-size");
            }
            String path = tar.path();
            if (wanted.remove(path) && tar.isFile()) {
                if (tar.size() > limits.maxFileSize().toBytes()) {
                    throw LookupFailure.tooLarge(path + " is", "max-file-size");
                }
                found.put(path, tar.content());
            }
            wanted.stream().filter(file -> deletes(path, file)).forEach(deletedBelow::add);
        }
        wanted.removeAll(deletedBelow);
    }

    /** A whiteout hides a file or a directory of the lower layers; an opaque one, all that its own directory held. */
    private static boolean deletes(String entry, String file) {
        int name = entry.lastIndexOf('/') + 1;
        if (!entry.startsWith(WHITEOUT, name)) {
            return false;
        }
        String directory = entry.substring(0, name);
        return entry.endsWith(OPAQUE)
                ? file.startsWith(directory)
                : (file + "/").startsWith(directory + entry.substring(name + WHITEOUT.length()) + "/");
    }

    /** Detects the compression by the first bytes, since tools that copy images get media types wrong. */
    private static InputStream unpack(InputStream layer) throws IOException {
        InputStream content = new BufferedInputStream(layer, BUFFER);
        content.mark(ZSTD.length);
        byte[] magic = content.readNBytes(ZSTD.length);
        content.reset();
        if (Arrays.equals(Arrays.copyOf(magic, GZIP.length), GZIP)) {
            return new GzipStream(content);
        }
        return Arrays.equals(magic, ZSTD)
                ? new ZstdInputStreamNoFinalizer(content).setLongMax(ZSTD_WINDOW_LOG)
                : content;
    }
}
