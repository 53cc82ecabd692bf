package io.hostplane.support.spec;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.common.apply.VersionedConfigMap;
import java.util.Map;

/**
 * Where a Kubernetes guest's konnectivity agents dial in. control-plane-service keeps it in a ConfigMap.
 *
 * @param authority the PEM of the CA that signs the server's certificate
 */
public record KonnectivityEndpoint(Endpoint server, String authority) {
    public static final String CONFIG_MAP = "konnectivity-endpoint";
    private static final int FORMAT_VERSION = 1;

    public static KonnectivityEndpoint read(ConfigMap stored) {
        Map<String, String> data = VersionedConfigMap.read(stored, FORMAT_VERSION);
        return new KonnectivityEndpoint(
                new Endpoint(requireNonNull(data.get("host")), Integer.parseInt(requireNonNull(data.get("port")))),
                requireNonNull(data.get("ca.crt")));
    }

    public ConfigMap toConfigMap(String namespace) {
        return VersionedConfigMap.of(
                namespace,
                CONFIG_MAP,
                FORMAT_VERSION,
                Map.of("host", server.host(), "port", Integer.toString(server.port()), "ca.crt", authority));
    }
}
