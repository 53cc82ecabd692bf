package io.hostplane.guestconfig.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hostplane.pki.KeyAlgorithm;
import java.io.IOException;
import java.security.KeyPair;
import java.util.Base64;
import java.util.stream.Stream;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.ExtensionsGenerator;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.pkcs.jcajce.JcaPKCS10CertificationRequestBuilder;

/** CertificateSigningRequests, as a kubelet makes them. */
public final class Requests {
    private static final KeyPair KEY = KeyAlgorithm.ECDSA_P256.generate();

    private Requests() {}

    /** In base64. A host that begins with a digit or holds a colon is an IP address, and one with an @ a mail address. */
    public static String of(String subject, String... hosts) {
        try {
            JcaPKCS10CertificationRequestBuilder request =
                    new JcaPKCS10CertificationRequestBuilder(new X500Name(subject), KEY.getPublic());
            if (hosts.length > 0) {
                ExtensionsGenerator extensions = new ExtensionsGenerator();
                extensions.addExtension(
                        Extension.subjectAlternativeName,
                        false,
                        new GeneralNames(Stream.of(hosts)
                                .map(host -> new GeneralName(
                                        host.matches("\\d.*|.*:.*")
                                                ? GeneralName.iPAddress
                                                : host.contains("@") ? GeneralName.rfc822Name : GeneralName.dNSName,
                                        host))
                                .toArray(GeneralName[]::new)));
                request.addAttribute(PKCSObjectIdentifiers.pkcs_9_at_extensionRequest, extensions.generate());
            }
            byte[] der = request.build(new JcaContentSignerBuilder("SHA256withECDSA").build(KEY.getPrivate()))
                    .getEncoded();
            return Base64.getEncoder()
                    .encodeToString("-----BEGIN CERTIFICATE REQUEST-----\n%s\n-----END CERTIFICATE REQUEST-----\n"
                            .formatted(Base64.getMimeEncoder().encodeToString(der))
                            .getBytes(UTF_8));
        } catch (IOException | OperatorCreationException e) {
            throw new IllegalStateException(e);
        }
    }
}
