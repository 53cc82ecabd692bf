package io.hostplane.pki;

import java.security.GeneralSecurityException;
import java.security.cert.CertificateEncodingException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.Extensions;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateHolder;

/** Decides when a leaf certificate must be issued again. The only reasons are its names, its CA and its age. */
public final class Renewal {
    private Renewal() {}

    public static boolean isDue(Credential leaf, Identity identity, Credential authority, Instant now) {
        return !describes(leaf.certificate(), identity)
                || !isSignedBy(leaf.certificate(), authority.certificate())
                || !now.isBefore(dueAt(leaf, authority));
    }

    /**
     * Returns the time two thirds into the leaf's life. A leaf that expires with its CA is never due, because a new one would last no
     * longer.
     */
    public static Instant dueAt(Credential leaf, Credential authority) {
        return leaf.certificate()
                        .getNotAfter()
                        .toInstant()
                        .isBefore(authority.certificate().getNotAfter().toInstant())
                ? dueAt(leaf.certificate())
                : Instant.MAX;
    }

    /** Returns the time two thirds into the life of a certificate that {@link Pki} has issued. */
    public static Instant dueAt(X509Certificate certificate) {
        Instant issued = issuedAt(certificate);
        Instant expires = certificate.getNotAfter().toInstant();
        return expires.minus(Duration.between(issued, expires).dividedBy(3));
    }

    /** Returns when {@link Pki} issued the certificate. */
    public static Instant issuedAt(X509Certificate certificate) {
        return certificate.getNotBefore().toInstant().plus(Pki.BACKDATE);
    }

    /** Returns when the last tenth of a CA's life begins. */
    public static Instant rotationDueAt(X509Certificate authority) {
        Instant expires = authority.getNotAfter().toInstant();
        return expires.minus(Duration.between(issuedAt(authority), expires).dividedBy(10));
    }

    private static boolean describes(X509Certificate certificate, Identity identity) {
        X509CertificateHolder holder;
        try {
            holder = new JcaX509CertificateHolder(certificate);
        } catch (CertificateEncodingException e) {
            return false;
        }
        Extensions extensions = holder.getExtensions();
        GeneralNames names = GeneralNames.fromExtensions(extensions, Extension.subjectAlternativeName);
        ExtendedKeyUsage usage = ExtendedKeyUsage.fromExtensions(extensions);
        // Compared as DER: X500Name.equals ignores letter case, and Kubernetes does not.
        return holder.getSubject().toASN1Primitive().equals(identity.subject().toASN1Primitive())
                && identity.alternativeNames().equals(names == null ? Set.of() : Set.copyOf(List.of(names.getNames())))
                && usage != null
                && List.of(usage.getUsages()).equals(identity.purposes());
    }

    public static boolean isSignedBy(X509Certificate certificate, X509Certificate authority) {
        try {
            certificate.verify(authority.getPublicKey());
            return certificate.getIssuerX500Principal().equals(authority.getSubjectX500Principal());
        } catch (GeneralSecurityException e) {
            return false;
        }
    }
}
