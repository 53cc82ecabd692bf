package io.hostplane.hostedcluster.flavour.openshift.etcd;

import io.fabric8.kubernetes.api.model.HasMetadata;

/** The one change that a check makes for a replacement. */
sealed interface ReplacementStep {
    record Store(Replacement replacement) implements ReplacementStep {}

    /** Drops the record of a replacement that has deleted nothing. */
    record CallOff() implements ReplacementStep {}

    /** Adds the member to etcd's list, by a request to a member that serves. */
    record AddMember(String peerUrl, String through) implements ReplacementStep {}

    record Delete(HasMetadata object) implements ReplacementStep {}
}
