package io.hostplane.api.v1beta1.configuration;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Model;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("The proxy for traffic that leaves the cluster.")
public record ProxyConfig(
        @Doc("Its URL for HTTP.") @Nullable String httpProxy,
        @Doc("Its URL for HTTPS.") @Nullable String httpsProxy,

        @Doc("Hosts, domains and ranges to reach directly, with commas between.") @Nullable
        String noProxy,

        @Doc("A ConfigMap whose entry 'ca-bundle.crt' verifies the proxy.") @Nullable
        ConfigReference trustedCA,

        @Doc("URLs that show whether the proxy works.") @Nullable
        List<String> readinessEndpoints) {}
