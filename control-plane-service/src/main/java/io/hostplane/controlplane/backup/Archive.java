package io.hostplane.controlplane.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.support.etcd.EtcdClient;
import io.hostplane.text.BoundedTrees;
import io.hostplane.text.GzipStream;
import io.hostplane.text.KubernetesJson;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/** A backup's format: within a {@link BackupCipher} and gzip, the manifest, then each key and value, then an end mark. */
final class Archive {
    private static final KubernetesSerialization JSON = KubernetesJson.SHARED;
    private static final ObjectReader MANIFESTS = BoundedTrees.json()
            .addModule(new JavaTimeModule())
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
            .build()
            .readerFor(BackupManifest.class);
    private static final int END = 0;
    private static final int LASTING = 1;
    private static final int LEASED = 2;
    private static final int BUFFER = 64 << 10;

    /** etcd advises against requests above 10 MiB, and takes 1.5 by default. */
    static final int MAX_FIELD = 16 << 20;

    private Archive() {}

    /** The source passes each entry to the consumer that it is given. If the source fails, the output is not a valid archive. */
    static void write(
            OutputStream target, String key, BackupManifest manifest, Consumer<Consumer<EtcdClient.Entry>> source)
            throws IOException {
        DataOutputStream out = new DataOutputStream(
                new BufferedOutputStream(new QuickGzip(BackupCipher.encrypting(target, key)), BUFFER));
        write(out, JSON.asJson(manifest).getBytes(UTF_8));
        source.accept(entry -> {
            try {
                out.write(entry.leased() ? LEASED : LASTING);
                write(out, entry.key());
                write(out, entry.value());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        out.write(END);
        out.close();
    }

    /** Reads the whole archive into the contents. Without contents, it reads only the manifest. Throws {@link InvalidBackupException}. */
    static BackupManifest read(InputStream source, List<String> keys, Optional<Contents> contents) throws IOException {
        InputStream opened = BackupCipher.decrypting(source, keys);
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(new GzipStream(opened), BUFFER))) {
            BackupManifest manifest = manifest(field(in));
            if (contents.isPresent()) {
                for (int kind = in.readByte(); kind != END; kind = in.readByte()) {
                    if (kind != LASTING && kind != LEASED) {
                        throw InvalidBackupException.damaged();
                    }
                    contents.get().put(new EtcdClient.Entry(field(in), field(in), kind == LEASED));
                }
                opened.transferTo(OutputStream.nullOutputStream());
            }
            return manifest;
        } catch (EOFException | ZipException e) {
            throw InvalidBackupException.damaged();
        }
    }

    private static BackupManifest manifest(byte[] json) {
        try {
            if (!(MANIFESTS.readTree(json) instanceof ObjectNode tree)) {
                throw InvalidBackupException.damaged();
            }
            tree.putIfAbsent("origin", JSON.convertValue(Origin.UNKNOWN, ObjectNode.class));
            if (tree.at("/origin/formatVersion").asInt() > Origin.FORMAT_VERSION) {
                throw new InvalidBackupException("was taken by a later release of Hostplane");
            }
            return MANIFESTS.readValue(tree);
        } catch (IOException e) {
            // The exception's message would quote the manifest, which holds keys.
            throw InvalidBackupException.damaged();
        }
    }

    private static void write(DataOutputStream out, byte[] field) throws IOException {
        out.writeInt(field.length);
        out.write(field);
    }

    private static byte[] field(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > MAX_FIELD) {
            throw new InvalidBackupException("holds a value of more than %d MiB".formatted(MAX_FIELD >> 20));
        }
        byte[] field = new byte[length];
        in.readFully(field);
        return field;
    }

    private static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream target) throws IOException {
            super(target, BUFFER);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
