package io.hostplane.support.registry;

import java.util.Map;
import java.util.stream.Stream;

/** Reads an image's labels, which takes no layer. */
final class LabelReader implements ImageReader<Map<String, String>> {
    @Override
    public Map<String, String> read(RemoteImage image, Repository repository) {
        return image.labels();
    }

    @Override
    public Stream<String> texts(Map<String, String> labels) {
        return ImageReader.textsOf(labels);
    }
}
