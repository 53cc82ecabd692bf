package io.hostplane.controlplane.pod;

import io.hostplane.api.value.Host;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.remote.Access;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.controlplane.runtime.ApiServerProber;
import io.hostplane.controlplane.runtime.GuestApi;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks that a guest with ready pods answers, and maintains the endpoints of its {@code kubernetes} Service. */
final class GuestProber extends ApiServerProber<GuestProber.Target, GuestProber.Health> {
    private static final Duration AT_REST = Duration.ofSeconds(10);

    /** A shorter silence, as when a replica stops, is not reported. */
    private static final Duration DOUBT = Duration.ofSeconds(2);

    /** Until Kubernetes notices a node's death, the Service sends a share of all connections to the replicas there. */
    private static final int RETRIES = 3;

    record Target(Access access, ServiceTarget service) implements ApiServerProber.ProbeTarget {}

    /** The result of a probe. It is settled once the API server answers and the endpoints are right. */
    record Health(boolean answers, boolean settled, Optional<Problem> failure) implements ApiServerProber.ProbeResult {}

    private final Leadership leadership;

    GuestProber(Target target, Leadership leadership, Runnable onChange) {
        super(target, AT_REST, Diagnosis.GRACE, onChange);
        this.leadership = leadership;
    }

    @Override
    protected Optional<Health> inDoubt(Health health, Duration failing) {
        return health.answers() || failing.compareTo(DOUBT) >= 0
                ? Optional.of(new Health(health.answers(), false, Optional.empty()))
                : Optional.empty();
    }

    @Override
    protected Health inspect(GuestApi guest, Target target) {
        Problems problems = new Problems();
        boolean answers = IntStream.range(0, RETRIES).anyMatch(unused -> new Problems().run(guest::requireReady))
                || problems.run(guest::requireReady);
        boolean settled = answers
                && problems.run(() -> {
                    List<String> addresses = target.service().resolve(GuestProber::lookUp);
                    guest.apply(target.service().slice(addresses), leadership::requireLeading);
                    guest.apply(target.service().endpoints(addresses), leadership::requireLeading);
                });
        return new Health(answers, settled, problems.combined());
    }

    private static List<Host> lookUp(Host name) {
        try {
            return Stream.of(InetAddress.getAllByName(name.toString()))
                    .flatMap(address -> Host.parse(address.getHostAddress()).stream())
                    .toList();
        } catch (UnknownHostException e) {
            return List.of();
        }
    }
}
