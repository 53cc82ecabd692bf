package io.hostplane.api.v1beta1;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Format;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Unique;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("An update with known risks.")
public record ConditionalUpdate(
        VersionStatus.Target release,

        @Doc("What may go wrong.") @Size(min = 1, max = 200) @Unique(by = "name")
        List<Risk> risks,

        @Doc("Whether it is recommended for this cluster.") @Unique(by = "type") @Nullable
        List<Condition> conditions) {

    @Model("A known problem of an update.")
    public record Risk(
            @Doc("A stable word for it.") @Length(min = 1) String name,
            @Doc("What happens.") @Length(min = 1) String message,

            @Doc("Where to read more.") @Length(min = 1) @Format("uri")
            String url,

            @Doc("Tell whether a cluster is affected; the first that can be evaluated decides.") @Size(min = 1)
            List<Matcher> matchingRules) {}

    @Model("Tells whether a cluster is affected.")
    public record Matcher(
            @Doc("The kind of test.") @OneOf({"Always", "PromQL"})
            String type,

            @Nullable Query promql) {}

    @Model("The test of type PromQL.")
    public record Query(
            @Doc("A query that gives 1 if it is affected, and 0 if not.")
            String promql) {}
}
