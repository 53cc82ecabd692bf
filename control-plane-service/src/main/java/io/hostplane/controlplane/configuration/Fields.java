package io.hostplane.controlplane.configuration;

import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.configuration.ApiServerConfig;
import io.hostplane.api.v1beta1.configuration.ClusterConfiguration;
import io.hostplane.api.v1beta1.configuration.ProxyConfig;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads fields that may be absent. */
final class Fields {
    private Fields() {}

    static Optional<ApiServerConfig> apiServer(HostedControlPlaneSpec spec) {
        return Optional.ofNullable(spec.configuration()).map(ClusterConfiguration::apiServer);
    }

    static Optional<ProxyConfig> proxy(HostedControlPlaneSpec spec) {
        return Optional.ofNullable(spec.configuration()).map(ClusterConfiguration::proxy);
    }

    /** Parses a URL, which must have a host and one of the schemes. */
    static Optional<URI> url(String text, String... schemes) {
        try {
            return Optional.of(new URI(text))
                    .filter(url -> url.getRawAuthority() != null
                            && Arrays.asList(schemes).contains(url.getScheme()));
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    /** The API treats an empty string as an absent field. */
    static Optional<String> text(@Nullable String value) {
        return Optional.ofNullable(value).filter(text -> !text.isEmpty());
    }

    static <T> List<T> list(@Nullable List<T> values) {
        return values == null ? List.of() : values;
    }

    /** Reads each item, given its path for messages. */
    static <T, R> List<R> each(String path, @Nullable List<T> values, BiFunction<String, T, R> reader) {
        List<T> items = list(values);
        return IntStream.range(0, items.size())
                .mapToObj(i -> reader.apply(path + "[" + i + "]", items.get(i)))
                .toList();
    }
}
