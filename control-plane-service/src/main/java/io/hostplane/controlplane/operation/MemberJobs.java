package io.hostplane.controlplane.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hostplane.common.status.Problems;
import io.hostplane.controlplane.operation.handler.Effect;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.runtime.EtcdStorage;
import io.hostplane.support.etcd.EtcdClient;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The background jobs that probe, remove and add the members of a managed etcd. */
record MemberJobs(OperationContext context) {
    private static final Pattern REVISION =
            Pattern.compile("(?m)^etcd_debugging_mvcc_current_revision (\\d[\\d.e+]*)$");
    private static final int TIMEOUT_MILLIS = 3000;

    private static final int MAX_METRICS_BYTES = 1 << 20;
    private static final Duration PROBE_INTERVAL = Duration.ofSeconds(3);

    Optional<Effect.Quorum> probe(Effect.ProbeMembers probe) {
        EtcdAccess etcd = EtcdAccess.of(context);
        return context.jobs()
                .every(
                        PROBE_INTERVAL,
                        "assess %s %s".formatted(probe.began(), probe.serving()),
                        fence -> new Effect.Quorum(
                                new Problems().run(() -> etcd.connect(fence)),
                                probe.candidates().stream()
                                        .map(member -> new Effect.MemberRevision(member.name(), revisionOf(member)))
                                        .toList()));
    }

    boolean remove(Effect.RemoveMember removal) {
        return change(
                Step.REMOVE_MEMBER,
                removal.began(),
                etcd -> find(etcd, removal.peerUrl()).ifPresent(it -> etcd.removeMember(it.id())));
    }

    boolean add(Effect.AddMember addition) {
        return change(Step.ADD_MEMBER, addition.began(), etcd -> {
            if (find(etcd, addition.peerUrl()).isEmpty()) {
                etcd.addMember(addition.peerUrl());
            }
        });
    }

    private boolean change(Step step, Instant began, Consumer<EtcdClient> change) {
        EtcdAccess etcd = EtcdAccess.of(context);
        return context.jobs()
                .once(step + " " + began, fence -> {
                    change.accept(etcd.connect(fence));
                    return true;
                })
                .isPresent();
    }

    private static Optional<EtcdClient.Member> find(EtcdClient etcd, String peerUrl) {
        return etcd.members().stream()
                .filter(it -> it.peerUrls().contains(peerUrl))
                .findFirst();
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
