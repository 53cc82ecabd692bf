package io.hostplane.client.fleet;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.Reasons;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Picks the condition that lies nearest to the cause. */
final class FailingConditions {
    /** Causes come before their effects in this list. Every condition but Degraded should be true. */
    private static final List<String> OF_CLUSTERS = List.of(
            ConditionTypes.VALID_CONFIGURATION,
            ConditionTypes.SUPPORTED,
            ConditionTypes.VALID_RELEASE_IMAGE,
            ConditionTypes.RECONCILIATION_SUCCEEDED,
            ConditionTypes.PLATFORM_CREDENTIALS_FOUND,
            ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION,
            ConditionTypes.DEGRADED,
            ConditionTypes.PAYLOAD_APIS_SERVED,
            ConditionTypes.VALID_OIDC_CONFIGURATION,
            ConditionTypes.CERTIFICATES_VALID,
            "RequestServingNodesAssigned",
            "AWSEndpointServiceAvailable",
            "InfrastructureReady",
            ConditionTypes.ETCD_AVAILABLE,
            ConditionTypes.API_SERVER_AVAILABLE,
            ConditionTypes.AVAILABLE,
            "ClusterVersionSucceeding",
            ConditionTypes.GUEST_CONFIGURED,
            ConditionTypes.CERTIFICATES_RENEWED);

    /** The condition of an operation is absent until the operation is requested. */
    static final List<String> OF_OPERATIONS = Stream.concat(
                    Stream.of(Operation.values()).map(Operation::condition), Stream.of(ConditionTypes.HIBERNATED))
            .toList();

    private static final List<String> IN_ORDER =
            Stream.concat(OF_CLUSTERS.stream(), OF_OPERATIONS.stream()).toList();

    /** These conditions are not expected of a hibernated cluster, in which nothing runs or uses a certificate. */
    private static final Set<String> OF_RUNNING = Set.of(
            ConditionTypes.CERTIFICATES_VALID,
            ConditionTypes.ETCD_AVAILABLE,
            ConditionTypes.API_SERVER_AVAILABLE,
            ConditionTypes.AVAILABLE,
            ConditionTypes.GUEST_CONFIGURED);

    private static final List<String> OF_POOL_SPECS = List.of(
            ConditionTypes.VALID_RELEASE_IMAGE,
            PoolConditions.SUPPORTED_SKEW,
            PoolConditions.VALID_MACHINE_CONFIG,
            PoolConditions.VALID_TUNING_CONFIG,
            PoolConditions.UPDATE_MANAGEMENT,
            PoolConditions.VALID_ARCHITECTURE,
            PoolConditions.VALID_PLATFORM_CONFIG,
            PoolConditions.VALID_PLATFORM_IMAGE,
            PoolConditions.VALID_TEMPLATE,
            ConditionTypes.IGNITION_AVAILABLE,
            PoolConditions.VALID_PAYLOAD);

    private FailingConditions() {}

    /**
     * Returns the condition to report. A refusal or a wait is chosen only if nothing else fails. If the cluster does not answer, the wait
     * says more about why.
     */
    static Optional<Unstructured.State> ofCluster(Unstructured cluster) {
        boolean asleep = cluster.isHibernated();
        boolean answers = cluster.holds(ConditionTypes.AVAILABLE);
        Optional<Unstructured.State> wait = Optional.empty();
        Optional<Unstructured.State> refusal = Optional.empty();
        // This is a loop and no stream, because the command runs it for every cluster before the JVM has warmed up.
        for (String type : IN_ORDER) {
            Optional<Unstructured.State> fault = cluster.when(type, type.equals(ConditionTypes.DEGRADED));
            if (fault.isEmpty() || (asleep && (fault.get().isWaiting() || OF_RUNNING.contains(type)))) {
                continue;
            }
            if (type.equals(ConditionTypes.RECONCILIATION_SUCCEEDED)
                    && fault.get().isRefusal()) {
                // This condition repeats another one, which says what was refused.
                continue;
            }
            if (fault.get().isRefusal()) {
                refusal = refusal.isPresent() ? refusal : fault;
            } else if (fault.get().isWaiting()) {
                // A running operation is the reason why the other conditions wait.
                boolean cause = fault.get().reason().equals(Reasons.IN_PROGRESS) && !isBackup(type);
                wait = wait.isPresent() && !cause ? wait : fault;
            } else if (answers || wait.isEmpty() || !isBackup(type)) {
                return fault;
            }
        }
        refusal = refusal.or(() -> unknownAnnotation(cluster));
        return refusal.isPresent() && (answers || wait.isEmpty()) ? refusal : wait;
    }

    /** Reports an unknown annotation. Ignored fields are no fault, because manifests that were written for HyperShift have many. */
    private static Optional<Unstructured.State> unknownAnnotation(Unstructured resource) {
        return resource.when(ConditionTypes.ALL_FIELDS_APPLIED, false)
                .filter(state -> state.reason().equals(Reasons.UNKNOWN_ANNOTATION));
    }

    /** A backup blocks nothing, so it never explains why a cluster does not answer. */
    private static boolean isBackup(String type) {
        return type.equals(Operation.BACKUP.condition());
    }

    static Optional<Unstructured.State> ofPool(Unstructured pool) {
        Stream<Unstructured.State> ofSpec = OF_POOL_SPECS.stream()
                .flatMap(type -> pool.when(type, false).stream())
                .filter(state -> !state.isWaiting());
        Stream<Unstructured.State> ofMachines = pool.when(PoolConditions.READY, false).stream()
                .flatMap(ready -> Stream.concat(
                        Stream.of(PoolConditions.ALL_MACHINES_READY, PoolConditions.ALL_NODES_HEALTHY)
                                .flatMap(type -> pool.when(type, false).stream())
                                .filter(state -> !Set.of(Reasons.NOT_FOUND, Reasons.AS_EXPECTED)
                                        .contains(state.reason())),
                        Stream.of(ready)));
        Stream<Unstructured.State> ofNetwork = pool
                .when(PoolConditions.ALL_NODES_HEALTHY, false)
                .filter(state -> state.reason().equals(Reasons.NO_NETWORK_PLUGIN))
                .stream();
        return Stream.of(ofSpec, ofNetwork, ofMachines, unknownAnnotation(pool).stream())
                .flatMap(states -> states)
                .findFirst();
    }
}
