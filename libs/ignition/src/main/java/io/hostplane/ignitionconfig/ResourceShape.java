package io.hostplane.ignitionconfig;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Set;
import java.util.regex.Pattern;

/** Content that a machine fetches, or that is given inline. */
final class ResourceShape implements Shape {
    private static final String SOURCE = "source";
    private static final String HEADERS = "httpHeaders";
    private static final Pattern REMOTE = ScalarShapes.urlPattern("https?|tftp|s3|gs");

    private final ObjectShape fields = ObjectShape.NONE
            .with(ResourceShape::source, SOURCE)
            .with(ScalarShapes.matching("(gzip)?", "gzip or empty"), "compression")
            .with(
                    new Keyed(
                            ObjectShape.NONE
                                    .requiring(
                                            ScalarShapes.matching("[\\w!#$%&'*+.^`|~-]+", "the name of an HTTP header"),
                                            "name")
                                    .with(ScalarShapes.matching("[^\\p{Cntrl}]+", "one line of text"), "value"),
                            header -> header.path("name").asText()),
                    HEADERS)
            .with(
                    ObjectShape.NONE.with(
                            ScalarShapes.matching(
                                    "sha256-\\p{XDigit}{64}|sha512-\\p{XDigit}{128}",
                                    "sha256- or sha512- and a sum in hexadecimal"),
                            "hash"),
                    "verification");

    @Override
    public JsonNode read(JsonNode value, ConfigPath place) {
        JsonNode resource = fields.read(value, place);
        String source = resource.path(SOURCE).asText();
        place.field("verification")
                .require(!resource.has("verification") || resource.has(SOURCE), "has nothing to verify. Add a source");
        place.field(HEADERS)
                .require(!resource.has(HEADERS) || source.startsWith("http"), "needs an http or https source");
        if (resource.path("compression").asText().equals("gzip")) {
            place.field(SOURCE)
                    .require(
                            DataUrls.decode(source).map(ResourceShape::isGzip).orElse(true),
                            "is not gzip. Compress it, or remove the compression");
        }
        return resource;
    }

    /**
     * Ignition would apply the parent's compression, checksum and headers to a child's new source. This merge drops
     * them instead.
     */
    @Override
    public JsonNode merge(JsonNode parent, JsonNode child) {
        boolean replaced = child.has(SOURCE) && !child.path(SOURCE).equals(parent.path(SOURCE));
        ObjectNode merged = fields.merge(replaced ? JsonNodeFactory.instance.objectNode() : parent, child);
        // A header without a value takes the parent's away.
        Set<JsonNode> dropped = child.path(HEADERS)
                .valueStream()
                .filter(header -> !header.has("value"))
                .map(header -> header.path("name"))
                .collect(toSet());
        return merged.set(
                HEADERS,
                merged.arrayNode()
                        .addAll(merged.path(HEADERS)
                                .valueStream()
                                .filter(header -> !dropped.contains(header.path("name")))
                                .toList()));
    }

    private static JsonNode source(JsonNode value, ConfigPath place) {
        String url = ScalarShapes.TEXT.read(value, place).asText();
        if (url.startsWith(DataUrls.SCHEME)) {
            return JsonNodeFactory.instance.textNode(DataUrls.of(DataUrls.decode(url)
                    .orElseThrow(() -> place.refusal(
                            "is a damaged data URL. Write data:,text%20with%20escapes or data:;base64,dGV4dA=="))));
        }
        place.require(
                url.isEmpty() || REMOTE.matcher(url).matches(),
                "must be a data, http, https, tftp, s3 or gs URL, with special characters percent-encoded");
        place.require(!url.matches("s3:.*[?&]versionId=?([&#].*)?"), "has an empty versionId. Remove that");
        return value;
    }

    private static boolean isGzip(byte[] content) {
        return content.length > 2 && content[0] == 0x1f && content[1] == (byte) 0x8b;
    }
}
