package io.hostplane.hostedcluster.flavour.openshift.etcd;

import io.fabric8.kubernetes.api.model.HasMetadata;

/** The one change that a check makes for a replacement. */
sealed interface Step {
    record Store(Replacement replacement) implements Step {}

    /** Drops the record of a replacement that has deleted nothing. */
    record CallOff() implements Step {}

    /** Done through a member that serves. */
    record AddMember(String peerUrl, String through) implements Step {}

    record Delete(HasMetadata object) implements Step {}
}
