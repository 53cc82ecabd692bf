package io.hostplane.pki;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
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

    /** Serves and connects, as etcd members do. */
    public static Identity peer(String name, List<String> hosts) {
        return new Identity(name, List.of(), List.copyOf(hosts), true);
    }

    X500Name subject() {
        X500NameBuilder subject = new X500NameBuilder(BCStyle.INSTANCE);
        // Typed values: given a string, the builder would read a leading '#' as hexadecimal DER.
        groups.forEach(group -> subject.addRDN(BCStyle.O, new DERUTF8String(group)));
        return subject.addRDN(BCStyle.CN, new DERUTF8String(name)).build();
    }

    /** In one spelling and order, so that equal names compare equal. */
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
