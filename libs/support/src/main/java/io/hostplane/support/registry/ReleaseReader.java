package io.hostplane.support.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.common.release.ReleaseProperties;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the two files in which a release describes itself. */
record ReleaseReader(ReleaseProperties limits, UnaryOperator<String> overrides) implements ImageReader<ReleaseImage> {
    private static final String REFERENCES = "release-manifests/image-references";
    private static final String BOOT_IMAGES = "release-manifests/0000_50_installer_coreos-bootimages.yaml";
    private static final String VERSIONS = "io.openshift.build.versions";
    private static final Pattern VERSION = Pattern.compile("[\\w.+-]{1,128}");

    /** Several components bring a kubectl. These bring the one that users get. */
    private static final Set<String> COMMAND_LINE = Set.of("cli", "cli-artifacts");

    @Override
    public ReleaseImage read(RemoteImage image, Repository repository) throws IOException {
        Map<String, byte[]> files = new LayerSearch(Set.of(REFERENCES, BOOT_IMAGES), limits).in(image, repository);
        byte[] references = required(files, REFERENCES);
        BootImages bootImages = RegistryJson.read(
                RegistryJson.YAML, required(files, BOOT_IMAGES), BOOT_IMAGES, ReleaseReader::bootImages);
        return RegistryJson.read(RegistryJson.JSON, references, REFERENCES, stream -> {
            String version = stream.at("/metadata/name").asText("");
            if (!VERSION.matcher(version).matches()) {
                throw RegistryJson.malformed("the version in " + REFERENCES);
            }
            JsonNode tags = stream.at("/spec/tags");
            return new ReleaseImage(
                    version,
                    image.digest().text(),
                    components(tags),
                    image.architectures(),
                    versions(tags),
                    bootImages);
        });
    }

    @Override
    public Stream<String> texts(ReleaseImage release) {
        return Stream.of(
                        ImageReader.textsOf(release.components()),
                        ImageReader.textsOf(release.componentVersions()),
                        ImageReader.textsOf(release.bootImages().namedStreams()),
                        release.bootImages().defaultStream().stream(),
                        release.architectures().stream())
                .flatMap(Function.identity());
    }

    private static byte[] required(Map<String, byte[]> files, String path) {
        return Optional.ofNullable(files.get(path))
                .orElseThrow(() -> LookupFailure.unusable(
                        "it has no " + path + ", so it is no OpenShift release. Name a release image."));
    }

    private Map<String, String> components(JsonNode tags) {
        Map<String, String> components = new HashMap<>();
        for (JsonNode tag : tags) {
            String image = tag.at("/from/name").asText("");
            if (!image.isEmpty()) {
                components.put(tag.path("name").asText(), overrides.apply(image));
            }
        }
        return components;
    }

    /** Where components disagree, as the images of two operating systems do, the first in text order stands. */
    private static Map<String, String> versions(JsonNode tags) {
        Map<String, String> versions = new HashMap<>();
        for (JsonNode tag : tags) {
            boolean commandLine = COMMAND_LINE.contains(tag.path("name").asText());
            for (String pair : tag.path("annotations").path(VERSIONS).asText("").split(",", -1)) {
                String[] sides = pair.strip().split("=", 2);
                if (sides.length == 2 && (commandLine || !sides[0].equals("kubectl"))) {
                    versions.merge(sides[0], sides[1], (one, other) -> one.compareTo(other) <= 0 ? one : other);
                }
            }
        }
        return versions;
    }

    private static BootImages bootImages(JsonNode configMap) {
        Optional<String> stream = Optional.ofNullable(
                        configMap.at("/data/stream").textValue())
                .map(text ->
                        RegistryJson.read(RegistryJson.JSON, text.getBytes(UTF_8), BOOT_IMAGES, JsonNode::toString));
        byte[] streams = configMap.at("/data/streams").asText("{}").getBytes(UTF_8);
        Map<String, String> named = new HashMap<>();
        RegistryJson.read(RegistryJson.JSON, streams, BOOT_IMAGES, JsonNode::properties)
                .forEach(entry -> named.put(entry.getKey(), entry.getValue().toString()));
        if (stream.isEmpty() && named.isEmpty()) {
            throw RegistryJson.malformed(BOOT_IMAGES);
        }
        return new BootImages(stream, named);
    }
}
