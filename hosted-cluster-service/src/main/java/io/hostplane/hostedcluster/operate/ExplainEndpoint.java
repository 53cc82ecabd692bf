package io.hostplane.hostedcluster.operate;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.ClusterSnapshot;
import io.hostplane.client.fleet.Explanation;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.common.access.Caller;
import io.hostplane.common.access.Guarded;
import io.hostplane.common.access.Refused;
import io.hostplane.common.leader.OperatorNamespace;
import java.security.Principal;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** {@code /actuator/explain/NAMESPACE/NAME}. It sees the control plane's namespace, which a tenant's own credentials do not. */
@Component
@Endpoint(id = "explain")
final class ExplainEndpoint implements Guarded {
    private final ApiReader api;
    private final OperatorNamespace operatorNamespace;
    private final Clock clock;

    ExplainEndpoint(KubernetesClient client, OperatorNamespace operatorNamespace, Clock clock) {
        this.api = ApiReader.of(client);
        this.operatorNamespace = operatorNamespace;
        this.clock = clock;
    }

    @ReadOperation
    public Explanation explain(@Nullable Principal principal, @Selector String namespace, @Selector String name) {
        Caller.of(principal).require("get", HostedCluster.class, namespace, name);
        Unstructured cluster = api.one(ApiReader.HYPERSHIFT, namespace, "hostedclusters", name);
        if (!cluster.exists()) {
            throw new Refused(HttpStatus.NOT_FOUND, "There is no HostedCluster %s/%s.".formatted(namespace, name));
        }
        return Explanation.of(ClusterSnapshot.gather(api, cluster, operatorNamespace.namespace(), clock.instant()));
    }
}
