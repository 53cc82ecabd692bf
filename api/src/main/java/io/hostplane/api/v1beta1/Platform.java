package io.hostplane.api.v1beta1;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Immutable;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.v1beta1.platform.AgentPlatform;
import io.hostplane.api.v1beta1.platform.AwsPlatform;
import io.hostplane.api.v1beta1.platform.AzurePlatform;
import io.hostplane.api.v1beta1.platform.IbmCloudPlatform;
import io.hostplane.api.v1beta1.platform.KubeVirtPlatform;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.api.v1beta1.platform.PowerVsPlatform;
import org.jspecify.annotations.Nullable;

@Model("The infrastructure that workers run on.")
public record Platform(
        @Doc("The kind of infrastructure.") @Length(max = 100) @Immutable
        PlatformType type,

        @Nullable AgentPlatform agent,
        @Nullable AwsPlatform aws,
        @Nullable AzurePlatform azure,
        @Nullable IbmCloudPlatform ibmcloud,
        @Nullable KubeVirtPlatform kubevirt,
        @Nullable PowerVsPlatform powervs) {}
