package io.hostplane.api.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.api.schema.Syntax;
import io.hostplane.api.v1beta1.ImageContentSource;
import io.hostplane.api.v1beta1.Networking;
import io.hostplane.api.v1beta1.NodePoolSpec;
import io.hostplane.text.GzipStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/**
 * All the inputs of a Kubernetes pool's boot configuration, except its bootstrap token. Text that is not set is empty.
 *
 * @param version spelt {@code v1.34.3}
 * @param imageRepository the repository of the release's image, from which the pause image comes too
 * @param pullSecret the text of a {@code .dockerconfigjson}
 * @param trustBundle PEM, with the proxy's CAs
 * @param userConfig the pool's {@code spec.config}, merged into one Ignition config
 */
public record WorkerConfig(
        String pool,
        String version,
        String architecture,
        String imageRepository,
        Networking networking,
        Map<String, String> labels,
        List<NodePoolSpec.Taint> taints,
        String sshKey,
        String pullSecret,
        List<ImageContentSource> mirrors,
        Proxy proxy,
        String trustBundle,
        JsonNode userConfig) {
    private static final int MAX_BYTES = 16 << 20;
    private static final int MAX_KEY_PREFIX = 253;
    private static final Pattern LABEL_KEY = Pattern.compile(Syntax.LABEL_KEY);
    private static final Pattern LABEL_VALUE = Pattern.compile(Syntax.LABEL_VALUE);

    /** The cluster's {@code spec.configuration.proxy}. */
    public record Proxy(String httpProxy, String httpsProxy, String noProxy) {
        public static final Proxy NONE = new Proxy("", "", "");
    }

    /** Whether a Node takes this as a label, or as a taint. */
    public static boolean isLabel(String key, String value) {
        return key.length() <= MAX_KEY_PREFIX + 64
                && key.lastIndexOf('/') <= MAX_KEY_PREFIX
                && LABEL_KEY.matcher(key).matches()
                && LABEL_VALUE.matcher(value).matches();
    }

    /** Throws {@link IllegalArgumentException} for damaged bytes, or a later format. */
    public static WorkerConfig decode(byte[] stored) {
        try (InputStream json = new GzipStream(new ByteArrayInputStream(stored))) {
            return VersionedJson.read(
                    new String(json.readNBytes(MAX_BYTES), UTF_8), WorkerConfig.class, "A token Secret's config");
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "A token Secret's config is not gzip. Delete the Secret, and it is made again.", e);
        }
    }

    /** JSON, compressed. */
    public byte[] encode() {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream json = new GZIPOutputStream(stored)) {
            json.write(VersionedJson.write(this).getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return stored.toByteArray();
    }

    @Override
    public String toString() {
        return "The configuration of " + pool;
    }
}
