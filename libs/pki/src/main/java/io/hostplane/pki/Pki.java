package io.hostplane.pki;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.asn1.x509.SubjectKeyIdentifier;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** Issues CAs and leaf certificates. {@link Renewal} decides when. */
public final class Pki {
    /** Lets a machine whose clock is behind accept a new certificate. */
    static final Duration BACKDATE = Duration.ofMinutes(5);

    private static final SecureRandom RANDOM = new SecureRandom();

    private final Clock clock;
    private final KeyAlgorithm algorithm;
    private final Duration authorityLifetime;
    private final Duration leafLifetime;

    public Pki(Clock clock, KeyAlgorithm algorithm, Duration authorityLifetime, Duration leafLifetime) {
        this.clock = clock;
        this.algorithm = algorithm;
        this.authorityLifetime = authorityLifetime;
        this.leafLifetime = leafLifetime;
    }

    /** Uses ECDSA P-256, with a lifetime of ten years for CAs and of one year for leaf certificates. */
    public static Pki withDefaults(Clock clock) {
        return new Pki(clock, KeyAlgorithm.ECDSA_P256, Duration.ofDays(3650), Duration.ofDays(365));
    }

    public KeyPair newKey() {
        return algorithm.generate();
    }

    /** Generates a key for a consumer that accepts only RSA. */
    public KeyPair newRsaKey() {
        return (algorithm.isRsa() ? algorithm : KeyAlgorithm.RSA_2048).generate();
    }

    public Credential newAuthority(String name) {
        KeyPair key = newKey();
        X500Name subject = Identity.client(name).subject();
        try {
            X509v3CertificateBuilder builder = builder(
                            subject, subject, key, clock.instant().plus(authorityLifetime))
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(true))
                    .addExtension(
                            Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign | KeyUsage.digitalSignature))
                    .addExtension(
                            Extension.subjectKeyIdentifier,
                            false,
                            new JcaX509ExtensionUtils().createSubjectKeyIdentifier(key.getPublic()));
            return sign(builder, key, key.getPrivate());
        } catch (IOException | GeneralSecurityException | OperatorCreationException e) {
            throw new IllegalStateException("Cannot make the CA " + name, e);
        }
    }

    /** Issues a leaf certificate with a new key. It expires no later than its CA. */
    public Credential issue(Identity identity, Credential authority) {
        KeyPair key = newKey();
        Instant end = Collections.min(List.of(
                clock.instant().plus(leafLifetime),
                authority.certificate().getNotAfter().toInstant()));
        int usage = KeyUsage.digitalSignature | (algorithm.isRsa() ? KeyUsage.keyEncipherment : 0);
        try {
            X509CertificateHolder issuer = new JcaX509CertificateHolder(authority.certificate());
            X509v3CertificateBuilder builder = builder(issuer.getSubject(), identity.subject(), key, end)
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
                    .addExtension(Extension.keyUsage, true, new KeyUsage(usage))
                    .addExtension(
                            Extension.extendedKeyUsage,
                            false,
                            new ExtendedKeyUsage(identity.purposes().toArray(KeyPurposeId[]::new)));
            SubjectKeyIdentifier issuerKey = SubjectKeyIdentifier.fromExtensions(issuer.getExtensions());
            if (issuerKey != null) {
                builder.addExtension(
                        Extension.authorityKeyIdentifier,
                        false,
                        new AuthorityKeyIdentifier(issuerKey.getKeyIdentifier()));
            }
            if (!identity.hosts().isEmpty()) {
                builder.addExtension(
                        Extension.subjectAlternativeName,
                        false,
                        new GeneralNames(identity.alternativeNames().toArray(GeneralName[]::new)));
            }
            return sign(builder, key, authority.key().getPrivate());
        } catch (IOException | GeneralSecurityException | OperatorCreationException e) {
            throw new IllegalStateException("Cannot issue a certificate for " + identity.name(), e);
        }
    }

    private X509v3CertificateBuilder builder(X500Name issuer, X500Name subject, KeyPair key, Instant end) {
        BigInteger serial = new BigInteger(126, RANDOM).add(BigInteger.ONE);
        return new JcaX509v3CertificateBuilder(
                issuer, serial, Date.from(clock.instant().minus(BACKDATE)), Date.from(end), subject, key.getPublic());
    }

    private static Credential sign(X509v3CertificateBuilder builder, KeyPair key, PrivateKey signer)
            throws OperatorCreationException, CertificateException {
        String signature = signer.getAlgorithm().equals("RSA") ? "SHA256withRSA" : "SHA256withECDSA";
        X509Certificate certificate = new JcaX509CertificateConverter()
                .getCertificate(builder.build(new JcaContentSignerBuilder(signature).build(signer)));
        return new Credential(key, certificate, List.of(certificate));
    }
}
