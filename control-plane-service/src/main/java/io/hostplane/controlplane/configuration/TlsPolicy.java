package io.hostplane.controlplane.configuration;

import static java.util.Map.entry;

import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.configuration.ApiServerConfig;
import io.hostplane.api.v1beta1.configuration.TlsProfile;
import io.hostplane.common.status.Problem;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the Kubernetes programs accept of their clients.
 *
 * @param cipherSuites for TLS 1.2 and earlier, as Go names them; none for Go's own choice
 */
public record TlsPolicy(String minVersion, List<String> cipherSuites) {
    private static final String FIELD = "configuration.apiServer.tlsSecurityProfile";
    private static final String TLS_12 = "VersionTLS12";
    private static final String TLS_13 = "VersionTLS13";

    /** Each suite by OpenSSL's name, which the spec uses, and by Go's. */
    private static final List<Map.Entry<String, String>> INTERMEDIATE = List.of(
            entry("ECDHE-ECDSA-AES128-GCM-SHA256", "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256"),
            entry("ECDHE-RSA-AES128-GCM-SHA256", "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256"),
            entry("ECDHE-ECDSA-AES256-GCM-SHA384", "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384"),
            entry("ECDHE-RSA-AES256-GCM-SHA384", "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384"),
            entry("ECDHE-ECDSA-CHACHA20-POLY1305", "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256"),
            entry("ECDHE-RSA-CHACHA20-POLY1305", "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256"));

    private static final List<Map.Entry<String, String>> OLD = Stream.concat(
                    INTERMEDIATE.stream(),
                    Stream.of(
                            entry("ECDHE-ECDSA-AES128-SHA256", "TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA256"),
                            entry("ECDHE-RSA-AES128-SHA256", "TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA256"),
                            entry("ECDHE-ECDSA-AES128-SHA", "TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA"),
                            entry("ECDHE-RSA-AES128-SHA", "TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA"),
                            entry("ECDHE-ECDSA-AES256-SHA", "TLS_ECDHE_ECDSA_WITH_AES_256_CBC_SHA"),
                            entry("ECDHE-RSA-AES256-SHA", "TLS_ECDHE_RSA_WITH_AES_256_CBC_SHA"),
                            entry("AES128-GCM-SHA256", "TLS_RSA_WITH_AES_128_GCM_SHA256"),
                            entry("AES256-GCM-SHA384", "TLS_RSA_WITH_AES_256_GCM_SHA384"),
                            entry("AES128-SHA256", "TLS_RSA_WITH_AES_128_CBC_SHA256"),
                            entry("AES128-SHA", "TLS_RSA_WITH_AES_128_CBC_SHA"),
                            entry("AES256-SHA", "TLS_RSA_WITH_AES_256_CBC_SHA"),
                            entry("DES-CBC3-SHA", "TLS_RSA_WITH_3DES_EDE_CBC_SHA")))
            .toList();

    /** Suites that common lists include and that are skipped. Go always offers those of TLS 1.3, and lacks the others. */
    private static final String NOT_FOR_GO =
            "TLS_(AES_128_GCM_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305_SHA256)|DHE-RSA-.*|ECDHE-(ECDSA|RSA)-AES256-SHA384|AES256-SHA256";

    static TlsPolicy of(HostedControlPlaneSpec spec) {
        TlsProfile profile = profile(spec).orElse(null);
        if (profile == null || profile.type() == null) {
            if (profile != null
                    && Stream.of(profile.old(), profile.intermediate(), profile.modern(), profile.custom())
                            .anyMatch(Objects::nonNull)) {
                throw Problem.invalid("spec." + FIELD + ".type is missing. Name the profile there.");
            }
            return new TlsPolicy(TLS_12, List.of());
        }
        return switch (profile.type()) {
            case OLD -> new TlsPolicy("VersionTLS10", goNames(OLD));
            case INTERMEDIATE -> new TlsPolicy(TLS_12, goNames(INTERMEDIATE));
            case MODERN -> new TlsPolicy(TLS_13, List.of());
            case CUSTOM -> custom(profile);
        };
    }

    static Stream<String> appliedFields(HostedControlPlaneSpec spec) {
        boolean custom =
                profile(spec).filter(it -> it.type() == TlsProfile.Type.CUSTOM).isPresent();
        return Stream.of(custom ? FIELD : FIELD + ".type");
    }

    private static Optional<TlsProfile> profile(HostedControlPlaneSpec spec) {
        return Fields.apiServer(spec).map(ApiServerConfig::tlsSecurityProfile);
    }

    private static TlsPolicy custom(TlsProfile profile) {
        String path = "spec." + FIELD + ".custom";
        var custom = profile.custom();
        if (custom == null) {
            throw Problem.invalid(path + " is missing, and the type is Custom. Add it.");
        }
        String minVersion = Optional.ofNullable(custom.minTLSVersion()).orElse(TLS_12);
        List<String> suites = Fields.each(path + ".ciphers", custom.ciphers(), TlsPolicy::goName).stream()
                .flatMap(Optional::stream)
                .distinct()
                .toList();
        if (minVersion.equals(TLS_13) || Fields.list(custom.ciphers()).isEmpty()) {
            return new TlsPolicy(minVersion, List.of());
        }
        if (suites.stream().noneMatch(suite -> suite.matches("TLS_ECDHE_.*_AES_128_GCM_SHA256"))) {
            throw Problem.invalid(
                    path
                            + ".ciphers lacks what HTTP/2 demands. Add ECDHE-ECDSA-AES128-GCM-SHA256 or ECDHE-RSA-AES128-GCM-SHA256.");
        }
        return new TlsPolicy(minVersion, suites);
    }

    private static Optional<String> goName(String path, String cipher) {
        if (cipher.matches(NOT_FOR_GO)) {
            return Optional.empty();
        }
        return Optional.of(OLD.stream()
                .filter(suite ->
                        suite.getKey().equals(cipher) || suite.getValue().equals(cipher))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElseThrow(() -> Problem.invalid(
                        "%s is '%s', which is no known cipher. Write it like ECDHE-RSA-AES128-GCM-SHA256."
                                .formatted(path, cipher))));
    }

    private static List<String> goNames(List<Map.Entry<String, String>> suites) {
        return suites.stream().map(Map.Entry::getValue).toList();
    }
}
