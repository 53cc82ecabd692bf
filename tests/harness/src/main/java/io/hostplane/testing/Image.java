package io.hostplane.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/**
 * An image for a {@link Registry}.
 *
 * @param layers as they are stored, from the bottom up
 */
public record Image(String architecture, Map<String, String> labels, List<byte[]> layers) {
    public static final String REFERENCES = "release-manifests/image-references";
    public static final String BOOT_IMAGES = "release-manifests/0000_50_installer_coreos-bootimages.yaml";

    private static final String BOOT_IMAGES_CONTENT = """
            apiVersion: v1
            kind: ConfigMap
            metadata: {name: coreos-bootimages}
            data:
              stream: |
                {"architectures": {"x86_64": {"images": {"aws": {"regions": {"us-east-1": {"image": "ami-0123456789abcdef0"}}}}}}}
            """;

    public static Image of(byte[]... layers) {
        return new Image("amd64", Map.of(), List.of(layers));
    }

    /** The two files of an OpenShift release with these components' images. */
    public static Map<String, String> releaseFiles(String version, Map<String, String> components) {
        List<?> tags = new TreeMap<>(components)
                .entrySet().stream()
                        .map(tag -> Map.of(
                                "name", tag.getKey(), "from", Map.of("kind", "DockerImage", "name", tag.getValue())))
                        .toList();
        return Map.of(
                REFERENCES,
                json(Map.of("kind", "ImageStream", "metadata", Map.of("name", version), "spec", Map.of("tags", tags))),
                BOOT_IMAGES,
                BOOT_IMAGES_CONTENT);
    }

    /** A gzipped tar archive. */
    public static byte[] layer(Map<String, String> files) {
        return gzip(tar(files));
    }

    public static byte[] tar(Map<String, String> files) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (Map.Entry<String, String> file : new TreeMap<>(files).entrySet()) {
                byte[] content = file.getValue().getBytes(UTF_8);
                TarArchiveEntry entry = new TarArchiveEntry(file.getKey());
                entry.setSize(content.length);
                entry.setModTime(0);
                tar.putArchiveEntry(entry);
                tar.write(content);
                tar.closeArchiveEntry();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static byte[] gzip(byte[] content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static String json(Object value) {
        return new ObjectMapper().valueToTree(value).toString();
    }
}
