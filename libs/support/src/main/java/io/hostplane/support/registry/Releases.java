package io.hostplane.support.registry;

import io.hostplane.common.Threads;
import io.hostplane.common.management.ManagementSettings;
import io.hostplane.common.release.ReleaseProperties;
import io.hostplane.common.release.TrustedAuthorities;
import io.hostplane.common.status.Problem;
import io.hostplane.common.tenant.AllowedRepositories;
import io.hostplane.support.network.Destinations;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Looks images up without making a reconciler wait. A method returns nothing while the first look-up runs, and throws a
 * {@link Problem} from a failure until a later look-up succeeds. In both cases it calls {@code whenDone} once, when
 * asking again is worthwhile; a look-up is only ever repeated because somebody asks. The callback must not block.
 */
public final class Releases implements AutoCloseable {
    private final ImageLocations locations;
    private final Supplier<ManagementSettings> management;
    private final TrustedAuthorities authorities;
    private final ScheduledThreadPoolExecutor timer;
    private final RegistryExecutor executor;
    private final Lookups<ReleaseImage> releases;
    private final Lookups<Map<String, String>> labels;

    public Releases(ReleaseProperties properties) {
        this(properties, () -> ManagementSettings.NONE);
    }

    /** This constructor guards no address, so use it only for images that the administrator names. */
    public Releases(ReleaseProperties properties, Supplier<ManagementSettings> management) {
        this(properties, management, Optional.empty());
    }

    Releases(
            ReleaseProperties properties,
            Supplier<ManagementSettings> management,
            Optional<Destinations> destinations) {
        this.management = management;
        locations = new ImageLocations(properties.registryOverrides(), properties.mirrors());
        authorities = new TrustedAuthorities(properties);
        timer = new ScheduledThreadPoolExecutor(
                1, Threads.daemons("release-timer"), new ThreadPoolExecutor.DiscardPolicy());
        timer.setRemoveOnCancelPolicy(true);
        Connections connections = new Connections(
                properties, management, destinations.map(it -> new AddressGuard(it, () -> namedRegistries(it))), timer);
        executor = new RegistryExecutor(properties.threads(), properties.threadsPerRegistry());
        ImageReader<ReleaseImage> releaseReader = new ReleaseReader(properties, locations::overridden);
        releases =
                new Lookups<>(new ImageFetcher<>(releaseReader, connections, executor, properties), timer, properties);
        labels = new Lookups<>(
                new ImageFetcher<>(new LabelReader(), connections, executor, properties), timer, properties);
    }

    public Optional<ReleaseImage> release(ImageRequest request, Runnable whenDone) {
        return releases.get(request.image(), sources(request, locations::overridden), whenDone);
    }

    /** The labels of an image. Registry overrides are not applied, since a component's image name has them already. */
    public Optional<Map<String, String>> labels(ImageRequest request, Runnable whenDone) {
        return labels.get(request.image(), sources(request, UnaryOperator.identity()), whenDone);
    }

    public SortedMap<String, String> registryOverrides() {
        return locations.overrides();
    }

    /** All the CAs that a look-up trusts, as PEM text, for programs that read the same registries. */
    public String trustedAuthorities() {
        return authorities.bundleWith(management.get().authorities());
    }

    @Override
    public void close() {
        timer.shutdownNow();
        executor.close();
    }

    /** The registries of the administrator's mirrors, overrides and allowed repositories. */
    private List<String> namedRegistries(Destinations destinations) {
        return Stream.concat(
                        locations.targets(management.get().mirrors()),
                        destinations.properties().allowedRepositories().stream())
                .filter(repository -> !repository.equalsIgnoreCase(AllowedRepositories.ANY))
                .map(repository -> repository.replaceFirst("/.*", ""))
                .toList();
    }

    private List<ImageSource> sources(ImageRequest request, UnaryOperator<String> rewrite) {
        PullSecret secret = PullSecret.parse(request.pullSecret());
        return locations.of(request.image(), request.mirrors(), management.get().mirrors()).stream()
                .map(rewrite)
                .distinct()
                .map(ImageName::parse)
                .map(name -> new ImageSource(name, secret.loginFor(name)))
                .toList();
    }
}
