package io.hostplane.controlplane.hardening;

import io.hostplane.common.remote.Access;
import io.hostplane.common.status.Problems;
import io.hostplane.controlplane.runtime.GuestApi;
import io.hostplane.controlplane.runtime.HealthProber;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks a guest's {@link Kubelets} repeatedly, and less often the longer they hold the verification back. */
final class KubeletSurvey extends HealthProber {
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(2);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);

    /** What keeps the API server from verifying the kubelets, in words for the status; empty if nothing does. */
    record Result(Optional<String> obstacle) {}

    private final Runnable onChange;
    private volatile Access access;
    private volatile @Nullable Result result;
    private Duration pause = FIRST_PAUSE;

    KubeletSurvey(Access access, Runnable onChange) {
        this.access = access;
        this.onChange = onChange;
    }

    /** Returns nothing before the first probe. The next probe uses the given access. */
    Optional<Result> result(Access renewed) {
        access = renewed;
        return Optional.ofNullable(result);
    }

    @Override
    protected Duration probe() {
        Access guest = access;
        Problems problems = new Problems();
        Result found = new Result(problems.attempt(() ->
                        GuestApi.inSession(guest, () -> {}, api -> new Kubelets(api, new GuestApi(guest)).holdouts()))
                .map(KubeletSurvey::advice)
                .orElseGet(
                        () -> problems.combined().map(problem -> "The nodes cannot be listed. " + problem.message())));
        boolean changed = !found.equals(result);
        pause = changed
                ? FIRST_PAUSE
                : Collections.min(List.of(pause.multipliedBy(3).dividedBy(2), LONGEST_PAUSE));
        result = found;
        if (changed) {
            onChange.run();
        }
        return pause;
    }

    private static Optional<String> advice(List<Kubelets.Holdout> holdouts) {
        return holdouts.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "These nodes hold it back: %s%s. Give each kubelet serverTLSBootstrap: true and no tlsCertFile, and see that its CertificateSigningRequest is approved. Delete the Node of a machine that is gone."
                                .formatted(
                                        holdouts.stream().map(Object::toString).collect(Collectors.joining(", ")),
                                        holdouts.size() < Kubelets.NAMED ? "" : ", and perhaps more"));
    }
}
