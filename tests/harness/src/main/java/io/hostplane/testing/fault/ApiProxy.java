package io.hostplane.testing.fault;

import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.fabric8.kubernetes.client.Config;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Kubeconfig;
import io.hostplane.pki.Pki;
import io.hostplane.testing.ApiServer;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A {@link FaultyProxy} between one replica of a service and the management cluster, which knows watches and Leases. */
public final class ApiProxy implements AutoCloseable {
    private static final Duration QUIET = Duration.ofMillis(300);

    /** For a request to get from the client's check of its leadership to the proxy. */
    private static final Duration TRANSIT = Duration.ofMillis(500);

    private final FaultyProxy proxy;
    private final Path kubeconfig;
    private final Queue<Request> writesAndRenewals = new ConcurrentLinkedQueue<>();
    private final Queue<String> compactedWatches = new ConcurrentLinkedQueue<>();
    private volatile FaultyProxy.Rule rule = FaultyProxy.Rule.NO_FAULT;
    private volatile Predicate<Request> held = request -> false;
    private volatile long lastBusy = System.nanoTime();

    public ApiProxy(ApiServer server, String service) {
        this(server, server.kubeconfigOf(service));
    }

    /** For whoever has the token in this kubeconfig. */
    public ApiProxy(ApiServer server, Path identity) {
        Config direct = Config.fromKubeconfig(identity.toFile());
        Credential issuer = Pki.withDefaults(Clock.systemUTC()).newAuthority("proxy-ca");
        proxy = FaultyProxy.secure(
                server.client().getMasterUrl().getPort(),
                new String(Base64.getDecoder().decode(direct.getCaCertData()), UTF_8),
                issuer);
        proxy.follow(this::decide);
        kubeconfig = PrivateFiles.write(
                server.kubeconfig().resolveSibling(proxy.host().replace(':', '-') + ".kubeconfig"),
                new Kubeconfig("proxy", "https://" + proxy.host(), issuer.certificatePem())
                        .withToken("proxied", direct.getAutoOAuthToken()));
    }

    /** The service's own identity, through this proxy. */
    public Path kubeconfig() {
        return kubeconfig;
    }

    public void follow(FaultyProxy.Rule next) {
        rule = next;
    }

    /** Holds the events of the watches back in whose path and query this regular expression is found. */
    public void holdEvents(String watches) {
        Predicate<String> chosen = Pattern.compile(watches).asPredicate();
        held = request -> request.isWatch() && chosen.test(request.target());
        proxy.hold(held);
    }

    /** Delivers the events that were held back. Returns how many watches had some. */
    public long deliverEvents() {
        long behind =
                proxy.connections(held).stream().filter(Connection::keepsBack).count();
        proxy.hold(request -> false);
        return behind;
    }

    /** Loses them: their watches end, and the server answers 410 when they are resumed. Returns how many had some. */
    public long dropEvents() {
        List<Connection> watches = proxy.connections(held);
        long behind = watches.stream().filter(Connection::keepsBack).count();
        watches.forEach(watch -> watch.latest().map(ApiProxy::subjectOf).ifPresent(compactedWatches::add));
        watches.forEach(Connection::close);
        proxy.hold(request -> false);
        return behind;
    }

    /** The watches that are open deliver nothing ever again, and stay open. Returns how many they are. */
    public int silenceWatches() {
        List<Connection> watches = proxy.connections(Request::isWatch);
        watches.forEach(Connection::silence);
        return watches.size();
    }

    /** Waits until the service has asked for nothing but its Lease for a moment. It may still be about to. */
    public void awaitQuiet() {
        lastBusy = System.nanoTime();
        eventually(() -> assertTrue(System.nanoTime() - lastBusy > QUIET.toNanos(), "The service keeps asking"));
    }

    /** The writes that came longer than the deadline after the last renewal of the Lease that the server got. */
    public List<Request> writesPast(Duration renewDeadline) {
        List<Request> late = new ArrayList<>();
        Request renewal = null;
        for (Request request : writesAndRenewals) {
            if (request.isForLease()) {
                renewal = request;
            } else if (renewal == null
                    || request.arrival() - renewal.arrival()
                            > renewDeadline.plus(TRANSIT).toNanos()) {
                late.add(request);
            }
        }
        return late;
    }

    @Override
    public void close() {
        proxy.close();
    }

    private Fate decide(Request request) throws InterruptedException {
        Fate fate = rule.decide(request);
        boolean relayed = fate instanceof Fate.Relayed;
        if (request.isWrite()
                || (relayed && request.isForLease() && !request.method().equals("GET"))) {
            writesAndRenewals.add(request);
        }
        if (!request.isForLease()) {
            lastBusy = request.arrival();
        }
        if (relayed && request.isWatch() && compactedWatches.remove(subjectOf(request))) {
            // From a version that the server has long forgotten, so the 410 is its own.
            return new Fate.Relayed(
                    request.withTarget(request.target().replaceFirst("resourceVersion=\\d+", "resourceVersion=1")));
        }
        return fate;
    }

    private static String subjectOf(Request watch) {
        return watch.target().replaceAll("(resourceVersion|timeoutSeconds)=\\d+", "") + watch.header("accept");
    }
}
