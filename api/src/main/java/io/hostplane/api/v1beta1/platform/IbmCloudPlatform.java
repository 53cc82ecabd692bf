package io.hostplane.api.v1beta1.platform;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Model;
import org.jspecify.annotations.Nullable;

@Model("Workers run in IBM Cloud.")
public record IbmCloudPlatform(
        @Doc("The kind of IBM Cloud infrastructure.") @Nullable
        String providerType) {}
