package io.hostplane.hostedcluster.flavour.openshift.etcd;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.value.Pause;
import io.hostplane.common.leader.NotLeadingException;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.hostplane.common.task.Task;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The background work that runs one cluster's {@link EtcdCheck}. Its result is the last condition found, or none. */
final class RepeatedCheck implements Task.Work<List<Verdict>> {
    private static final Logger LOG = LoggerFactory.getLogger(RepeatedCheck.class);

    private final Supplier<Optional<HostedCluster>> cluster;
    private final Runnable cancel;
    private final KubernetesClient client;
    private final EtcdProperties properties;
    private final Clock clock;
    private final EtcdMaintenance maintenance;
    private volatile List<Verdict> last = List.of();

    /** The supplier gives the cluster as it is now. Once it gives none, the work cancels itself. */
    RepeatedCheck(
            Supplier<Optional<HostedCluster>> cluster,
            Runnable cancel,
            KubernetesClient client,
            EtcdProperties properties,
            Clock clock) {
        this.cluster = cluster;
        this.cancel = cancel;
        this.client = client;
        this.properties = properties;
        this.clock = clock;
        this.maintenance = new EtcdMaintenance(properties.defragmentAbove());
    }

    @Override
    public List<Verdict> run(Runnable fence) {
        Optional<String> namespace = cluster.get().map(Names::controlPlaneNamespace);
        if (namespace.isEmpty()) {
            cancel.run();
            return last;
        }
        // A check may take minutes, so it asks again before each request to etcd, and before each change.
        Runnable requireMayAct = () -> {
            if (!mayAct(fence)) {
                throw new CancellationException("The check was called off.");
            }
        };
        try {
            requireMayAct.run();
            Optional<Verdict> found =
                    new EtcdCheck(client, namespace.get(), properties, maintenance, requireMayAct, clock).run();
            requireMayAct.run();
            found.ifPresent(verdict -> last = List.of(verdict));
        } catch (RuntimeException e) {
            if (mayAct(fence)) {
                LOG.warn("Cannot check etcd: {}", Problem.explain(e));
            }
        }
        return last;
    }

    private boolean mayAct(Runnable fence) {
        try {
            fence.run();
        } catch (CancellationException | NotLeadingException e) {
            return false;
        }
        return cluster.get()
                .filter(it -> !Pause.of(it.getSpec().pausedUntil()).holdsAt(clock.instant()))
                .isPresent();
    }
}
