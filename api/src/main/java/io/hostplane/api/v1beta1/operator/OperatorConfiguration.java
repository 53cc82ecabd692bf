package io.hostplane.api.v1beta1.operator;

import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Immutable;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.Permanent;
import org.jspecify.annotations.Nullable;

@Model("Settings of OpenShift's operators.")
public record OperatorConfiguration(
        @Nullable NetworkOperator clusterNetworkOperator,
        @Nullable IngressOperator ingressOperator) {

    @Model("Settings of the network operator.")
    public record NetworkOperator(
            @Doc("Whether Multus is left out.") @Immutable @Default("false")
            Boolean disableMultiNetwork,

            @Permanent @Nullable OvnKubernetes ovnKubernetesConfig) {}

    @Model("Settings of the ingress operator.")
    public record IngressOperator(@Nullable RouterPublishing endpointPublishingStrategy) {}
}
