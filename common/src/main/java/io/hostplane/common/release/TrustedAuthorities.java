package io.hostplane.common.release;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.joining;

import io.hostplane.common.settings.WrongSetting;
import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Pem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** The CAs that may vouch for a registry: the JDK's, the private ones of the properties, and the management cluster's. */
public final class TrustedAuthorities {
    private final List<X509Certificate> additional = new ArrayList<>();

    // This field is guarded by this object's lock.
    private Map<String, SSLContext> last = Map.of();
    private Map<String, String> lastBundle = Map.of();

    TrustedAuthorities() {}

    public TrustedAuthorities(ReleaseProperties properties) {
        for (String file : properties.caFiles()) {
            String property = "%sca-files names %s, which".formatted(ReleaseProperties.PREFIX, file);
            try {
                add(Files.readString(Path.of(file), ISO_8859_1), property);
            } catch (IOException e) {
                throw new WrongSetting(property + " cannot be read.", e);
            }
        }
        String bundle = properties.caBundle();
        if (bundle != null && !bundle.isBlank()) {
            add(bundle, ReleaseProperties.PREFIX + "ca-bundle");
        }
    }

    /** The context is built again only when the further CAs change. */
    synchronized SSLContext contextWith(String furtherPem) {
        SSLContext context = requireNonNullElseGet(last.get(furtherPem), () -> newContext(furtherPem));
        last = Map.of(furtherPem, context);
        return context;
    }

    /**
     * The CAs as PEM text, each once and always in the same order. The text is built again only when the further CAs
     * change.
     */
    public synchronized String bundleWith(String furtherPem) {
        String bundle = requireNonNullElseGet(
                lastBundle.get(furtherPem),
                () -> all(furtherPem).stream()
                        .map(Pem::write)
                        .distinct()
                        .sorted()
                        .collect(joining()));
        lastBundle = Map.of(furtherPem, bundle);
        return bundle;
    }

    private List<X509Certificate> all(String furtherPem) {
        List<X509Certificate> all = new ArrayList<>(additional);
        if (!furtherPem.isBlank()) {
            all.addAll(Pem.readCertificates(furtherPem));
        }
        try {
            TrustManagerFactory jdk = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            jdk.init((KeyStore) null);
            all.addAll(List.of(((X509TrustManager) jdk.getTrustManagers()[0]).getAcceptedIssuers()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        return all;
    }

    private SSLContext newContext(String furtherPem) {
        try {
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (X509Certificate authority : all(furtherPem)) {
                store.setCertificateEntry("ca-" + store.size(), authority);
            }
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    private void add(String pem, String property) {
        try {
            additional.addAll(Pem.readCertificates(pem));
        } catch (InvalidPemException e) {
            throw new WrongSetting(property + " " + e.getMessage() + ".", e);
        }
    }
}
