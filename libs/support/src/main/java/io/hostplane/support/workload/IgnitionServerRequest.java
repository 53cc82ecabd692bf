package io.hostplane.support.workload;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.api.Metadata;
import io.hostplane.common.apply.VersionedConfigMap;
import io.hostplane.common.status.Problem;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Asks ignition-service to deploy an OpenShift cluster's ignition server, and tells it what the HostedControlPlane does
 * not. hosted-cluster-service keeps this ConfigMap exactly while the operator's image does not claim the job.
 *
 * @param serverImage the operator's, which holds the server too
 * @param proxyImage empty if the release has no {@link #PROXY_COMPONENT}
 * @param healthz whether the server answers at {@code /healthz}
 * @param registryOverrides as the server's flag takes them
 * @param user whom the pods run as; empty where the management cluster assigns users
 * @param ingressDomain the management cluster's, if it is OpenShift
 * @param ownRouter whether a router in the control plane's namespace serves its Routes
 */
public record IgnitionServerRequest(
        String releaseImage,
        String serverImage,
        Optional<String> proxyImage,
        boolean healthz,
        String registryOverrides,
        OptionalLong user,
        Optional<String> ingressDomain,
        boolean ownRouter) {
    public static final String CONFIG_MAP = "ignition-server-order";

    /** The ConfigMap that ignition-service makes for the proxy. */
    public static final String PROXY_CONFIG_MAP = "ignition-server-proxy-config";

    public static final String PROXY_COMPONENT = "haproxy-router";

    private static final int VERSION = 1;

    /** Throws a {@link Problem} for one that is damaged, or of a later format. */
    public static IgnitionServerRequest read(ConfigMap stored) {
        Map<String, String> entries = VersionedConfigMap.read(stored, VERSION);
        Function<String, Optional<String>> entry = name -> Optional.ofNullable(entries.get(name));
        try {
            return new IgnitionServerRequest(
                    entry.apply("releaseImage").orElseThrow(),
                    entry.apply("serverImage").orElseThrow(),
                    entry.apply("proxyImage"),
                    Boolean.parseBoolean(entries.get("healthz")),
                    entry.apply("registryOverrides").orElseThrow(),
                    entry.apply("user").stream().mapToLong(Long::parseLong).findFirst(),
                    entry.apply("ingressDomain"),
                    Boolean.parseBoolean(entries.get("ownRouter")));
        } catch (NoSuchElementException | NumberFormatException e) {
            throw Problem.invalid("%s is damaged. Delete it, and hosted-cluster-service makes it again."
                    .formatted(Metadata.describe(stored)));
        }
    }

    public ConfigMap toConfigMap(String namespace) {
        Map<String, String> entries = new TreeMap<>(Map.of(
                "releaseImage",
                releaseImage,
                "serverImage",
                serverImage,
                "healthz",
                Boolean.toString(healthz),
                "registryOverrides",
                registryOverrides,
                "ownRouter",
                Boolean.toString(ownRouter)));
        proxyImage.ifPresent(image -> entries.put("proxyImage", image));
        user.ifPresent(id -> entries.put("user", Long.toString(id)));
        ingressDomain.ifPresent(domain -> entries.put("ingressDomain", domain));
        return VersionedConfigMap.of(namespace, CONFIG_MAP, VERSION, entries);
    }
}
