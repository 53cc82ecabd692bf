package io.hostplane.support.registry;

import io.hostplane.api.v1beta1.ImageContentSource;
import java.util.List;

/**
 * An image, and a cluster's means of reaching it.
 *
 * @param pullSecret the text of a {@code .dockerconfigjson}
 * @param mirrors the cluster's {@code spec.imageContentSources}
 */
public record ImageRequest(String image, String pullSecret, List<ImageContentSource> mirrors) {
    public ImageRequest {
        mirrors = List.copyOf(mirrors);
    }

    @Override
    public String toString() {
        return image;
    }
}
