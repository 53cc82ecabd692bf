package io.hostplane.client.kubeconfig;

import io.hostplane.pki.Tls;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.X509TrustManager;

/** The CAs for a cluster that names none. A company's CA is in the system's bundle, where kubectl finds it, and often not in the JDK's. */
final class SystemAuthorities {
    private static final List<String> BUNDLES = List.of(
            "/etc/ssl/certs/ca-certificates.crt",
            "/etc/pki/tls/certs/ca-bundle.crt",
            "/etc/ssl/ca-bundle.pem",
            "/etc/ssl/cert.pem");

    private SystemAuthorities() {}

    static List<X509Certificate> of(Environment environment) {
        Stream<Path> files = Stream.concat(
                environment.variable("SSL_CERT_FILE").map(Path::of).stream(),
                BUNDLES.stream().map(Path::of).filter(Files::isReadable).limit(1));
        X509TrustManager ofTheJdk = (X509TrustManager) Tls.trusting(List.of())[0];
        return Stream.concat(files.flatMap(SystemAuthorities::read), Stream.of(ofTheJdk.getAcceptedIssuers()))
                .distinct()
                .toList();
    }

    private static Stream<X509Certificate> read(Path bundle) {
        try (InputStream pem = Files.newInputStream(bundle)) {
            return CertificateFactory.getInstance("X.509").generateCertificates(pem).stream()
                    .map(X509Certificate.class::cast);
        } catch (IOException | CertificateException e) {
            // kubectl ignores such a file too. The handshake fails if the server's CA was in it.
            return Stream.empty();
        }
    }
}
