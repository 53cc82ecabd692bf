package io.hostplane.support.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.hostplane.common.management.ManagementSettings;
import io.hostplane.common.release.ReleaseProperties;
import io.hostplane.common.status.Problem;
import io.hostplane.testing.Registry;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.env.SimpleCommandLinePropertySource;

/** Asks as a reconciler does: once, and again only when it is called back. */
record Asker(Releases releases) implements AutoCloseable {
    /** Trusts the registry. The settings are without their prefix. */
    static Asker trusting(Registry registry, String... settings) {
        return with(Stream.concat(
                registry.properties().stream(), Stream.of(settings).map(setting -> "--hostplane.releases." + setting)));
    }

    static Asker with(Stream<String> arguments) {
        return with(arguments, () -> ManagementSettings.NONE);
    }

    static Asker with(Stream<String> arguments, Supplier<ManagementSettings> management) {
        Binder binder = new Binder(ConfigurationPropertySources.from(
                new SimpleCommandLinePropertySource(arguments.toArray(String[]::new))));
        return new Asker(new Releases(binder.bindOrCreate("hostplane.releases", ReleaseProperties.class), management));
    }

    ReleaseImage release(ImageRequest request) {
        return await(request, releases::release);
    }

    Map<String, String> labels(ImageRequest request) {
        return await(request, releases::labels);
    }

    /** The message of the problem that the look-up ends in. */
    String refusal(ImageRequest request) {
        Problem problem = catchThrowableOfType(Problem.class, () -> release(request));
        assertThat(problem).as("The problem with %s", request).isNotNull();
        assertThat(problem.reason()).isEqualTo("InvalidImage");
        assertThat(problem.message()).doesNotContain(Registry.PASSWORD);
        return problem.message();
    }

    @Override
    public void close() {
        releases.close();
    }

    private static <T> T await(ImageRequest request, BiFunction<ImageRequest, Runnable, Optional<T>> ask) {
        while (true) {
            CompletableFuture<Boolean> called = new CompletableFuture<>();
            Optional<T> answer = ask.apply(request, () -> called.complete(true));
            if (answer.isPresent()) {
                return answer.get();
            }
            called.orTimeout(90, TimeUnit.SECONDS).join();
        }
    }
}
