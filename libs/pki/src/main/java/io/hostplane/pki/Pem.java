package io.hostplane.pki;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.NoSuchAlgorithmException;
import java.security.PublicKey;
import java.security.cert.CertificateEncodingException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.params.RSAKeyParameters;
import org.bouncycastle.crypto.params.RSAPrivateCrtKeyParameters;
import org.bouncycastle.crypto.util.PrivateKeyFactory;
import org.bouncycastle.crypto.util.SubjectPublicKeyInfoFactory;
import org.bouncycastle.openssl.PEMEncryptedKeyPair;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;
import org.bouncycastle.util.io.pem.PemObject;
import org.jspecify.annotations.Nullable;

/** Reads and writes PEM. Reading takes bundles, in any order, with any line ends, indentation or BOM. */
public final class Pem {
    /** Longer text is refused, because a Secret cannot hold more. */
    private static final int MAX_LENGTH = 1 << 20;

    private static final Base64.Encoder BASE64 = Base64.getMimeEncoder(64, new byte[] {'\n'});

    private Pem() {}

    /** The first private key, in PKCS#1, PKCS#8 or SEC1 form, with the public key that belongs to it. */
    public static KeyPair readKey(String pem) {
        for (Object block : blocks(pem)) {
            if (block instanceof PEMKeyPair pair) {
                return keyPair(pair.getPrivateKeyInfo());
            }
            if (block instanceof PrivateKeyInfo info) {
                return keyPair(info);
            }
            if (block instanceof PEMEncryptedKeyPair || block instanceof PKCS8EncryptedPrivateKeyInfo) {
                throw new InvalidPemException("holds a key with a passphrase; store it without one");
            }
        }
        throw new InvalidPemException("holds no PEM private key");
    }

    /** Every certificate, in order; at least one. */
    public static List<X509Certificate> readCertificates(String pem) {
        List<X509Certificate> certificates = new ArrayList<>();
        for (Object block : blocks(pem)) {
            if (block instanceof X509CertificateHolder holder) {
                try {
                    certificates.add(new JcaX509CertificateConverter().getCertificate(holder));
                } catch (CertificateException e) {
                    throw new InvalidPemException("holds a damaged certificate");
                }
            }
        }
        if (certificates.isEmpty()) {
            throw new InvalidPemException("holds no PEM certificate");
        }
        return List.copyOf(certificates);
    }

    /** Every public key, in order; at least one. */
    public static List<PublicKey> readPublicKeys(String pem) {
        List<PublicKey> keys = blocks(pem).stream()
                .filter(SubjectPublicKeyInfo.class::isInstance)
                .map(block -> publicKey((SubjectPublicKeyInfo) block))
                .toList();
        if (keys.isEmpty()) {
            throw new InvalidPemException("holds no PEM public key");
        }
        return keys;
    }

    /** The private key, as PKCS#1 or SEC1: the forms from which every Kubernetes client tells the algorithm. */
    public static String write(KeyPair key) {
        try {
            PrivateKeyInfo info = PrivateKeyInfo.getInstance(key.getPrivate().getEncoded());
            if (key.getPrivate() instanceof java.security.interfaces.ECPrivateKey ec) {
                // The JDK leaves the curve and the public point out of the inner structure.
                ECPrivateKey complete = new ECPrivateKey(
                        ec.getParams().getOrder().bitLength(),
                        ec.getS(),
                        SubjectPublicKeyInfo.getInstance(key.getPublic().getEncoded())
                                .getPublicKeyData(),
                        info.getPrivateKeyAlgorithm().getParameters());
                return block("EC PRIVATE KEY", complete.getEncoded());
            }
            return block(
                    "RSA PRIVATE KEY", info.parsePrivateKey().toASN1Primitive().getEncoded());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String write(PublicKey key) {
        return block("PUBLIC KEY", key.getEncoded());
    }

    public static String write(X509Certificate certificate) {
        try {
            return block("CERTIFICATE", certificate.getEncoded());
        } catch (CertificateEncodingException e) {
            throw new IllegalStateException(e);
        }
    }

    static String block(String type, byte[] der) {
        return "-----BEGIN " + type + "-----\n" + BASE64.encodeToString(der) + "\n-----END " + type + "-----\n";
    }

    static List<Object> blocks(String pem) {
        if (pem.length() > MAX_LENGTH) {
            throw new InvalidPemException("is larger than 1 MiB");
        }
        String plain = pem.replace("\uFEFF", "").lines().map(String::strip).collect(joining("\n"));
        List<Object> blocks = new ArrayList<>();
        try (PEMParser parser = new LenientParser(plain)) {
            for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                blocks.add(block);
            }
        } catch (IOException | RuntimeException e) {
            throw new InvalidPemException("holds a damaged or unknown PEM block, number " + (blocks.size() + 1));
        }
        return blocks;
    }

    private static KeyPair keyPair(PrivateKeyInfo info) {
        KeyFactory factory = factory(info.getPrivateKeyAlgorithm());
        try {
            SubjectPublicKeyInfo publicPart = SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(
                    publicPart(PrivateKeyFactory.createKey(info)));
            return new KeyPair(
                    factory.generatePublic(new X509EncodedKeySpec(publicPart.getEncoded())),
                    factory.generatePrivate(new PKCS8EncodedKeySpec(info.getEncoded())));
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            throw new InvalidPemException("holds a damaged private key");
        }
    }

    private static AsymmetricKeyParameter publicPart(AsymmetricKeyParameter key) {
        if (key instanceof ECPrivateKeyParameters ec) {
            return new ECPublicKeyParameters(ec.getParameters().getG().multiply(ec.getD()), ec.getParameters());
        }
        RSAPrivateCrtKeyParameters rsa = (RSAPrivateCrtKeyParameters) key;
        return new RSAKeyParameters(false, rsa.getModulus(), rsa.getPublicExponent());
    }

    private static PublicKey publicKey(SubjectPublicKeyInfo info) {
        try {
            return factory(info.getAlgorithm()).generatePublic(new X509EncodedKeySpec(info.getEncoded()));
        } catch (IOException | GeneralSecurityException e) {
            throw new InvalidPemException("holds a damaged public key");
        }
    }

    private static KeyFactory factory(AlgorithmIdentifier identifier) {
        ASN1ObjectIdentifier algorithm = identifier.getAlgorithm();
        boolean ec = algorithm.equals(X9ObjectIdentifiers.id_ecPublicKey);
        if (!ec && !algorithm.equals(PKCSObjectIdentifiers.rsaEncryption)) {
            throw new InvalidPemException("holds a key that is neither RSA nor ECDSA");
        }
        try {
            return KeyFactory.getInstance(ec ? "EC" : "RSA");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** HyperShift labels a public key in PKIX form {@code RSA PUBLIC KEY}, which stands for PKCS#1. Both are read. */
    private static final class LenientParser extends PEMParser {
        LenientParser(String pem) {
            super(new StringReader(pem));
        }

        @Override
        public @Nullable PemObject readPemObject() throws IOException {
            PemObject block = super.readPemObject();
            return block != null
                            && block.getType().equals("RSA PUBLIC KEY")
                            && ASN1Sequence.getInstance(block.getContent()).getObjectAt(0) instanceof ASN1Sequence
                    ? new PemObject("PUBLIC KEY", block.getContent())
                    : block;
        }
    }
}
