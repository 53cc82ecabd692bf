package io.hostplane.support.network;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.EndpointAddress;
import io.fabric8.kubernetes.api.model.Endpoints;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeAddress;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.networking.v1.ServiceCIDR;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Informable;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.ReducedStateItemStore;
import io.hostplane.api.Reasons;
import io.hostplane.api.value.Cidr;
import io.hostplane.common.cache.Changes;
import io.hostplane.common.cache.Informers;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** Watches the {@link ManagementNetwork}. It makes no request before its first use. */
public final class ManagementNetworkCache implements Supplier<ManagementNetwork>, AutoCloseable {
    private static final Duration FIRST_LIST = Duration.ofSeconds(20);

    /** Changes are batched, since nodes come and go in groups and each change reconciles every cluster. */
    private static final Executor AFTER_A_PAUSE = CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS);

    private final ApiDiscovery discovery;
    private final Informers informers = new Informers();
    private final Changes<Change> changes = new Changes<>();
    private final AtomicBoolean refreshDue = new AtomicBoolean();
    private final Source<Endpoints> apiServers;
    private final Source<Endpoints> systemPods;
    private final List<EndpointAddress> ownPod;
    private final Source<Service> apiService;
    private final Source<Node> nodes;
    private final Source<ServiceCIDR> serviceRanges;
    private final Source<OpenShiftNetwork> openShift;
    private volatile @Nullable ManagementNetwork last;

    /** The last argument has the addresses and the node of this service's pod, and is empty if it runs in none. */
    public ManagementNetworkCache(KubernetesClient client, ApiDiscovery discovery, List<EndpointAddress> ownPod) {
        this.discovery = discovery;
        this.ownPod = ownPod;
        apiServers = new Source<>(
                "Endpoints", client.endpoints().inNamespace("default").withName("kubernetes"));
        systemPods = new Source<>("Endpoints", client.endpoints().inNamespace("kube-system"));
        apiService = new Source<>(
                "Services", client.services().inNamespace("default").withName("kubernetes"));
        serviceRanges = new Source<>("ServiceCIDRs", client.resources(ServiceCIDR.class));
        openShift =
                new Source<>("Network", client.resources(OpenShiftNetwork.class).withName(OpenShiftNetwork.NAME));
        nodes = new Source<>("Nodes", client.nodes());
        nodes.informer.itemStore(new ReducedStateItemStore<>(
                ReducedStateItemStore.NAME_KEY_STATE,
                Node.class,
                client.getKubernetesSerialization(),
                "spec.podCIDRs",
                "status.addresses"));
    }

    /** Throws a {@link Problem} until all of it is known, so that nobody acts on a part. */
    @Override
    public ManagementNetwork get() {
        ManagementNetwork known = last;
        return known != null && known.openShift() == discovery.serves(OpenShiftNetwork.class) ? known : refresh();
    }

    /** Reconciles every resource when the part of the network that the function reads has changed. */
    public <P extends HasMetadata> EventSource<?, P> eventSource(
            EventSourceContext<P> context, Function<ManagementNetwork, ?> read) {
        return changes.asEventSource(
                context, change -> !read.apply(change.before()).equals(read.apply(change.after())));
    }

    @Override
    public void close() {
        informers.stop();
    }

    private synchronized ManagementNetwork refresh() {
        ManagementNetwork before = last;
        ManagementNetwork after = read();
        last = after;
        if (before != null && !before.equals(after)) {
            changes.announce(new Change(before, after));
        }
        return after;
    }

    private void refreshSoon() {
        if (!refreshDue.getAndSet(true)) {
            AFTER_A_PAUSE.execute(() -> {
                refreshDue.set(false);
                try {
                    refresh();
                } catch (Problem incomplete) {
                    // Readers report it, and the list that is missing triggers another refresh.
                }
            });
        }
    }

    private ManagementNetwork read() {
        boolean isOpenShift = discovery.serves(OpenShiftNetwork.class);
        List<Node> allNodes = nodes.objects().toList();
        List<JsonNode> published = isOpenShift
                ? openShift
                        .objects()
                        .map(OpenShiftNetwork::getSpec)
                        .filter(Objects::nonNull)
                        .toList()
                : List.of();
        Stream<String> nodeAddresses = allNodes.stream().flatMap(ManagementNetworkCache::ownAddresses);
        Stream<String> ofPods = Stream.concat(
                allNodes.stream().flatMap(ManagementNetworkCache::podRanges),
                published.stream().flatMap(spec -> spec.path("clusterNetwork").findValuesAsText("cidr").stream()));
        Stream<String> ofServices = Stream.concat(
                discovery.serves(ServiceCIDR.class)
                        ? serviceRanges.objects().flatMap(range -> range.getSpec().getCidrs().stream())
                        : Stream.empty(),
                published.stream()
                        .flatMap(spec -> spec.path("serviceNetwork").valueStream())
                        .map(JsonNode::asText));
        return new ManagementNetwork(
                        ranges(addresses(apiServers).map(EndpointAddress::getIp)),
                        ranges(nodeAddresses),
                        ranges(ofPods),
                        ranges(ofServices),
                        List.of(),
                        List.of(),
                        isOpenShift)
                .presuming(
                        ranges(Stream.concat(ownPod.stream(), addresses(systemPods))
                                .filter(pod -> !isOpenShift && isStray(pod, allNodes))
                                .map(EndpointAddress::getIp)),
                        ranges(apiService.objects().flatMap(service -> service.getSpec().getClusterIPs().stream())));
    }

    /** Whether a pod's address is neither in its node's pod ranges nor one of the node's own. */
    private static boolean isStray(EndpointAddress pod, List<Node> allNodes) {
        List<Cidr> address = ranges(Stream.of(pod.getIp()));
        return allNodes.stream()
                .filter(node -> node.getMetadata().getName().equals(pod.getNodeName()))
                .anyMatch(node -> ranges(Stream.concat(podRanges(node), ownAddresses(node))).stream()
                        .noneMatch(range -> address.stream().allMatch(range::contains)));
    }

    private static Stream<String> podRanges(Node node) {
        return Stream.ofNullable(node.getSpec()).flatMap(spec -> spec.getPodCIDRs().stream());
    }

    private static Stream<String> ownAddresses(Node node) {
        return Stream.ofNullable(node.getStatus())
                .flatMap(status -> status.getAddresses().stream())
                .map(NodeAddress::getAddress);
    }

    private static Stream<EndpointAddress> addresses(Source<Endpoints> source) {
        return source.objects()
                .flatMap(endpoints -> endpoints.getSubsets().stream())
                .flatMap(subset ->
                        Stream.concat(subset.getAddresses().stream(), subset.getNotReadyAddresses().stream()));
    }

    /** Leaves out a node's DNS names. */
    private static List<Cidr> ranges(Stream<String> texts) {
        return texts.flatMap(text -> Cidr.ofRangeOrAddress(text).stream()).toList();
    }

    private record Change(ManagementNetwork before, ManagementNetwork after) {}

    /** Objects that are watched from their first use on. */
    private final class Source<T extends HasMetadata> {
        private final String kind;
        private final SharedIndexInformer<T> informer;
        private final Supplier<CompletableFuture<?>> firstList;

        Source(String kind, Informable<T> objects) {
            this.kind = kind;
            this.informer = informers.add(objects, changed -> refreshSoon());
            this.firstList = SingletonSupplier.of(() -> informer.start()
                    .thenApply(started -> true)
                    .exceptionally(stopped -> false)
                    .toCompletableFuture()
                    .completeOnTimeout(false, FIRST_LIST.toSeconds(), TimeUnit.SECONDS));
        }

        Stream<T> objects() {
            firstList.get().join();
            if (!informer.hasSynced()) {
                throw new Problem(
                        Reasons.BLOCKED,
                        "Cannot list the management cluster's %s, whose addresses are closed to tenants. Check that the service has the chart's permissions."
                                .formatted(kind));
            }
            return informer.getStore().list().stream();
        }
    }
}
