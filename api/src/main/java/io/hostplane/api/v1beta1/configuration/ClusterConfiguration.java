package io.hostplane.api.v1beta1.configuration;

import io.hostplane.api.schema.Model;
import org.jspecify.annotations.Nullable;

@Model("Cluster-wide settings of the guest.")
public record ClusterConfiguration(
        @Nullable ApiServerConfig apiServer,
        @Nullable AuthenticationConfig authentication,
        @Nullable FeatureGateConfig featureGate,
        @Nullable ImageConfig image,
        @Nullable IngressConfig ingress,
        @Nullable NetworkConfig network,
        @Nullable OAuthConfig oauth,
        @Nullable OperatorHubConfig operatorhub,
        @Nullable ProxyConfig proxy,
        @Nullable SchedulerConfig scheduler) {}
