package io.hostplane.ignitionconfig;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;

/** The text of a systemd unit or drop-in, which Ignition parses before it writes it. */
final class UnitText implements Shape {
    private static final int MAX_LINE_BYTES = 2047;

    @Override
    public JsonNode read(JsonNode value, ConfigPath place) {
        String text = ScalarShapes.TEXT
                .read(value, place)
                .asText()
                .replaceFirst("^\\uFEFF+", "")
                .replaceAll("\\r\\n?", "\n");
        String[] lines = text.split("\n", -1);
        boolean inSection = false;
        boolean continued = false;
        for (int i = 0; i < lines.length; i++) {
            String fault = "is no systemd unit: its line " + (i + 1);
            place.require(
                    lines[i].getBytes(UTF_8).length <= MAX_LINE_BYTES,
                    fault + " has more than " + MAX_LINE_BYTES + " bytes. Break it with a backslash");
            String line = lines[i].trim();
            if (!continued && line.startsWith("[")) {
                place.require(line.indexOf(']') == line.length() - 1, fault + " must be a [Section] and nothing else");
                inSection = true;
            } else if (!continued && !line.isEmpty() && !line.startsWith("#") && !line.startsWith(";")) {
                place.require(
                        inSection && line.matches("(?s)[\\w.-]+[ \\t]*=.*"),
                        fault + " must be Key=value, under a [Section]");
            }
            continued = lines[i].endsWith("\\");
            // Ignition and systemd differ on whether such a line goes on.
            place.require(continued || !line.endsWith("\\"), fault + " has space after its backslash. Remove that");
        }
        return JsonNodeFactory.instance.textNode(text);
    }
}
