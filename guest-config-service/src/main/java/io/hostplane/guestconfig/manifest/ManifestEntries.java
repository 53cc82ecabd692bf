package io.hostplane.guestconfig.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.common.status.Problem;
import io.hostplane.text.GzipStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The texts in a ConfigMap of manifests. Some add-ons' files exceed a ConfigMap's 1 MiB, so an entry may be gzipped. */
final class ManifestEntries {
    private static final int MAX_UNPACKED = 8 << 20;

    private ManifestEntries() {}

    /** The texts by entry name. kubectl stores a file as binary data unless it is UTF-8. */
    static SortedMap<String, String> of(ConfigMap source) {
        String name = source.getMetadata().getName();
        SortedMap<String, String> texts = new TreeMap<>(source.getData());
        int room = MAX_UNPACKED;
        for (Map.Entry<String, String> entry : source.getBinaryData().entrySet()) {
            try (InputStream packed =
                    new GzipStream(new ByteArrayInputStream(Base64.getDecoder().decode(entry.getValue())))) {
                byte[] text = packed.readNBytes(room + 1);
                room -= text.length;
                if (room < 0) {
                    throw Problem.invalid(
                            "The gzipped entries of ConfigMap %s unpack to more than %d MiB. Spread them over several ConfigMaps."
                                    .formatted(name, MAX_UNPACKED >> 20));
                }
                texts.put(
                        entry.getKey(),
                        UTF_8.newDecoder().decode(ByteBuffer.wrap(text)).toString());
            } catch (IOException e) {
                throw Problem.invalid(
                        "The entry '%s' of ConfigMap %s is binary. Save the file as UTF-8 text, which you may gzip."
                                .formatted(entry.getKey(), name));
            }
        }
        return texts;
    }
}
