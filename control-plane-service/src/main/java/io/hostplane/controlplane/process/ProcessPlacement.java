package io.hostplane.controlplane.process;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.api.value.Host;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.component.Components;
import io.hostplane.controlplane.component.EtcdServer;
import io.hostplane.controlplane.component.KubeApiServer;
import io.hostplane.controlplane.component.Placement;
import io.hostplane.controlplane.component.Port;
import io.hostplane.controlplane.configuration.SecretFile;
import io.hostplane.controlplane.datastore.EtcdLayout;
import io.hostplane.controlplane.secret.Addresses;
import io.hostplane.local.LocalException;
import io.hostplane.local.process.PortRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One replica of everything, on one loopback address.
 *
 * @param publishedHost the address as the spec gives it
 * @param apiServerBindAddress the same as the host, unless ports are forwarded to this machine
 */
record ProcessPlacement(
        GuestDirectory directory,
        String host,
        String publishedHost,
        String apiServerBindAddress,
        Map<String, Integer> ports)
        implements Placement {

    /** The API server's port is claimed first, so that no other port stays claimed if that one is refused. */
    private static final List<Port> PORTS = Stream.concat(
                    Stream.of(KubeApiServer.PORT),
                    Components.standalone().flatMap(component -> component.ports().stream()))
            .distinct()
            .toList();

    private static final String RECREATE = " spec.services is immutable: delete the cluster and create it again.";

    static ProcessPlacement reserve(
            GuestDirectory directory,
            ServicePublishing.Strategy publishing,
            Optional<Endpoint> earlier,
            PortRegistry registry,
            ProcessRuntimeProperties properties) {
        ServicePublishing.NodePort nodePort = publishing.nodePort();
        if (nodePort == null) {
            throw Problem.unsupported(
                    "Control planes run as local processes here, so APIServer must be published as a NodePort on 127.0.0.1."
                            + RECREATE);
        }
        Host published = Host.parse(nodePort.address())
                .filter(Host::isLoopback)
                .orElseThrow(() -> Problem.unsupported(
                        "Control planes run as local processes here, which serve loopback alone, and APIServer's nodePort.address is %s. Use 127.0.0.1."
                                        .formatted(nodePort.address())
                                + RECREATE));
        String host = published.family().isPresent() ? published.toString() : "127.0.0.1";

        Path owner = directory.processes().directory();
        Map<String, Integer> ports = directory
                .processes()
                .ports(
                        PORTS.stream().map(Port::key).toList(),
                        name -> name.equals(KubeApiServer.PORT.key())
                                ? claimForApiServer(
                                        requireNonNullElse(nodePort.port(), 0), earlier, owner, registry, properties)
                                : claimOutside(properties, owner, registry));
        return new ProcessPlacement(
                directory,
                host,
                published.toString(),
                requireNonNullElse(properties.apiServerBindAddress(), host),
                ports);
    }

    private static int claimForApiServer(
            int asked,
            Optional<Endpoint> earlier,
            Path owner,
            PortRegistry registry,
            ProcessRuntimeProperties properties) {
        int first = properties.firstApiServerPort();
        int last = properties.lastApiServerPort();
        if (asked == 0) {
            try {
                return earlier.map(Endpoint::port)
                        .filter(port -> port >= first && port <= last && registry.claim(port, owner))
                        .orElseGet(() -> (properties.limitsApiServerPorts() ? registry.within(first, last) : registry)
                                .claimAny(owner));
            } catch (LocalException e) {
                throw Problem.invalid(
                        e.getMessage() + " Delete a cluster, or raise hostplane.processes.last-api-server-port.");
            }
        }
        if (asked < first || asked > last) {
            throw Problem.invalid(
                    "APIServer's nodePort.port is %d. Choose one from %d to %d, or none.".formatted(asked, first, last)
                            + RECREATE);
        }
        if (!registry.claim(asked, owner)) {
            throw Problem.invalid(
                    "APIServer's nodePort.port, %d, belongs to another cluster on this machine. Delete that one, or choose another port."
                                    .formatted(asked)
                            + RECREATE);
        }
        return asked;
    }

    /** Leaves the ports that are set aside for API servers to them. */
    private static int claimOutside(ProcessRuntimeProperties properties, Path owner, PortRegistry registry) {
        int first = properties.firstApiServerPort();
        int last = properties.lastApiServerPort();
        return registry.claimAny(owner, port -> !properties.limitsApiServerPorts() || port < first || port > last);
    }

    /** Where the other components, and probes, find a port. */
    Endpoint endpoint(Port port) {
        return new Endpoint(host, requireNonNull(ports.get(port.key())));
    }

    @Override
    public Addresses addresses() {
        Endpoint internal = endpoint(KubeApiServer.PORT);
        return new Addresses(
                new Endpoint(publishedHost, internal.port()),
                internal,
                List.of("localhost", host),
                List.of(),
                Optional.empty());
    }

    @Override
    public EtcdLayout etcd() {
        return EtcdLayout.single(endpoint(EtcdServer.CLIENT_PORT), endpoint(EtcdServer.PEER_PORT));
    }

    @Override
    public Endpoint listensOn(Port port) {
        return port.equals(KubeApiServer.PORT)
                ? new Endpoint(apiServerBindAddress, endpoint(port).port())
                : endpoint(port);
    }

    @Override
    public String path(String component, SecretFile file) {
        return directory.file(component, file).toString();
    }

    @Override
    public String dataDirectory(String component) {
        return directory.dataOf(component).toString();
    }

    @Override
    public Optional<String> auditLog() {
        return Optional.of(directory.auditLog().toString());
    }

    @Override
    public int replicas(String component) {
        return 1;
    }

    @Override
    public Duration drainTime() {
        return Duration.ZERO;
    }
}
