package io.hostplane.hostedcluster.cluster;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.v1beta1.ControlPlaneVersion;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.VersionStatus;
import io.hostplane.api.v1beta1.VersionStatus.State;
import io.hostplane.api.v1beta1.VersionStatus.Update;
import io.hostplane.api.value.KubernetesVersion;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Keeps the record of a cluster's rollouts. */
final class VersionHistory {
    static final int MAX_LENGTH = 50;

    private VersionHistory() {}

    /**
     * A new target is recorded at once, as Partial, and the one that it supersedes stays as it was.
     *
     * @param rolledOut the image that every component last ran
     */
    static Optional<VersionStatus> next(HostedCluster cluster, Optional<String> rolledOut, Instant time) {
        Optional<VersionStatus> before = Optional.ofNullable(cluster.status().version());
        String image = cluster.getSpec().release().image();
        Optional<String> version = KubernetesVersion.ofImage(image).map(KubernetesVersion::number);
        if (version.isEmpty()) {
            return before;
        }
        Instant now = time.truncatedTo(ChronoUnit.SECONDS);
        List<Update> history =
                new ArrayList<>(before.map(VersionStatus::history).orElse(List.of()));
        if (history.isEmpty() || !history.get(0).image().equals(image)) {
            history.replaceAll(update -> ended(update, update.state(), now));
            history.add(0, new Update(State.PARTIAL, image, version.get(), now, null, false));
        }
        if (rolledOut.equals(Optional.of(image))) {
            history.set(0, ended(history.get(0), State.COMPLETED, now));
        }
        return Optional.of(new VersionStatus(
                new VersionStatus.Target(image, version.get()),
                history.stream().limit(MAX_LENGTH).toList(),
                cluster.getMetadata().getGeneration(),
                List.of()));
    }

    static ControlPlaneVersion ofControlPlane(VersionStatus version) {
        List<ControlPlaneVersion.Update> history = requireNonNullElse(version.history(), List.<Update>of()).stream()
                .map(update -> new ControlPlaneVersion.Update(
                        update.state(),
                        update.image(),
                        requireNonNullElse(update.version(), "unknown"),
                        update.startedTime(),
                        update.completionTime()))
                .toList();
        return new ControlPlaneVersion(version.desired(), history, version.observedGeneration());
    }

    private static Update ended(Update update, State state, Instant now) {
        return new Update(
                state,
                update.image(),
                update.version(),
                update.startedTime(),
                requireNonNullElse(update.completionTime(), now),
                update.verified());
    }
}
