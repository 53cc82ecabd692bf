package io.hostplane.bmac.reconciler;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import io.hostplane.api.Metadata;
import io.hostplane.bmac.BmacProperties;
import io.hostplane.bmac.plan.ObservedHost;
import io.hostplane.bmac.report.HostStatusRegistry;
import io.hostplane.bmac.resource.Agent;
import io.hostplane.bmac.resource.AgentClusterInstall;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.bmac.resource.ClusterDeployment;
import io.hostplane.bmac.resource.ExternalResource;
import io.hostplane.bmac.resource.InfraEnv;
import io.hostplane.bmac.resource.MetadataKeys;
import io.hostplane.bmac.resource.PreprovisioningImage;
import io.hostplane.common.cache.Informers;
import io.hostplane.common.client.ApiDiscovery;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.IndexerResourceCache;
import io.javaoperatorsdk.operator.processing.event.source.ResourceEventAware;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Caches the objects that relate to hosts. They are indexed, so that an event costs the same however many hosts there are. */
final class Caches extends AbstractEventSource<ObservedHost, BareMetalHost>
        implements ResourceEventAware<BareMetalHost> {

    private static final String BY_MAC = "mac";
    private static final String BY_INFRA_ENV = "infra-env";
    private static final String BY_CLUSTER = "cluster";
    private static final String BY_INSTALL = "install";

    private static final Comparator<Agent> BY_AGE = Comparator.<Agent, String>comparing(
                    agent -> agent.getMetadata().getCreationTimestamp())
            .thenComparing(Agent::name);

    private final EventSourceContext<BareMetalHost> context;
    private final IndexerResourceCache<BareMetalHost> hosts;
    private final OriginalController original;
    private final HostStatusRegistry statuses;
    private final BmacProperties properties;
    private final InformerEventSource<Agent, BareMetalHost> agents;
    private final InformerEventSource<InfraEnv, BareMetalHost> infraEnvs;
    private final Optional<InformerEventSource<ClusterDeployment, BareMetalHost>> clusters;
    private final Optional<InformerEventSource<AgentClusterInstall, BareMetalHost>> installs;
    private final Optional<InformerEventSource<PreprovisioningImage, BareMetalHost>> bootImages;

    Caches(
            EventSourceContext<BareMetalHost> context,
            ApiDiscovery discovery,
            OriginalController original,
            HostStatusRegistry statuses,
            BmacProperties properties) {
        super(ObservedHost.class, "caches");
        this.context = context;
        this.hosts = context.getPrimaryCache();
        this.original = original;
        this.statuses = statuses;
        this.properties = properties;
        hosts.addIndexer(BY_MAC, host -> keys(host, host.bootMac().stream()));
        hosts.addIndexer(BY_INFRA_ENV, host -> keys(host, host.infraEnvName().stream()));

        agents = informer(Agent.class, this::hostsOf);
        agents.addIndexer(BY_MAC, agent -> keys(agent, agent.inventory().macs().stream()));
        agents.addIndexer(
                BY_CLUSTER,
                agent ->
                        agent
                                .cluster()
                                .map(cluster -> cluster.getNamespace().orElseThrow() + "/" + cluster.getName())
                                .stream()
                                .toList());
        infraEnvs = informer(InfraEnv.class, infraEnv -> hosts.byIndex(BY_INFRA_ENV, Metadata.key(infraEnv)).stream());

        clusters = discovery.serves(ClusterDeployment.class)
                ? Optional.of(informer(ClusterDeployment.class, this::hostsIn))
                : Optional.empty();
        clusters.ifPresent(
                cache -> cache.addIndexer(BY_INSTALL, cluster -> keys(cluster, cluster.installName().stream())));
        installs = discovery.serves(AgentClusterInstall.class)
                ? Optional.of(informer(AgentClusterInstall.class, this::hostsInstalledBy))
                : Optional.empty();
        bootImages = properties.convergedFlow() && discovery.serves(PreprovisioningImage.class)
                ? Optional.of(informer(
                        PreprovisioningImage.class, image -> hosts.get(ResourceID.fromResource(image)).stream()))
                : Optional.empty();
    }

    static Caches of(Context<BareMetalHost> context) {
        return (Caches) context.eventSourceRetriever().getEventSourceFor(ObservedHost.class);
    }

    List<EventSource<?, BareMetalHost>> eventSources() {
        List<EventSource<?, BareMetalHost>> sources = new ArrayList<>(List.of(this, agents, infraEnvs));
        clusters.ifPresent(sources::add);
        installs.ifPresent(sources::add);
        bootImages.ifPresent(sources::add);
        return sources;
    }

    ObservedHost observe(BareMetalHost host, Instant now) {
        Optional<Agent> match =
                agentsOf(host).filter(agent -> !agent.isMarkedForDeletion()).max(BY_AGE);
        Optional<ClusterDeployment> cluster = match.flatMap(Agent::cluster).flatMap(this::cluster);
        return new ObservedHost(
                host,
                host.infraEnvName().flatMap(name -> infraEnvs.get(new ResourceID(name, host.namespace()))),
                match,
                rivals(host, match.stream())
                        .sorted(comparing(BareMetalHost::name))
                        .toList(),
                cluster,
                cluster.flatMap(found -> found.installName()
                        .flatMap(
                                name -> installs.flatMap(cache -> cache.get(new ResourceID(name, found.namespace()))))),
                bootImages
                        .filter(cache -> cache.get(ResourceID.fromResource(host))
                                .filter(PreprovisioningImage::fromInfraEnv)
                                .isEmpty())
                        .isPresent(),
                properties,
                now);
    }

    Optional<ClusterDeployment> cluster(ResourceID name) {
        return clusters.flatMap(cache -> cache.get(name));
    }

    /** Puts our write into the cache, so that the next reconciliation sees it even before the watch reports it. */
    void wrote(Agent before, Agent after) {
        agents.handleRecentResourceUpdate(ResourceID.fromResource(after), after, before);
    }

    @Override
    public void onResourceCreated(BareMetalHost host) {
        original.observe(host);
        alertRivals(host);
    }

    @Override
    public void onResourceUpdated(BareMetalHost after, BareMetalHost before) {
        original.observe(after);
        if (!after.bootMac().equals(before.bootMac())) {
            alertRivals(before);
            alertRivals(after);
        }
    }

    @Override
    public void onResourceDeleted(BareMetalHost host) {

        alertRivals(host);
    }

    @Override
    public void stop() {
        super.stop();
        statuses.clear();
    }

    @Override
    public Set<ObservedHost> getSecondaryResources(BareMetalHost host) {
        return Set.of();
    }

    private void alertRivals(BareMetalHost host) {
        if (isRunning()) {
            rivals(host, agentsOf(host))
                    .forEach(rival -> getEventHandler().handleEvent(new Event(ResourceID.fromResource(rival))));
        }
    }

    private Stream<BareMetalHost> rivals(BareMetalHost host, Stream<Agent> itsAgents) {
        Stream<String> macs =
                Stream.concat(host.bootMac().stream(), itsAgents.flatMap(agent -> agent.inventory().macs().stream()));
        return find(hosts, BY_MAC, keys(host, macs.distinct()))
                .filter(other -> !other.name().equals(host.name()));
    }

    private Stream<Agent> agentsOf(BareMetalHost host) {
        return started(agents).flatMap(cache -> find(cache, BY_MAC, keys(host, host.bootMac().stream())));
    }

    /** The hosts of an Agent. Its label also finds a host that a changed inventory no longer matches. */
    private Stream<BareMetalHost> hostsOf(Agent agent) {
        return Stream.concat(
                find(hosts, BY_MAC, keys(agent, agent.inventory().macs().stream())),
                Metadata.label(agent, MetadataKeys.HOST)
                        .flatMap(name -> hosts.get(new ResourceID(name, agent.namespace())))
                        .stream());
    }

    private Stream<BareMetalHost> hostsIn(ClusterDeployment cluster) {
        return started(agents)
                .flatMap(cache -> cache.byIndex(BY_CLUSTER, Metadata.key(cluster)).stream())
                .flatMap(this::hostsOf);
    }

    private Stream<BareMetalHost> hostsInstalledBy(AgentClusterInstall install) {
        return clusters.stream()
                .flatMap(Caches::started)
                .flatMap(cache -> cache.byIndex(BY_INSTALL, Metadata.key(install)).stream())
                .flatMap(this::hostsIn);
    }

    private <T extends ExternalResource> InformerEventSource<T, BareMetalHost> informer(
            Class<T> kind, Function<T, Stream<BareMetalHost>> concerned) {
        var configuration = InformerEventSourceConfiguration.from(kind, BareMetalHost.class)
                .withInformerListLimit(Informers.PAGE)
                .withOnUpdateFilter((after, before) -> !after.readsLike(before))
                .withPrimaryToSecondaryMapper(host -> Set.of())
                .withSecondaryToPrimaryMapper(object ->
                        concerned.apply(object).map(ResourceID::fromResource).collect(toSet()))
                .build();
        return new InformerEventSource<>(configuration, context) {
            @Override
            public void onUpdate(T before, T after) {
                if (before instanceof Agent was && after instanceof Agent is) {
                    original.observe(was, is);
                }
                super.onUpdate(before, after);
            }
        };
    }

    /**
     * The caches start concurrently, so one may find another not yet running. Every host's first reconciliation makes
     * up for that.
     */
    private static <S extends AbstractEventSource<?, ?>> Stream<S> started(S cache) {
        return Stream.of(cache).filter(AbstractEventSource::isRunning);
    }

    private static <T extends ExternalResource> Stream<T> find(
            IndexerResourceCache<T> cache, String index, List<String> keys) {
        return keys.stream().flatMap(key -> cache.byIndex(index, key).stream());
    }

    private static List<String> keys(ExternalResource resource, Stream<String> names) {
        return names.map(name -> resource.namespace() + "/" + name).toList();
    }
}
