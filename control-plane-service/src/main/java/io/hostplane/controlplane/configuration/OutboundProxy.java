package io.hostplane.controlplane.configuration;

import static java.util.stream.Collectors.joining;

import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.Networking;
import io.hostplane.api.v1beta1.configuration.ProxyConfig;
import io.hostplane.common.status.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The proxies through which the API server calls issuers and webhooks.
 *
 * @param exceptions the spec's own, and its machines' ranges
 */
public record OutboundProxy(Optional<String> http, Optional<String> https, List<String> exceptions) {
    private static final String FIELD = "configuration.proxy.";

    static Optional<OutboundProxy> of(HostedControlPlaneSpec spec) {
        return inUse(spec)
                .map(proxy -> new OutboundProxy(
                        url("httpProxy", proxy.httpProxy()),
                        url("httpsProxy", proxy.httpsProxy()),
                        Stream.concat(
                                        exceptions(Fields.text(proxy.noProxy()).orElse("")),
                                        Fields.list(spec.networking().machineNetwork()).stream()
                                                .map(Networking.Range::cidr))
                                .toList()));
    }

    static Stream<String> appliedFields(HostedControlPlaneSpec spec) {
        return inUse(spec).isPresent()
                ? Stream.of(FIELD + "httpProxy", FIELD + "httpsProxy", FIELD + "noProxy")
                : Stream.empty();
    }

    /**
     * The proxy's environment variables, as Go reads them. The argument lists what must be reached directly, whatever the spec
     * says.
     */
    public Map<String, String> variables(List<String> direct) {
        Map<String, String> variables = new TreeMap<>();
        http.ifPresent(url -> variables.put("HTTP_PROXY", url));
        https.ifPresent(url -> variables.put("HTTPS_PROXY", url));
        variables.put(
                "NO_PROXY",
                Stream.concat(direct.stream(), exceptions.stream()).distinct().collect(joining(",")));
        return variables;
    }

    /** Leaves the URLs out, because they may hold a password. */
    @Override
    public String toString() {
        return "a proxy, except for " + exceptions;
    }

    private static Optional<ProxyConfig> inUse(HostedControlPlaneSpec spec) {
        return Fields.proxy(spec)
                .filter(proxy -> Fields.text(proxy.httpProxy()).isPresent()
                        || Fields.text(proxy.httpsProxy()).isPresent());
    }

    private static Optional<String> url(String field, @Nullable String value) {
        Optional<String> text = Fields.text(value);
        if (text.isPresent() && Fields.url(text.get(), "http", "https").isEmpty()) {
            throw Problem.invalid("spec.%s%s is no http or https URL. Write it like http://proxy.example:3128."
                    .formatted(FIELD, field));
        }
        return text;
    }

    private static Stream<String> exceptions(String noProxy) {
        if (!noProxy.matches("[-\\w.*:/\\[\\],\\s]*")) {
            throw Problem.invalid(
                    "spec.%snoProxy is no list of names, addresses and ranges. Write it like .example.com,192.0.2.0/24."
                            .formatted(FIELD));
        }
        return Stream.of(noProxy.split("[,\\s]+", -1)).filter(entry -> !entry.isEmpty());
    }
}
