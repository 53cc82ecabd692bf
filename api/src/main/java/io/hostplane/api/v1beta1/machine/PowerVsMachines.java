package io.hostplane.api.v1beta1.machine;

import io.fabric8.kubernetes.api.model.IntOrString;
import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.v1beta1.platform.PowerVsPlatform;
import org.jspecify.annotations.Nullable;

@Model("PowerVS instances.")
public record PowerVsMachines(
        @Doc("The type of the host.") @Length(max = 255) @Default("s922")
        String systemType,

        @Doc("How processors are shared.") @OneOf({"dedicated", "shared", "capped"}) @Default("shared")
        String processorType,

        @Doc("How many processors; fractions as a string.") @Default("0.5")
        IntOrString processors,

        @Doc("The memory.") @Default("32") Integer memoryGiB,
        @Doc("The boot image; by default the release's.") PowerVsPlatform.@Nullable Resource image,

        @Doc("The storage of an imported image.") @OneOf({"tier1", "tier3"}) @Default("tier1")
        String storageType,

        @Doc("Whether an imported image goes with the pool.") @OneOf({"delete", "retain"}) @Default("delete")
        String imageDeletePolicy) {}
