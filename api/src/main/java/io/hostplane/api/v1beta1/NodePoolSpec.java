package io.hostplane.api.v1beta1;

import static io.hostplane.api.schema.Syntax.DNS_LABEL;
import static io.hostplane.api.schema.Syntax.LABEL_KEY;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.hostplane.api.schema.Bounds;
import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Immutable;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Permanent;
import io.hostplane.api.schema.Rule;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Variant;
import io.hostplane.api.v1beta1.machine.MachinePlatform;
import io.hostplane.api.v1beta1.reference.NameReference;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Model("A set of like workers.")
@Rule(value = "!has(self.replicas) || !has(self.autoScaling)", message = "set replicas or autoScaling, not both")
@Rule(
        value = "self.?autoScaling.min.orValue(1) > 0 || self.platform.type in ['AWS', 'Azure']",
        message = "autoScaling.min can be 0 only on AWS and Azure")
@Rule(
        value = "self.arch != 'arm64' || self.platform.type == 'None' || has(self.platform.agent)"
                + " || has(self.platform.aws) || has(self.platform.azure)",
        message = "arch arm64 needs platform None, or the settings of agent, aws or azure")
@Rule(value = "self.arch != 's390x' || has(self.platform.kubevirt)", message = "arch s390x needs platform.kubevirt")
@Rule(
        value = "self.arch == 'amd64' || self.platform.?aws.imageType.orValue('') != 'Windows'",
        message = "imageType Windows needs arch amd64")
public record NodePoolSpec(
        @Doc("The HostedCluster, in the same namespace, that the workers join.")
        @Length(min = 1, max = 253)
        @Immutable
        @Matches(value = "^" + DNS_LABEL + "$", message = "must be lower-case letters and digits, with dashes between")
        String clusterName,

        @Doc("The release that the workers run.") Release release,
        MachinePlatform platform,
        Management management,
        @Doc("The number of workers.") @Nullable Integer replicas,
        @Nullable AutoScaling autoScaling,

        @Doc("The CPU architecture.")
        @OneOf({"arm64", "amd64", "ppc64le", "s390x"})
        @Immutable
        @Permanent
        @Default("amd64")
        String arch,

        @Doc("ConfigMaps with machine configuration.") @Size(max = 10) @Nullable
        List<NameReference> config,

        @Doc("ConfigMaps with node tuning.") @Size(max = 10) @Nullable
        List<NameReference> tuningConfig,

        @Doc("Labels of every node.") @Nullable Map<String, String> nodeLabels,

        @Doc("Taints of every node.") @Size(max = 50) @Nullable
        List<Taint> taints,

        @Doc("How long a drain may take, such as 10m.") @Nullable
        String nodeDrainTimeout,

        @Doc("How long detaching volumes may take.") @Nullable
        String nodeVolumeDetachTimeout,

        @Doc("true, or an RFC 3339 time until which nothing is reconciled.")
        @Length(min = 1, max = 35)
        @PauseSyntax
        @Nullable
        String pausedUntil) {

    @Model("How workers are upgraded and repaired.")
    public record Management(
            @Doc("Whether an upgrade replaces machines or changes them.") @Immutable
            UpgradeType upgradeType,

            @Doc("Whether unhealthy machines are replaced.") @Default("false")
            boolean autoRepair,

            @Default("{\"strategy\":\"RollingUpdate\",\"rollingUpdate\":{\"maxSurge\":1,\"maxUnavailable\":0}}")
            Replace replace,

            @Variant(of = "upgradeType", value = "InPlace", required = false) @Nullable
            InPlace inPlace) {}

    /** How a worker gets a new release. */
    public enum UpgradeType {
        @JsonProperty("Replace")
        REPLACE,
        @JsonProperty("InPlace")
        IN_PLACE
    }

    @Model("How machines are replaced.")
    public record Replace(
            @Doc("OnDelete waits for you to delete each machine.") @OneOf({"RollingUpdate", "OnDelete"}) @Nullable
            String strategy,

            @Variant(of = "strategy", value = "RollingUpdate", required = false) @Nullable
            RollingUpdate rollingUpdate) {}

    @Model("The pace of a rolling update.")
    public record RollingUpdate(
            @Doc("How many machines may be extra: a number or a percentage.") @Nullable
            IntOrString maxSurge,

            @Doc("How many may be missing: a number or a percentage.") @Nullable
            IntOrString maxUnavailable) {}

    @Model("The pace of an upgrade in place.")
    public record InPlace(
            @Doc("How many nodes may be down: a number or a percentage.") @Nullable
            IntOrString maxUnavailable) {}

    @Model("Bounds for the autoscaler, in place of replicas.")
    @Rule(value = "self.min <= self.max", message = "min cannot exceed max")
    public record AutoScaling(
            @Doc("The fewest workers.") @Bounds(min = 0) int min,
            @Doc("The most workers.") @Bounds(min = 1) int max) {}

    @Model("A taint of every node.")
    public record Taint(
            @Doc("The key.")
            @Length(min = 1, max = 253)
            @Matches(value = "^" + LABEL_KEY + "$", message = "must have the form of a label key")
            String key,

            @Doc("The value.")
            @Length(max = 253)
            @Matches(value = "^([a-zA-Z0-9]([\\w.-]*[a-zA-Z0-9])?)?$", message = "must have the form of a label value")
            @Nullable
            String value,

            @Doc("What happens to pods that do not tolerate it.")
            @OneOf({"NoSchedule", "PreferNoSchedule", "NoExecute"})
            String effect) {}
}
