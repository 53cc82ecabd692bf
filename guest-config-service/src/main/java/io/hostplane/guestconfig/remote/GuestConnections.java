package io.hostplane.guestconfig.remote;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.reference.KeyReference;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.controller.Wakeups;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.remote.Access;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.common.remote.Transport;
import io.hostplane.common.shard.LetsGo;
import io.hostplane.common.status.Problem;
import io.hostplane.guestconfig.GuestProperties;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import java.net.http.HttpClient;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The connections to all guests. They are closed when the controller stops. Return an instance from {@code
 * prepareEventSources}.
 */
public final class GuestConnections extends AbstractEventSource<Session, HostedControlPlane> implements LetsGo {
    private final GuestProperties properties;
    private final String userAgent;
    private final Leadership leadership;

    /** The connections by control plane, and then by role: the guest itself, or the cluster that runs its machines. */
    private final Map<ResourceID, Map<String, GuestConnection>> connections = new ConcurrentHashMap<>();

    public GuestConnections(GuestProperties properties, ServiceIdentity identity, Leadership leadership) {
        super(Session.class, "links");
        this.properties = properties;
        this.userAgent = identity.name() + "/" + identity.version();
        this.leadership = leadership;
    }

    /** Prefers the kubeconfig for the service network, since the published address may be closed to the management cluster. */
    public static Access access(HostedControlPlane controlPlane, Function<String, Optional<Secret>> secrets) {
        KeyReference published = requireNonNullElse(
                controlPlane.status().kubeConfig(), new KeyReference(Names.ADMIN_KUBECONFIG, Names.KUBECONFIG_KEY));
        return secrets.apply(Names.SERVICE_NETWORK_KUBECONFIG)
                .map(secret -> Access.of(secret, Names.KUBECONFIG_KEY))
                .or(() -> secrets.apply(published.name()).map(secret -> Access.of(secret, published.key())))
                .orElseThrow(() -> new Problem(
                        Reasons.NOT_FOUND,
                        "Secret %s/%s does not exist yet."
                                .formatted(controlPlane.getMetadata().getNamespace(), published.name())));
    }

    public static GuestConnections of(Context<HostedControlPlane> context) {
        return (GuestConnections) context.eventSourceRetriever().getEventSourceFor(Session.class);
    }

    /**
     * Connects, or reconnects if the kubeconfig has changed. A change in the connection's state triggers a
     * reconciliation.
     *
     * @return empty while the first attempt is under way
     * @throws Unreachable while the cluster does not answer
     */
    public Optional<Session> session(Context<HostedControlPlane> context, String role, Access access) {
        Runnable wakeup = Wakeups.of(context);
        Map<String, GuestConnection> own = connections.computeIfAbsent(
                ResourceID.fromResource(context.getPrimaryResource()), unused -> new ConcurrentHashMap<>());
        GuestConnection connection = own.get(role);
        if (connection == null || !connection.isFor(access, wakeup)) {
            GuestConnection outdated = own.remove(role);
            if (outdated != null) {
                outdated.close();
            }
            connection = new GuestConnection(access, () -> transport(access), properties.probeInterval(), wakeup);
            own.put(role, connection);
            connection.open();
            if (!isRunning()) {
                release(context.getPrimaryResource());
            }
        }
        return connection.session();
    }

    /** Runs the work on a connection of its own, which is closed afterwards and triggers no reconciliation. */
    public void withTemporarySession(Access access, Consumer<Session> work) {
        try (Transport transport = transport(access)) {
            work.accept(new Session(new RemoteApi(transport, silence -> {}), () -> {}));
        }
    }

    public void release(HostedControlPlane controlPlane) {
        release(ResourceID.fromResource(controlPlane));
    }

    @Override
    public boolean letGo(Context<?> context) {
        release(ResourceID.fromResource(context.getPrimaryResource()));
        return true;
    }

    @Override
    public void stop() {
        super.stop();
        List.copyOf(connections.keySet()).forEach(this::release);
    }

    @Override
    public Set<Session> getSecondaryResources(HostedControlPlane controlPlane) {
        return Set.of();
    }

    private void release(ResourceID controlPlane) {
        Map<String, GuestConnection> own = connections.remove(controlPlane);
        if (own != null) {
            own.values().forEach(GuestConnection::close);
        }
    }

    private Transport transport(Access access) {
        return new Transport(
                access, HttpClient.Version.HTTP_2, userAgent, properties.requestTimeout(), leadership::requireLeading);
    }
}
