package io.hostplane.controlplane.process;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.component.Placement;
import io.hostplane.controlplane.component.Port;
import io.hostplane.controlplane.secret.Addresses;
import io.hostplane.controlplane.secret.SecretFile;
import io.hostplane.local.process.PortRegistry;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One replica of everything, on one loopback address.
 *
 * @param publishedHost the address as the spec gives it
 */
record ProcessPlacement(GuestDirectory directory, String host, String publishedHost, Map<String, Integer> ports)
        implements Placement {
    private static final int FIRST_UNPRIVILEGED_PORT = 1024;
    private static final int LAST_PORT = 65_535;
    private static final String RECREATE = " spec.services is immutable: delete the cluster and create it again.";

    static ProcessPlacement reserve(
            GuestDirectory directory, ServicePublishing.Strategy publishing, PortRegistry registry) {
        ServicePublishing.NodePort nodePort = publishing.nodePort();
        if (nodePort == null) {
            throw Problem.unsupported(
                    "Control planes run as local processes here, so APIServer must be published as a NodePort on 127.0.0.1."
                            + RECREATE);
        }
        String published = nodePort.address().strip().toLowerCase(Locale.ROOT);
        String host = loopback(published)
                .orElseThrow(() -> Problem.unsupported(
                        "Control planes run as local processes here, which serve loopback alone, and APIServer's nodePort.address is %s. Use 127.0.0.1."
                                        .formatted(nodePort.address())
                                + RECREATE));
        int asked = requireNonNullElse(nodePort.port(), 0);
        if (asked != 0 && (asked < FIRST_UNPRIVILEGED_PORT || asked > LAST_PORT)) {
            throw Problem.invalid("APIServer's nodePort.port is %d. Choose one from %d to %d, or none."
                            .formatted(asked, FIRST_UNPRIVILEGED_PORT, LAST_PORT)
                    + RECREATE);
        }

        Path owner = directory.processes().directory();
        // The API server's port is first, so that a refused one leaves no other claimed.
        List<String> names = Stream.concat(Stream.of(Port.API_SERVER), Stream.of(Port.values()))
                .map(Port::key)
                .toList();
        Map<String, Integer> ports = directory.processes().ports(names, name -> {
            if (asked == 0 || !name.equals(Port.API_SERVER.key())) {
                return registry.claimAny(owner);
            }
            if (!registry.claim(asked, owner)) {
                throw Problem.invalid(
                        "APIServer's nodePort.port, %d, belongs to another cluster on this machine. Delete that one, or choose another port."
                                        .formatted(asked)
                                + RECREATE);
            }
            return asked;
        });
        return new ProcessPlacement(directory, host, published.equals("localhost") ? published : host, ports);
    }

    /** Parses, and never resolves. */
    private static Optional<String> loopback(String address) {
        return Optional.ofNullable(
                        new IPAddressString(address.equals("localhost") ? "127.0.0.1" : address).getAddress())
                .filter(parsed -> parsed.isLoopback() && !parsed.isMultiple() && !parsed.isPrefixed())
                .map(IPAddress::toCanonicalString);
    }

    @Override
    public Addresses addresses() {
        int port = port(Port.API_SERVER);
        return new Addresses(new Endpoint(publishedHost, port), new Endpoint(host, port), List.of("localhost", host));
    }

    @Override
    public int port(Port port) {
        return requireNonNull(ports.get(port.key()));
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
    public boolean replicated() {
        return false;
    }

    @Override
    public Optional<String> advertiseAddress() {
        return Optional.empty();
    }
}
