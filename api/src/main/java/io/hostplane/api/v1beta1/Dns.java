package io.hostplane.api.v1beta1;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Immutable;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import org.jspecify.annotations.Nullable;

@Model("The DNS domain of a cluster's ingress.")
public record Dns(
        @Doc("The domain under which the cluster gets its names.") @DomainOrEmpty @Immutable(unlessEmpty = true)
        String baseDomain,

        @Doc("The label before the base domain; by default the cluster's name.") @DomainOrEmpty @Immutable @Nullable
        String baseDomainPrefix,

        @Doc("The public zone of the base domain.") @Length(min = 1, max = 258) @Immutable(unlessEmpty = true) @Nullable
        String publicZoneID,

        @Doc("The private zone of the cluster's own names.")
        @Length(min = 1, max = 265)
        @Immutable(unlessEmpty = true)
        @Nullable
        String privateZoneID) {
    public static final Dns NONE = new Dns("", null, null, null);
}
