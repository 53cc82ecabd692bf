package io.hostplane.common.controller;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.access.Caller;
import io.hostplane.common.access.Guarded;
import io.hostplane.common.leader.Leadership;
import java.security.Principal;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;

/** {@code /actuator/controllers}. */
@Endpoint(id = "controllers")
final class ControllersEndpoint implements Guarded {
    record Overview(String service, String replica, boolean leading, List<Row> controllers) {}

    record Row(String name, String state, int queued, int running, List<Activity.Failure> lastErrors) {}

    private final Controllers controllers;
    private final Leadership leadership;
    private final ServiceIdentity identity;

    ControllersEndpoint(Controllers controllers, Leadership leadership, ServiceIdentity identity) {
        this.controllers = controllers;
        this.leadership = leadership;
        this.identity = identity;
    }

    @ReadOperation
    public Overview controllers(@Nullable Principal principal) {
        Predicate<String> readable = Caller.of(principal).namespacesWith(HostedCluster.class);
        return new Overview(
                identity.service(),
                identity.replica(),
                leadership.isLeading(),
                controllers.all().stream()
                        .map(controller -> new Row(
                                controller.name(),
                                controller.state().description(),
                                controller.activity().queued(),
                                controller.activity().running(),
                                controller.activity().failures().stream()
                                        .filter(failure ->
                                                readable.test(failure.cluster().split("/", -1)[0]))
                                        .toList()))
                        .toList());
    }
}
