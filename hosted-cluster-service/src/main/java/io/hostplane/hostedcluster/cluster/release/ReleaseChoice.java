package io.hostplane.hostedcluster.cluster.release;

import io.hostplane.common.status.Verdict;
import java.util.Optional;

/** The outcome of looking up the release that a cluster asks for. */
public sealed interface ReleaseChoice {
    /** The registry has not answered yet. Its answer triggers a reconciliation. */
    record Pending() implements ReleaseChoice {}

    /** The release cannot be run, and the condition says why. */
    record Refused(Verdict validity) implements ReleaseChoice {}

    /** The release can be run. {@code openShift} is empty for the Kubernetes flavour. */
    record Accepted(String image, String version, Optional<OpenShiftRelease> openShift) implements ReleaseChoice {}
}
