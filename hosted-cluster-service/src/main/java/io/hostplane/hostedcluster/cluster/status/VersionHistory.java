package io.hostplane.hostedcluster.cluster.status;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.v1beta1.ControlPlaneVersion;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.VersionStatus;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the record of a cluster's rollouts. */
public final class VersionHistory {
    static final int MAX_LENGTH = 50;

    private VersionHistory() {}

    /**
     * A new target is recorded at once, as Partial, and the one that it supersedes stays as it was.
     *
     * @param rolledOut the image that every component last ran
     */
    static VersionStatus next(
            HostedCluster cluster, VersionStatus.Target target, Optional<String> rolledOut, Instant time) {
        Instant now = time.truncatedTo(ChronoUnit.SECONDS);
        List<VersionStatus.Update> history =
                new ArrayList<>(historyOf(cluster.status().version()));
        if (history.isEmpty() || !history.get(0).image().equals(target.image())) {
            history.replaceAll(update -> ended(update, update.state(), now));
            history.add(
                    0,
                    new VersionStatus.Update(
                            VersionStatus.State.PARTIAL, target.image(), target.version(), now, null, false));
        }
        if (rolledOut.equals(Optional.of(target.image()))) {
            history.set(0, ended(history.get(0), VersionStatus.State.COMPLETED, now));
        }
        return new VersionStatus(
                target,
                history.stream().limit(MAX_LENGTH).toList(),
                cluster.getMetadata().getGeneration(),
                List.of());
    }

    static boolean hasCompleted(@Nullable VersionStatus version) {
        return historyOf(version).stream().anyMatch(update -> update.state() == VersionStatus.State.COMPLETED);
    }

    static boolean isUnderWay(VersionStatus version) {
        return historyOf(version).stream().limit(1).anyMatch(update -> update.state() == VersionStatus.State.PARTIAL);
    }

    /** OpenShift's operator may name the image by its digest, so the version tells whether it has taken the target up. */
    public static boolean hasTakenUp(VersionStatus reported, VersionStatus.Target target) {
        return reported.desired().image().equals(target.image())
                || target.version().equals(reported.desired().version());
    }

    static ControlPlaneVersion ofControlPlane(VersionStatus version) {
        List<ControlPlaneVersion.Update> history = historyOf(version).stream()
                .map(update -> new ControlPlaneVersion.Update(
                        update.state(),
                        update.image(),
                        requireNonNullElse(update.version(), "unknown"),
                        update.startedTime(),
                        update.completionTime()))
                .toList();
        return new ControlPlaneVersion(version.desired(), history, version.observedGeneration());
    }

    private static List<VersionStatus.Update> historyOf(@Nullable VersionStatus version) {
        return Optional.ofNullable(version).map(VersionStatus::history).orElse(List.of());
    }

    private static VersionStatus.Update ended(VersionStatus.Update update, VersionStatus.State state, Instant now) {
        return new VersionStatus.Update(
                state,
                update.image(),
                update.version(),
                update.startedTime(),
                requireNonNullElse(update.completionTime(), now),
                update.verified());
    }
}
