package io.hostplane.hostedcluster.cluster.release;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Reasons;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;

/** Works out the condition {@code ValidReleaseImage}. */
public final class ReleaseValidity {
    private static final Verdict VALID =
            Verdict.good(ConditionTypes.VALID_RELEASE_IMAGE, true, "The release can be run.");

    private ReleaseValidity() {}

    public static Verdict of(ReleaseChoice choice) {
        if (choice instanceof ReleaseChoice.Refused refused) {
            return refused.validity();
        }
        return choice instanceof ReleaseChoice.Accepted accepted
                ? KubernetesVersion.ofImage(accepted.image())
                        .flatMap(KubernetesSupport::untested)
                        .orElse(VALID)
                : VALID;
    }

    public static ReleaseChoice refusedBy(Problems problems) {
        return new ReleaseChoice.Refused(problems.combined(Reasons.INVALID_IMAGE::equals)
                .map(problem -> Verdict.bad(ConditionTypes.VALID_RELEASE_IMAGE, false, problem))
                .orElse(VALID));
    }

    public static ReleaseChoice refused(String reason, String message) {
        return new ReleaseChoice.Refused(Verdict.neutral(ConditionTypes.VALID_RELEASE_IMAGE, false, reason, message));
    }
}
