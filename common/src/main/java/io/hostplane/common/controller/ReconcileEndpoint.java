package io.hostplane.common.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.Shard;
import io.hostplane.common.access.Caller;
import io.hostplane.common.access.Guarded;
import io.hostplane.common.access.Refused;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.sdk.ControllerInternals;
import java.security.Principal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.http.HttpStatus;

/** {@code /actuator/reconcile/NAMESPACE/NAME}. */
@Endpoint(id = "reconcile")
final class ReconcileEndpoint implements Guarded {
    /** Each entry names a controller and the resource that it will reconcile. */
    record Queued(List<String> queued) {}

    private final Controllers controllers;
    private final Leadership leadership;
    private final Shard shard;

    ReconcileEndpoint(Controllers controllers, Leadership leadership, Shard shard) {
        this.shard = shard;
        this.controllers = controllers;
        this.leadership = leadership;
    }

    @WriteOperation
    public Queued reconcile(@Nullable Principal principal, @Selector String namespace, @Selector String name) {
        Caller.of(principal).require("patch", HostedCluster.class, namespace, name);
        if (!leadership.isLeading()) {
            throw new Refused(HttpStatus.SERVICE_UNAVAILABLE, "This replica stands by. Ask the leader.");
        }
        List<String> queued = new ArrayList<>();
        controllers
                .all()
                .forEach(managed -> managed.running()
                        .ifPresent(controller -> ControllerInternals.resources(controller)
                                .list()
                                .filter(resource -> belongsTo(resource, namespace + "/" + name))
                                .filter(resource -> shard.holds(resource, managed.name()))
                                .forEach(resource -> {
                                    ControllerInternals.enqueue(controller, resource);
                                    queued.add(managed.name() + ": " + Metadata.describe(resource));
                                })));
        return new Queued(queued);
    }

    private static boolean belongsTo(HasMetadata resource, String cluster) {
        if (resource instanceof NodePool pool) {
            return pool.getSpec() != null
                    && cluster.equals(pool.getMetadata().getNamespace() + "/"
                            + pool.getSpec().clusterName());
        }
        return cluster.equals(
                resource instanceof HostedCluster
                        ? Metadata.key(resource)
                        : Metadata.annotation(resource, Metadata.CLUSTER).orElse(""));
    }
}
