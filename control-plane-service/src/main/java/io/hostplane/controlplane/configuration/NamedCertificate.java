package io.hostplane.controlplane.configuration;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.configuration.ApiServerConfig;
import io.hostplane.api.v1beta1.configuration.ConfigReference;
import io.hostplane.api.value.Host;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.Credential;
import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Pem;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A user's certificate, which the API server shows to clients that ask for one of its names.
 *
 * @param field its place in the spec
 * @param names DNS names, of which the first label may be a wildcard
 * @param authorities what a client must trust to verify it, as PEM
 */
public record NamedCertificate(String field, List<String> names, ConfigFile chain, ConfigFile key, String authorities) {
    private static final String FIELD = "spec.configuration.apiServer.servingCerts.namedCertificates";
    private static final String SECRET = "kas-named-certs";
    private static final String WILDCARD = "*.";
    private static final Integer DNS_NAME = 2;

    static List<NamedCertificate> all(HostedControlPlaneSpec spec, Provided provided) {
        return Fields.each(FIELD, entries(spec), (field, entry) -> {
            String name = ConfigReference.nameOf(entry.servingCertificate())
                    .orElseThrow(() -> Problem.invalid(
                            field + ".servingCertificate.name is missing. Name a Secret with tls.crt and tls.key."));
            return of(field, Fields.list(entry.names()), provided.secret(field, name));
        });
    }

    static Stream<String> secretNames(HostedControlPlaneSpec spec) {
        return entries(spec).stream().flatMap(entry -> ConfigReference.nameOf(entry.servingCertificate()).stream());
    }

    public boolean serves(String host) {
        return names.stream().anyMatch(name -> covers(name, host));
    }

    private static List<ApiServerConfig.NamedCertificate> entries(HostedControlPlaneSpec spec) {
        return Fields.apiServer(spec)
                .map(ApiServerConfig::servingCerts)
                .map(ApiServerConfig.ServingCerts::namedCertificates)
                .orElse(List.of());
    }

    private static NamedCertificate of(String field, List<String> asked, Secret secret) {
        try {
            Credential credential = Credential.read(
                    Secrets.text(secret, "tls.crt").orElse(""),
                    Secrets.text(secret, "tls.key").orElse(""));
            // Go takes the first certificate for the key's own.
            String chain = Stream.concat(Stream.of(credential.certificate()), credential.bundle().stream())
                    .distinct()
                    .map(Pem::write)
                    .collect(joining());
            String issuers = Secrets.text(secret, "ca.crt").filter(pem -> !pem.isBlank()).stream()
                    .flatMap(pem -> Pem.readCertificates(pem).stream())
                    .map(Pem::write)
                    .collect(joining());
            String name = secret.getMetadata().getName();
            return new NamedCertificate(
                    field,
                    names(field, asked, dnsNames(credential.certificate())),
                    new ConfigFile(SECRET, name + ".crt", chain),
                    new ConfigFile(SECRET, name + ".key", credential.keyPem()),
                    issuers + chain);
        } catch (InvalidPemException e) {
            throw Problem.invalid("%s needs a certificate in tls.crt and its key in tls.key, but %s %s. Correct it."
                    .formatted(field, Metadata.describe(secret), e.getMessage()));
        }
    }

    private static List<String> names(String field, List<String> asked, List<String> certified) {
        if (certified.isEmpty()) {
            throw Problem.invalid(
                    field + " has a certificate with no DNS name among its alternative names. Use one that has.");
        }
        List<String> names = Fields.each(
                field + ".names",
                asked,
                (path, text) -> pattern(text)
                        .filter(name -> certified.stream().anyMatch(own -> covers(own, name)))
                        .orElseThrow(
                                () -> Problem.invalid("%s is '%s', but the certificate is for %s. Choose among those."
                                        .formatted(path, text, String.join(", ", certified)))));
        return names.isEmpty() ? certified : names;
    }

    private static List<String> dnsNames(X509Certificate certificate) {
        try {
            return Stream.ofNullable(certificate.getSubjectAlternativeNames())
                    .flatMap(Collection::stream)
                    .filter(name -> name.get(0).equals(DNS_NAME))
                    .flatMap(name -> pattern((String) name.get(1)).stream())
                    .toList();
        } catch (CertificateParsingException e) {
            return List.of();
        }
    }

    private static Optional<String> pattern(String text) {
        String prefix = text.startsWith(WILDCARD) ? WILDCARD : "";
        return Host.parse(text.substring(prefix.length()))
                .filter(host -> host.family().isEmpty())
                .map(host -> prefix + host);
    }

    private static boolean covers(String pattern, String host) {
        return pattern.equals(host) || pattern.equals(host.replaceFirst("^[^.]+\\.", WILDCARD));
    }
}
