package io.hostplane.controlplane.operation;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.controlplane.backup.History;
import io.hostplane.controlplane.datastore.Datastore;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.OperationStateBuilder;
import io.hostplane.controlplane.runtime.EtcdStorage;
import io.hostplane.controlplane.runtime.HostedClusters;
import io.hostplane.support.spec.Specs;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** The state of a control plane that has none: because it is new, or because its state was lost. */
record InitialOperationState(HostedControlPlane controlPlane, KubernetesClient client, EtcdStorage etcd) {
    private static final int SERIES_LENGTH = 8;

    /** Requests that a cluster has from its birth, or from before its state was lost, are not carried out again. */
    OperationState make() {
        OperationStateBuilder first = new OperationStateBuilder();
        first.generation = etcd.generation();
        Optional.ofNullable(controlPlane.status().releaseImage()).ifPresent(release -> {
            first.releases = OperationState.Releases.of(release);
            first.accept(Operation.UPGRADE, release);
        });
        Optional<History> history = history();
        first.incomplete = history.map(History::incomplete).orElseGet(this::reportsIncompleteData);
        boolean hasData = !first.incomplete
                && (Datastore.of(controlPlane).isManaged()
                        ? etcd.data(first.generation) == EtcdStorage.Data.PRESENT
                        : controlPlane.hasRun());
        // A new cluster may reuse an earlier one's ID, so only a cluster with data takes its ID as its identity.
        first.identity = history.map(History::identity)
                .orElseGet(() -> hasData || controlPlane.hasRun()
                        ? Specs.clusterId(controlPlane.getSpec())
                        : UUID.randomUUID().toString());
        first.series = history.map(History::series)
                .orElseGet(() -> UUID.randomUUID().toString().substring(0, SERIES_LENGTH));
        history.ifPresent(it -> {
            first.inherit(it.requests());
            first.keys = it.keys();
            first.address = it.address();
        });
        Stream.of(Operation.values())
                .filter(operation -> hasData || (operation != Operation.RESTORE && operation != Operation.BACKUP))
                .forEach(operation ->
                        operation.requestIn(controlPlane).ifPresent(request -> first.accept(operation, request)));
        if (first.incomplete) {
            Operation.RESTORE.requestIn(controlPlane).ifPresent(request -> first.forget(Operation.RESTORE, request));
        }
        return first.build();
    }

    /** A HostedCluster's annotations are its tenant's to write, so they count only for a cluster that is known to have run. */
    private Optional<History> history() {
        return History.of(controlPlane)
                .or(() -> !controlPlane.hasRun()
                        ? Optional.empty()
                        : HostedClusters.of(controlPlane)
                                .flatMap(cluster -> HostedClusters.find(client, cluster))
                                .flatMap(History::ofCluster));
    }

    /** Reads a status that has no history. Returns whether a restore has stopped the API server, or was given up after that. */
    private boolean reportsIncompleteData() {
        Optional<String> unavailable =
                condition(ConditionTypes.AVAILABLE).filter(it -> !it.holds()).map(Condition::reason);
        boolean rebuilding = Stream.of(Operation.RESTORE, Operation.RECOVER_QUORUM)
                .flatMap(operation -> condition(operation.condition()).stream())
                .anyMatch(it -> !it.holds() && !it.reason().equals(Reasons.REFUSED));
        boolean degraded =
                condition(ConditionTypes.DEGRADED).filter(Condition::holds).isPresent();
        return unavailable.equals(Optional.of(Reasons.WAITING_FOR_AVAILABLE))
                ? rebuilding
                : unavailable.equals(Optional.of(Reasons.ETCD_DATA_LOST)) && !degraded;
    }

    private Optional<Condition> condition(String type) {
        return Condition.find(controlPlane.status().conditions(), type);
    }
}
