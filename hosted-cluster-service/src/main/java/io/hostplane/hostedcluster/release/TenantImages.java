package io.hostplane.hostedcluster.release;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.ImageContentSource;
import io.hostplane.common.spec.AllowedRepositories;
import java.util.List;
import java.util.stream.Stream;

/** Holds every image that an OpenShift cluster's owner chooses against the allow-list. A release's own are trusted with it. */
final class TenantImages {
    private static final String HYPERSHIFT = Metadata.GROUP + "/";

    private TenantImages() {}

    static void requireAllowed(HostedCluster cluster, AllowedRepositories allowed) {
        allowed.require(cluster.getSpec().release().image(), "spec.release.image");
        allowed.require(ReleaseChoice.image(cluster), ReleaseChoice.field(cluster));
        requireNonNullElse(cluster.getSpec().imageContentSources(), List.<ImageContentSource>of()).stream()
                .flatMap(source -> requireNonNullElse(source.mirrors(), List.<String>of()).stream())
                .forEach(mirror -> allowed.require(mirror + "/", "spec.imageContentSources"));
        cluster.getMetadata().getAnnotations().forEach((name, value) -> {
            if (name.startsWith(HYPERSHIFT) && name.endsWith("-image")) {
                allowed.require(value, "the annotation " + name);
            } else if (name.startsWith(HYPERSHIFT) && name.endsWith("-overrides")) {
                Stream.of(value.split(",", -1))
                        .forEach(pair ->
                                allowed.require(pair.substring(pair.indexOf('=') + 1), "the annotation " + name));
            }
        });
    }
}
