package io.hostplane.common.spec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.Credential;
import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Pem;
import java.security.KeyPair;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Reads the keys that users supply in Secrets. */
public final class UserKeys {
    private static final Set<Integer> AES_KEY_LENGTHS = Set.of(16, 24, 32);

    private static final String A_KEY = "an RSA or ECDSA key";

    private UserKeys() {}

    public static byte[] entry(Secret secret, String name) {
        return Secrets.bytes(secret, name)
                .orElseThrow(() ->
                        Problem.invalid("%s has no entry '%s'. Add it.".formatted(Metadata.describe(secret), name)));
    }

    public static byte[] encryptionKey(Secret secret) {
        byte[] key = entry(secret, Names.USER_KEY);
        if (!AES_KEY_LENGTHS.contains(key.length)) {
            throw Problem.invalid(
                    "The entry '%s' of %s has %d bytes. Make it 16, 24 or 32 bytes, with no line end added."
                            .formatted(Names.USER_KEY, Metadata.describe(secret), key.length));
        }
        return key;
    }

    public static KeyPair signingKey(Secret secret) {
        return pem(secret, Names.USER_KEY, Pem::readKey, A_KEY);
    }

    /** The public keys of earlier signing keys, whose tokens are still accepted. */
    public static List<PublicKey> oldPublicKeys(Secret secret) {
        return secret.getData().containsKey(Names.OLD_PUBLIC_KEY)
                ? pem(secret, Names.OLD_PUBLIC_KEY, Pem::readPublicKeys, A_KEY)
                : List.of();
    }

    /** The entries of an etcd client Secret, in normalized PEM, so that every program can read them. */
    public static Map<String, String> etcdClient(Secret secret) {
        List<X509Certificate> authorities = pem(secret, Names.ETCD_CLIENT_CA, Pem::readCertificates, "etcd's CA");
        String key = Pem.write(pem(secret, Names.ETCD_CLIENT_KEY, Pem::readKey, A_KEY));
        Credential client = pem(
                secret,
                Names.ETCD_CLIENT_CERTIFICATE,
                certificates -> Credential.read(certificates, key),
                "the key's certificate");
        return Map.of(
                Names.ETCD_CLIENT_CA,
                authorities.stream().map(Pem::write).collect(joining()),
                Names.ETCD_CLIENT_CERTIFICATE,
                client.bundlePem(),
                Names.ETCD_CLIENT_KEY,
                key);
    }

    private static <T> T pem(Secret secret, String name, Function<String, T> reader, String wanted) {
        try {
            return reader.apply(new String(entry(secret, name), UTF_8));
        } catch (InvalidPemException e) {
            throw Problem.invalid("The entry '%s' of %s %s. Store %s there, in PEM."
                    .formatted(name, Metadata.describe(secret), e.getMessage(), wanted));
        }
    }
}
