package io.hostplane.pki;

import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DERUTF8String;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.X500NameBuilder;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.util.IPAddress;

/**
 * What a leaf certificate says about its holder.
 *
 * @param groups the organizations, which Kubernetes reads as groups
 * @param hosts the DNS names and IP addresses that the holder serves; none for a client
 * @param client whether the holder may authenticate as a client
 */
public record Identity(String name, List<String> groups, List<String> hosts, boolean client) {
    public static Identity client(String name, String... groups) {
        return new Identity(name, List.of(groups), List.of(), true);
    }

    public static Identity server(String name, List<String> hosts) {
        return new Identity(name, List.of(), List.copyOf(hosts), false);
    }

    /** Returns an identity that is both a server and a client, as etcd members are. */
    public static Identity peer(String name, List<String> hosts) {
        return new Identity(name, List.of(), List.copyOf(hosts), true);
    }

    /** Reads the identity of a certificate that {@link Pki} has issued. */
    public static Identity of(X509Certificate certificate) {
        X500Name subject =
                X500Name.getInstance(certificate.getSubjectX500Principal().getEncoded());
        try {
            return new Identity(
                    String.join("", values(subject, BCStyle.CN)),
                    values(subject, BCStyle.O),
                    Stream.ofNullable(certificate.getSubjectAlternativeNames())
                            .flatMap(Collection::stream)
                            .map(name -> String.valueOf(name.get(1)))
                            .sorted()
                            .toList(),
                    Stream.ofNullable(certificate.getExtendedKeyUsage())
                            .anyMatch(usages -> usages.contains(KeyPurposeId.id_kp_clientAuth.getId())));
        } catch (CertificateParsingException e) {
            throw new InvalidPemException("holds a certificate whose extensions cannot be read");
        }
    }

    private static List<String> values(X500Name subject, ASN1ObjectIdentifier type) {
        return Stream.of(subject.getRDNs(type))
                .map(part -> part.getFirst().getValue().toString())
                .toList();
    }

    X500Name subject() {
        X500NameBuilder subject = new X500NameBuilder(BCStyle.INSTANCE);
        // The values are typed, because the builder would read a string with a leading '#' as hexadecimal DER.
        groups.forEach(group -> subject.addRDN(BCStyle.O, new DERUTF8String(group)));
        return subject.addRDN(BCStyle.CN, new DERUTF8String(name)).build();
    }

    /** Returns the alternative names in a canonical spelling and order, so that equal names compare equal. */
    Set<GeneralName> alternativeNames() {
        Set<GeneralName> names = new LinkedHashSet<>();
        hosts.stream()
                .map(host -> host.toLowerCase(Locale.ROOT))
                .sorted()
                .forEach(host -> names.add(
                        new GeneralName(IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName, host)));
        return names;
    }

    List<KeyPurposeId> purposes() {
        List<KeyPurposeId> purposes = new ArrayList<>();
        if (!hosts.isEmpty()) {
            purposes.add(KeyPurposeId.id_kp_serverAuth);
        }
        if (client) {
            purposes.add(KeyPurposeId.id_kp_clientAuth);
        }
        return purposes;
    }
}
