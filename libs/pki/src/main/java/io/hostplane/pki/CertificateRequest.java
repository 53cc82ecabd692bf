package io.hostplane.pki;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.KeyPair;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1String;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x500.AttributeTypeAndValue;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.Extensions;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.pkcs.PKCS10CertificationRequest;
import org.bouncycastle.pkcs.jcajce.JcaPKCS10CertificationRequestBuilder;

/**
 * What a PKCS #10 request asks for. Its signature is for the signer to check.
 *
 * @param asksForMore whether it has any other part of a name, kind of alternative name, or extension
 */
public record CertificateRequest(
        List<String> commonNames,
        List<String> organizations,
        List<String> dnsNames,
        List<String> ipAddresses,
        boolean asksForMore) {
    /** Throws {@link InvalidPemException} unless the text holds exactly one. */
    public static CertificateRequest read(String pem) {
        List<Object> blocks = Pem.blocks(pem);
        if (blocks.size() != 1 || !(blocks.get(0) instanceof PKCS10CertificationRequest request)) {
            throw new InvalidPemException("is not one PEM certificate request");
        }
        try {
            return of(request);
        } catch (UnknownHostException | RuntimeException e) {
            throw new InvalidPemException("holds a damaged certificate request");
        }
    }

    /** Returns a PEM request for a certificate of this identity. */
    public static String write(Identity holder, KeyPair key) {
        try {
            JcaPKCS10CertificationRequestBuilder request =
                    new JcaPKCS10CertificationRequestBuilder(holder.subject(), key.getPublic());
            if (!holder.hosts().isEmpty()) {
                GeneralNames names = new GeneralNames(holder.alternativeNames().toArray(GeneralName[]::new));
                request.addAttribute(
                        PKCSObjectIdentifiers.pkcs_9_at_extensionRequest,
                        new Extensions(Extension.create(Extension.subjectAlternativeName, false, names)));
            }
            String signature = key.getPrivate().getAlgorithm().equals("RSA") ? "SHA256withRSA" : "SHA256withECDSA";
            return Pem.block(
                    "CERTIFICATE REQUEST",
                    request.build(new JcaContentSignerBuilder(signature).build(key.getPrivate()))
                            .getEncoded());
        } catch (IOException | OperatorCreationException e) {
            throw new IllegalStateException("Cannot write a certificate request for " + holder.name(), e);
        }
    }

    private static CertificateRequest of(PKCS10CertificationRequest request) throws UnknownHostException {
        List<AttributeTypeAndValue> subject = Stream.of(request.getSubject().getRDNs())
                .flatMap(part -> Stream.of(part.getTypesAndValues()))
                .toList();
        List<String> commonNames = values(subject, BCStyle.CN);
        List<String> organizations = values(subject, BCStyle.O);
        Extensions extensions = request.getRequestedExtensions();
        GeneralNames names =
                extensions == null ? null : GeneralNames.fromExtensions(extensions, Extension.subjectAlternativeName);
        boolean more = commonNames.size() + organizations.size() < subject.size()
                || request.getAttributes().length > 1
                || (extensions != null && extensions.getExtensionOIDs().length > (names == null ? 0 : 1));

        List<String> dnsNames = new ArrayList<>();
        List<String> ipAddresses = new ArrayList<>();
        for (GeneralName name : names == null ? new GeneralName[0] : names.getNames()) {
            switch (name.getTagNo()) {
                case GeneralName.dNSName -> dnsNames.add(((ASN1String) name.getName()).getString());
                case GeneralName.iPAddress ->
                    ipAddresses.add(InetAddress.getByAddress(
                                    ASN1OctetString.getInstance(name.getName()).getOctets())
                            .getHostAddress());
                default -> more = true;
            }
        }
        return new CertificateRequest(
                commonNames, organizations, List.copyOf(dnsNames), List.copyOf(ipAddresses), more);
    }

    private static List<String> values(List<AttributeTypeAndValue> subject, ASN1ObjectIdentifier type) {
        return subject.stream()
                .filter(part -> part.getType().equals(type))
                .map(part -> ((ASN1String) part.getValue()).getString())
                .toList();
    }
}
