package io.hostplane.controlplane.pod;

import static java.util.stream.Collectors.toMap;

import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.EtcdServer;
import io.hostplane.controlplane.component.KubeApiServer;
import io.hostplane.controlplane.component.Placement;
import io.hostplane.controlplane.component.Port;
import io.hostplane.controlplane.configuration.SecretFile;
import io.hostplane.controlplane.datastore.EtcdLayout;
import io.hostplane.controlplane.secret.Addresses;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Places every replica in a pod of its own, on the usual ports, behind Services. */
record PodPlacement(PodSettings settings, Endpoint published, Optional<Endpoint> tunnel) implements Placement {
    static final String FILES = "/etc/kubernetes/secrets";
    static final String DATA = "/var/lib/hostplane";

    /** The variable that holds a pod's name. */
    static final String POD_NAME = "POD_NAME";

    private static final List<String> LOCAL_HOSTS = List.of("localhost", "127.0.0.1", "::1");

    /** A Go program that binds to this listens on every IPv4 and IPv6 address. */
    private static final String EVERY_ADDRESS = "0.0.0.0";

    private static final Duration ENDPOINT_REMOVAL = Duration.ofSeconds(3);

    static String path(SecretFile file) {
        return file.secret() + "/" + file.entry();
    }

    @Override
    public Addresses addresses() {
        return new Addresses(
                published,
                inNamespace(Component.API_SERVER, KubeApiServer.PORT),
                LOCAL_HOSTS,
                etcd().servers().stream().map(Endpoint::host).toList(),
                tunnel);
    }

    @Override
    public EtcdLayout etcd() {
        if (replicas(Component.ETCD) == 1) {
            // A cluster IP outlives the pod, so nothing waits for DNS to catch up after a restart.
            return EtcdLayout.single(
                    inNamespace(EtcdObjects.SERVICE, EtcdServer.CLIENT_PORT),
                    new Endpoint("localhost", EtcdServer.PEER_PORT.inPod()));
        }
        List<String> members = IntStream.range(0, replicas(Component.ETCD))
                .mapToObj(i -> Component.ETCD + "-" + i)
                .toList();
        String self = "$(" + POD_NAME + ")";
        return new EtcdLayout(
                self,
                member(self, EtcdServer.CLIENT_PORT),
                member(self, EtcdServer.PEER_PORT),
                new TreeMap<>(members.stream()
                        .collect(toMap(name -> name, name -> member(name, EtcdServer.PEER_PORT)))),
                members.stream()
                        .map(name -> member(name, EtcdServer.CLIENT_PORT))
                        .toList());
    }

    @Override
    public Endpoint listensOn(Port port) {
        return new Endpoint(EVERY_ADDRESS, port.inPod());
    }

    @Override
    public String path(String component, SecretFile file) {
        return FILES + "/" + path(file);
    }

    @Override
    public String dataDirectory(String component) {
        // This is a subdirectory, because the mount's root belongs to root and may hold lost+found.
        return DATA + "/" + component;
    }

    @Override
    public Optional<String> auditLog() {
        // The log goes to standard output, because the image has no shell with which to read a file.
        return Optional.empty();
    }

    @Override
    public int replicas(String component) {
        return settings.replicas(component);
    }

    @Override
    public Duration drainTime() {
        return ENDPOINT_REMOVAL;
    }

    static Endpoint member(String namespace, String pod, Port port) {
        return new Endpoint(pod + "." + EtcdObjects.SERVICE + "." + namespace + ".svc", port.inPod());
    }

    private Endpoint member(String pod, Port port) {
        return member(settings.namespace(), pod, port);
    }

    private Endpoint inNamespace(String service, Port port) {
        return new Endpoint(service + "." + settings.namespace() + ".svc", port.inPod());
    }
}
