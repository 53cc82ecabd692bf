package io.hostplane.controlplane.configuration;

import static java.util.stream.Collectors.joining;

import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.configuration.ConfigReference;
import io.hostplane.api.v1beta1.reference.NameReference;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The user's CAs and the proxy's, in one file. */
final class TrustBundle {
    private TrustBundle() {}

    static Optional<ConfigFile> file(HostedControlPlaneSpec spec, Provided provided) {
        return Fields.text(sources(spec).entrySet().stream()
                        .map(source -> provided.authorities(source.getKey(), source.getValue()))
                        .collect(joining()))
                .map(pem -> new ConfigFile("kas-trust-bundle", "ca-bundle.crt", pem));
    }

    /** The names of the ConfigMaps, by the field that gives each. */
    static Map<String, String> sources(HostedControlPlaneSpec spec) {
        Map<String, String> sources = new TreeMap<>();
        NameReference.nameOf(spec.additionalTrustBundle())
                .ifPresent(name -> sources.put("spec.additionalTrustBundle", name));
        Fields.proxy(spec)
                .flatMap(proxy -> ConfigReference.nameOf(proxy.trustedCA()))
                .ifPresent(name -> sources.put("spec.configuration.proxy.trustedCA", name));
        return sources;
    }
}
