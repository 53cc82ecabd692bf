package io.hostplane.hostedcluster.operate;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.client.fleet.ClusterPhase;
import io.hostplane.client.fleet.ClusterSummary;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.common.access.Caller;
import io.hostplane.common.access.Guarded;
import io.hostplane.common.access.Refused;
import io.hostplane.hostedcluster.fleet.Fleet;
import io.hostplane.hostedcluster.fleet.SharedCache;
import java.security.Principal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** {@code /actuator/fleet}. The leader answers from its caches, and a standby asks the API server. */
@Component
@Endpoint(id = "fleet")
final class FleetEndpoint implements Guarded {
    private static final int USUAL_PAGE = 100;
    private static final int LARGEST_PAGE = 1000;

    /**
     * One page.
     *
     * @param total of all pages
     * @param next what to give as {@code after} for the next
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Page(int total, @Nullable String next, List<ClusterSummary> clusters) {}

    private final Fleet fleet;
    private final KubernetesClient client;

    FleetEndpoint(Fleet fleet, KubernetesClient client) {
        this.fleet = fleet;
        this.client = client;
    }

    @ReadOperation
    public Page fleet(
            @Nullable Principal principal,
            @Nullable String namespace,
            @Nullable String name,
            @Nullable String phase,
            @Nullable Boolean problems,
            @Nullable Integer limit,
            @Nullable String after) {
        Predicate<String> readable = Caller.of(principal).namespacesWith(HostedCluster.class);
        int size = requireNonNullElse(limit, USUAL_PAGE);
        if (size < 1 || size > LARGEST_PAGE) {
            throw new Refused(HttpStatus.BAD_REQUEST, "limit must be from 1 to %d.".formatted(LARGEST_PAGE));
        }
        Optional<ClusterPhase> wanted = Optional.ofNullable(phase)
                .map(text -> ClusterPhase.named(text)
                        .orElseThrow(() -> new Refused(
                                HttpStatus.BAD_REQUEST,
                                "phase must be one of " + List.of(ClusterPhase.values()) + ".")));
        Predicate<String> namespaces = namespace == null
                ? readable
                : Predicate.<String>isEqual(plain(namespace)).and(readable);

        List<ClusterSummary> all = ClusterSummary.ofAll(
                        read(fleet.clusters(), HostedCluster.class, namespaces),
                        read(fleet.pools(), NodePool.class, namespaces))
                .stream()
                .filter(row -> name == null || row.name().contains(plain(name)))
                .filter(row -> wanted.map(row.phase()::equals).orElse(true))
                .filter(row -> problems == null || problems != row.problem().isEmpty())
                .toList();
        List<ClusterSummary> rest = all.stream()
                .filter(row -> after == null || row.key().compareTo(after) > 0)
                .toList();
        return new Page(
                all.size(),
                rest.size() > size ? rest.get(size - 1).key() : null,
                rest.stream().limit(size).toList());
    }

    private <T extends CustomResource<?, ?>> List<Unstructured> read(
            SharedCache<T> cache, Class<T> kind, Predicate<String> namespaces) {
        return cache
                .all()
                .orElseGet(() -> client.resources(kind).inAnyNamespace().list().getItems())
                .stream()
                .filter(resource -> namespaces.test(resource.getMetadata().getNamespace()))
                .map(FleetView::of)
                .toList();
    }

    private static String plain(String text) {
        return text.strip().toLowerCase(Locale.ROOT);
    }
}
