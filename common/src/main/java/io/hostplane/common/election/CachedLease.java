package io.hostplane.common.election;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.LeaderElectionRecord;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.LeaseLock;
import org.jspecify.annotations.Nullable;

/**
 * A Lease that its holder does not read between renewals, which halves the requests of a service at rest. Each write names
 * the version that it follows, so the API server refuses it if the Lease has changed since.
 */
final class CachedLease extends LeaseLock {
    private final ObjectMeta metadata;
    private @Nullable Lease last;
    private boolean justRenewed;

    CachedLease(ObjectMeta metadata, String identity) {
        super(metadata, identity);
        this.metadata = metadata;
    }

    @Override
    public synchronized @Nullable LeaderElectionRecord get(KubernetesClient client) {
        if (!justRenewed) {
            last = client.leases()
                    .inNamespace(metadata.getNamespace())
                    .withName(metadata.getName())
                    .get();
        }
        justRenewed = false;
        return last == null ? null : toRecord(last);
    }

    @Override
    public synchronized void create(KubernetesClient client, LeaderElectionRecord record) {
        remember(client.resource(toResource(record, getObjectMeta(null))).create());
    }

    @Override
    public synchronized void update(KubernetesClient client, LeaderElectionRecord record) {
        String version = requireNonNull(last).getMetadata().getResourceVersion();
        remember(client.resource(toResource(record, getObjectMeta(version)))
                .patch(PatchContext.of(PatchType.JSON_MERGE)));
    }

    private void remember(Lease written) {
        last = written;
        justRenewed = identity().equals(written.getSpec().getHolderIdentity());
    }
}
