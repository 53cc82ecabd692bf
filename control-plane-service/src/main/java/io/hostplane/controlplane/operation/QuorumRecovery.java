package io.hostplane.controlplane.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hostplane.api.Operation;
import io.hostplane.common.status.Problems;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.runtime.ComponentStatus;
import io.hostplane.controlplane.runtime.EtcdStorage;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rebuilds an etcd that has lost its quorum: from the member that has come furthest, or else from the newest backup. */
record QuorumRecovery(Rebuild rebuild) implements OperationHandler {
    private static final Pattern REVISION =
            Pattern.compile("(?m)^etcd_debugging_mvcc_current_revision (\\d[\\d.e+]*)$");
    private static final int TIMEOUT_MILLIS = 3000;

    /** A member that is only restarting has more than any backup. */
    private static final Duration FOR_A_SURVIVOR = Duration.ofMinutes(2);

    private static final int MAX_METRICS_BYTES = 1 << 20;

    private record Survivor(String name, long revision) {}

    private record Sight(boolean hasQuorum, Optional<Survivor> best) {}

    @Override
    public Operation operation() {
        return Operation.RECOVER_QUORUM;
    }

    @Override
    public Step firstStep() {
        return Step.ASSESS;
    }

    @Override
    public boolean yieldsTo(Task running, String request) {
        return true;
    }

    @Override
    public StepResult advance(OperationContext turn, Task task) {
        if (task.step() != Step.ASSESS) {
            return rebuild.advance(turn, task);
        }
        if (!turn.managesEtcd()) {
            return StepResult.refuse("etcd is unmanaged, so its members are yours to recover.");
        }
        EtcdStorage etcd = turn.site().etcd();
        if (turn.ledger().incomplete && !turn.ledger().survivor.isEmpty()) {
            return new StepResult.Go(Step.STOP, turn.ledger().survivor);
        }
        if (turn.ledger().incomplete || etcd.data(turn.ledger().generation) != EtcdStorage.Data.PRESENT) {
            return fromBackup();
        }
        boolean failing = !turn.isServing(Component.ETCD)
                && turn.status(Component.ETCD).flatMap(ComponentStatus::failure).isPresent();
        Store store = Store.of(turn);
        List<EtcdStorage.Member> candidates = etcd.size() > 1 ? etcd.members() : List.of();
        return turn.jobs()
                .every(
                        Duration.ofSeconds(3),
                        "assess %s %s".formatted(task.began(), turn.isServing(Component.ETCD)),
                        fence -> look(store, candidates, fence))
                .map(sight -> {
                    if (sight.hasQuorum()) {
                        // Members that are ending may still answer.
                        return turn.isServing(Component.ETCD)
                                ? StepResult.refuse("etcd has a quorum. Nothing was changed.")
                                : StepResult.WAIT;
                    }
                    if (failing && sight.best().isPresent()) {
                        return fromSurvivor(turn, sight.best().get());
                    }
                    return failing && task.began().plus(FOR_A_SURVIVOR).isBefore(turn.now())
                            ? fromBackup()
                            : new StepResult.Wait("etcd's members may merely be starting.");
                })
                .orElse(StepResult.WAIT);
    }

    private static StepResult fromBackup() {
        return new StepResult.Go(Step.VERIFY, Map.of(Rebuild.BACKUP, Operation.LATEST));
    }

    private static StepResult fromSurvivor(OperationContext turn, Survivor best) {
        return Rebuild.stop(
                turn,
                best.revision(),
                "The data is that of the member %s, which had come furthest: to revision %d. Any later write that only the lost members had is not in it."
                        .formatted(best.name(), best.revision()),
                Map.of(Rebuild.SURVIVOR, best.name()));
    }

    private static Sight look(Store store, List<EtcdStorage.Member> members, Runnable fence) {
        return new Sight(
                new Problems().run(() -> store.connect(fence)),
                members.stream()
                        .map(member -> new Survivor(member.name(), revisionOf(member)))
                        // An empty one is at 1.
                        .filter(survivor -> survivor.revision() > 1)
                        .max(Comparator.comparingLong(Survivor::revision)));
    }

    /** A member that has started without a quorum serves no client, but does serve its metrics. */
    private static long revisionOf(EtcdStorage.Member member) {
        try {
            HttpURLConnection connection = (HttpURLConnection)
                    URI.create(member.metricsUrl() + "/metrics").toURL().openConnection(Proxy.NO_PROXY);
            connection.setInstanceFollowRedirects(false);
            connection.setConnectTimeout(TIMEOUT_MILLIS);
            connection.setReadTimeout(TIMEOUT_MILLIS);
            try (InputStream metrics = connection.getInputStream()) {
                Matcher revision = REVISION.matcher(new String(metrics.readNBytes(MAX_METRICS_BYTES), UTF_8));
                return revision.find() ? (long) Double.parseDouble(revision.group(1)) : 0;
            }
        } catch (IOException | NumberFormatException e) {
            return 0;
        }
    }
}
