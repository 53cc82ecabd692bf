package io.hostplane.common.leader;

import io.fabric8.kubernetes.client.KubernetesClientException;

/** A write was refused before it was sent, because this replica does not hold the Lease. */
public final class NotLeadingException extends KubernetesClientException {
    public NotLeadingException() {
        super("This replica does not hold the Lease, so it writes nothing");
    }
}
