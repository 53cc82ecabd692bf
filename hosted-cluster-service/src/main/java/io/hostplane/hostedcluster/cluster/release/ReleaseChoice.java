package io.hostplane.hostedcluster.cluster.release;

import io.hostplane.common.status.Verdict;
import java.util.Optional;

/** What became of the release that a cluster asks for. */
public sealed interface ReleaseChoice {
    /** The registry has not answered yet. Its answer brings a pass. */
    record Pending() implements ReleaseChoice {}

    /** The condition says why. */
    record Refused(Verdict validity) implements ReleaseChoice {}

    /** The last component is empty for the Kubernetes flavour. */
    record Accepted(String image, String version, Optional<OpenShiftRelease> openShift) implements ReleaseChoice {}
}
