package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.crd.generator.annotation.PreserveUnknownFields;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.model.annotation.SpecReplicas;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A set of like workers. */
@Model
@ValidationRule(
        value = "!has(self.replicas) || !has(self.autoScaling)",
        message = "set replicas or autoScaling, not both")
public record NodePoolSpec(
        @JsonPropertyDescription("The HostedCluster, in the same namespace, that the workers join.")
        @Size(max = 253)
        @ValidationRule(value = "self == oldSelf", message = "clusterName is immutable")
        @Required
        String clusterName,

        @JsonPropertyDescription("The release that the workers run.") @Required
        Release release,

        @JsonPropertyDescription("The infrastructure that the workers run on.") @Required
        Platform platform,

        @JsonPropertyDescription("How workers are upgraded and repaired.") @Required
        Management management,

        @JsonPropertyDescription("The number of workers.") @SpecReplicas @Nullable
        Integer replicas,

        @JsonPropertyDescription("Bounds for the autoscaler, in place of replicas.") @Nullable
        AutoScaling autoScaling,

        @JsonPropertyDescription("The CPU architecture.")
        @Pattern("^(amd64|arm64|ppc64le|s390x)$")
        @Size(max = 7)
        @ValidationRule(value = "self == oldSelf", message = "arch is immutable")
        @Default("amd64")
        String arch,

        @JsonPropertyDescription("ConfigMaps with machine configuration.") @Size(max = 10) @Nullable
        List<NameReference> config,

        @JsonPropertyDescription("ConfigMaps with node tuning.") @Size(max = 10) @Nullable
        List<NameReference> tuningConfig,

        @JsonPropertyDescription("Labels of every node.") @Nullable
        Map<String, String> nodeLabels,

        @JsonPropertyDescription("Taints of every node.") @Size(max = 50) @Nullable
        List<Taint> taints,

        @JsonPropertyDescription("How long a drain may take, such as 10m.") @Nullable
        String nodeDrainTimeout,

        @JsonPropertyDescription("How long detaching volumes may take.") @Nullable
        String nodeVolumeDetachTimeout,

        @JsonPropertyDescription("true, or an RFC 3339 time until which nothing is reconciled.")
        @Size(max = 35)
        @Nullable
        String pausedUntil) {
    /** How workers are upgraded and repaired. */
    @Model
    public record Management(
            @JsonPropertyDescription("Whether an upgrade replaces machines or changes them.")
            @ValidationRule(value = "self == oldSelf", message = "upgradeType is immutable")
            @Required
            UpgradeType upgradeType,

            @JsonPropertyDescription("Whether unhealthy machines are replaced.") @Default("false")
            boolean autoRepair,

            @JsonPropertyDescription("Settings of type Replace.") @PreserveUnknownFields @Nullable
            JsonNode replace,

            @JsonPropertyDescription("Settings of type InPlace.") @PreserveUnknownFields @Nullable
            JsonNode inPlace) {}
    /** How a worker gets a new release. */
    public enum UpgradeType {
        @JsonProperty("Replace")
        REPLACE,
        @JsonProperty("InPlace")
        IN_PLACE
    }
    /** The bounds of an autoscaled pool. */
    @Model
    public record AutoScaling(
            @JsonPropertyDescription("The fewest workers.") @Min(0) @Required
            int min,

            @JsonPropertyDescription("The most workers.") @Min(1) @Required
            int max) {}
    /** A taint of every node. */
    @Model
    public record Taint(
            @JsonPropertyDescription("The key.") @Required String key,
            @JsonPropertyDescription("The value.") @Nullable String value,

            @JsonPropertyDescription("The effect.") @Pattern("^(NoSchedule|PreferNoSchedule|NoExecute)$") @Required
            String effect) {}
}
