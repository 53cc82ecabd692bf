package io.hostplane.api.scheduling;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.ShortNames;
import io.fabric8.kubernetes.model.annotation.Version;
import io.hostplane.api.Metadata;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.Rule;
import io.hostplane.api.schema.Unique;
import io.hostplane.api.v1beta1.Condition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sizes that clusters are sorted into. */
@Group("scheduling." + Metadata.GROUP)
@Version("v1alpha1")
@ShortNames({"csc", "cscs"})
@JsonClassDescription("The sizes that clusters are sorted into.")
@Rule(value = "self.metadata.name == 'cluster'", message = "there is one configuration, and its name is cluster")
public final class ClusterSizingConfiguration extends CustomResource<SizingSpec, ClusterSizingConfiguration.Status> {
    public static final String NAME = "cluster";

    @Model("What is known of the configuration.")
    public record Status(
            @Doc("Whether it is valid.") @Unique(by = "type") @Nullable
            List<Condition> conditions) {}
}
