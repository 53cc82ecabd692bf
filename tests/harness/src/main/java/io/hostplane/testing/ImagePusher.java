package io.hostplane.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.net.URI;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.bouncycastle.jcajce.provider.digest.SHA256;

/** Uploads images to one repository, whose URL ends in a slash. */
record ImagePusher(URI repository, SSLSocketFactory tls, String authorization) {
    private record Format(String manifest, String config, String layer) {}

    private static final Format DOCKER = new Format(
            "application/vnd.docker.distribution.manifest.v2+json",
            "application/vnd.docker.container.image.v1+json",
            "application/vnd.docker.image.rootfs.diff.tar.gzip");
    private static final Format OCI = new Format(
            "application/vnd.oci.image.manifest.v1+json",
            "application/vnd.oci.image.config.v1+json",
            "application/vnd.oci.image.layer.v1.tar+gzip");
    private static final String INDEX = "application/vnd.oci.image.index.v1+json";
    private static final String BYTES = "application/octet-stream";

    String push(String tag, Image image) {
        return putManifest(tag, DOCKER.manifest(), uploadParts(image, DOCKER));
    }

    String pushIndex(String tag, List<Image> images) {
        List<Object> entries = new ArrayList<>();
        for (Image image : images) {
            byte[] manifest = uploadParts(image, OCI);
            putManifest(digest(manifest), OCI.manifest(), manifest);
            Map<String, Object> entry = descriptor(OCI.manifest(), manifest);
            // Attestations are listed as unknown/unknown.
            String os = image.architecture().equals("unknown") ? "unknown" : "linux";
            entry.put("platform", Map.of("os", os, "architecture", image.architecture()));
            entries.add(entry);
        }
        return putManifest(tag, INDEX, json(Map.of("schemaVersion", 2, "mediaType", INDEX, "manifests", entries)));
    }

    /** Returns their manifest. */
    private byte[] uploadParts(Image image, Format format) {
        byte[] config = json(Map.of(
                "architecture", image.architecture(), "os", "linux", "config", Map.of("Labels", image.labels())));
        return json(Map.of(
                "schemaVersion", 2,
                "mediaType", format.manifest(),
                "config", upload(format.config(), config),
                "layers",
                        image.layers().stream()
                                .map(layer -> upload(format.layer(), layer))
                                .toList()));
    }

    private Map<String, Object> upload(String type, byte[] blob) {
        String location = send("POST", repository.resolve("blobs/uploads/"), BYTES, new byte[0]);
        send("PUT", repository.resolve(location + "&digest=" + digest(blob)), BYTES, blob);
        return descriptor(type, blob);
    }

    private String putManifest(String reference, String type, byte[] manifest) {
        send("PUT", repository.resolve("manifests/" + reference), type, manifest);
        return digest(manifest);
    }

    /** Returns the answer's Location. */
    private String send(String method, URI url, String type, byte[] body) {
        try {
            HttpsURLConnection request = (HttpsURLConnection) url.toURL().openConnection(Proxy.NO_PROXY);
            request.setSSLSocketFactory(tls);
            request.setRequestMethod(method);
            request.setRequestProperty("Authorization", authorization);
            request.setRequestProperty("Content-Type", type);
            request.setDoOutput(true);
            request.getOutputStream().write(body);
            request.getInputStream().close();
            return request.getHeaderField("Location");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, Object> descriptor(String type, byte[] content) {
        return new TreeMap<>(Map.of("mediaType", type, "size", content.length, "digest", digest(content)));
    }

    private static String digest(byte[] content) {
        return "sha256:" + HexFormat.of().formatHex(new SHA256.Digest().digest(content));
    }

    private static byte[] json(Object value) {
        return Image.json(value).getBytes(UTF_8);
    }
}
