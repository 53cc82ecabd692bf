package io.hostplane.api.scheduling;

import io.fabric8.kubernetes.api.model.Quantity;
import io.hostplane.api.schema.Bounds;
import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.Pattern;
import io.hostplane.api.schema.Required;
import io.hostplane.api.schema.Rule;
import io.hostplane.api.schema.Unique;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("The sizes, and the pace of moves between them.")
public record SizingSpec(
        @Doc("Their ranges must cover every number of nodes once.")
        @Unique(by = "name")
        @Rule(value = "self.exists_one(size, size.criteria.from == 0)", message = "one size must begin at 0")
        @Rule(value = "self.exists_one(size, !has(size.criteria.to))", message = "one size must have no upper end")
        List<SizeClass> sizes,

        @Nullable Concurrency concurrency,
        @Nullable TransitionDelay transitionDelay,

        @Doc("Spare nodes per zone, for the pods that serve no requests.") @Nullable
        Quantity nonRequestServingNodesBufferPerZone,

        @Nullable ResourceBasedAutoscaling resourceBasedAutoscaling) {
    private static final String DURATION = "^(\\d+(\\.\\d+)?[smh])+$";

    @Model("Limits how many clusters change their size. A cluster's first size never waits.")
    public record Concurrency(
            @Doc("The time in which changes are counted.") @Default("10m") @Required @Pattern(DURATION)
            String slidingWindow,

            @Doc("How many it may hold.") @Default("5") @Required @Bounds(min = 1)
            Integer limit) {}

    @Model("How long a cluster must call for another size before it gets it.")
    public record TransitionDelay(
            @Doc("For a larger one.") @Default("30s") @Pattern(DURATION)
            String increase,

            @Doc("For a smaller one.") @Default("10m") @Pattern(DURATION)
            String decrease) {}

    @Model("For a recommender of sizes. Hostplane has none.")
    public record ResourceBasedAutoscaling(
            @Doc("The API server's share of a node's memory.") @Nullable
            Quantity kubeAPIServerMemoryFraction) {}
}
