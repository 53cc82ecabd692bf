package io.hostplane.api.scheduling;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.fabric8.kubernetes.api.model.Quantity;
import io.hostplane.api.schema.Bounds;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.Pattern;
import io.hostplane.api.schema.Rule;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("One size.")
public record SizeClass(
        @Doc("Letters, digits and underscores, beginning with a letter.")
        String name,

        Criteria criteria,
        @Nullable Effects effects,
        @Nullable Management management,
        @Nullable Capacity capacity) {

    @Model("The numbers of nodes that call for it.")
    @Rule(value = "!has(self.to) || self.to >= self.from", message = "to must not be less than from")
    public record Criteria(
            @Doc("The least.") @Bounds(min = 0) int from,

            @Doc("The most. Unset, there is no end.") @Bounds(min = 0) @Nullable
            Integer to) {}

    @Model("What a cluster of this size is given.")
    public record Effects(
            @Doc("The API server's GOMEMLIMIT, such as 4GiB.")
            @Length(max = 20)
            @Pattern("^\\d+(B|[KMGT]iB)?$")
            @Nullable
            String kasGoMemLimit,

            @Doc("The PriorityClass of most pods.") @Nullable
            String controlPlanePriorityClassName,

            @Doc("The PriorityClass of etcd.") @Nullable String etcdPriorityClassName,

            @Doc("The PriorityClass of the pods that serve requests.")
            @JsonProperty("APICriticalPriorityClassName")
            @Nullable
            String apiCriticalPriorityClassName,

            @Nullable List<Request> resourceRequests,

            @Doc("How long a node may be unready before auto-repair replaces it.") @Nullable
            String machineHealthCheckTimeout,

            @Doc("How many reads the API server serves at once.") @Nullable
            Long maximumRequestsInflight,

            @Doc("How many writes the API server serves at once.") @Nullable
            Long maximumMutatingRequestsInflight) {}

    @Model("What one container requests.")
    public record Request(
            @Doc("Its workload.") String deploymentName,
            @Doc("Its name.") String containerName,
            @Doc("Memory.") @Nullable Quantity memory,
            @Doc("Cores.") @Nullable Quantity cpu) {}

    @Model("The management cluster's nodes for this size.")
    public record Management(
            @Doc("How many pairs of request-serving nodes are kept ready.") @Bounds(min = 0) @Nullable
            Long placeholders,

            @Doc("The other nodes that one cluster needs per zone, such as 0.2.") @Nullable
            Quantity nonRequestServingNodesPerZone) {}

    @Model("What a node of this size offers, for a recommender of sizes.")
    public record Capacity(
            @Doc("Memory.") @Nullable Quantity memory,
            @Doc("Cores.") @Nullable Quantity cpu) {}
}
