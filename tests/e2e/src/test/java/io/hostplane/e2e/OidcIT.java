package io.hostplane.e2e;

import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.common.apply.Secrets;
import io.hostplane.pki.Pem;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.Minio;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.net.Proxy;
import java.net.URI;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.ECParameterSpec;
import java.security.spec.ECPoint;
import java.security.spec.ECPublicKeySpec;
import java.security.spec.RSAPublicKeySpec;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Verifies real tokens as an outsider does, who has nothing but the token and reads the bucket anonymously. */
@SharedHostplane.Together
@Lengthy
class OidcIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final ECGenParameterSpec P256 = new ECGenParameterSpec("secp256r1");
    private static final Map<String, String> SIGNATURES =
            Map.of("RS256", "SHA256withRSA", "ES256", "SHA256withECDSAinP1363Format");

    @Test
    void aGuestsTokenVerifiesAgainstTheBucketAlsoAfterItsKeyChanges(LocalHostplane hostplane) throws Exception {
        Minio minio = Minio.shared();
        String issuer = minio.endpoint() + "/" + SharedHostplane.BUCKET + "/public-1";
        ClusterHandle cluster = hostplane.create("public", "{infraID: public-1, issuerURL: '%s'}".formatted(issuer));
        cluster.awaitSettled().awaitCondition(ConditionTypes.VALID_OIDC_CONFIGURATION, "True");

        String first = token(cluster);
        assertVerifies(first, issuer, "RS256");

        KeyPairGenerator keys = KeyPairGenerator.getInstance("EC");
        keys.initialize(P256);
        hostplane
                .management()
                .resource(Secrets.of("clusters", "public-key", Map.of("key", Pem.write(keys.generateKeyPair()))))
                .create();
        cluster.patchSpec("{\"serviceAccountSigningKey\": {\"name\": \"public-key\"}}");
        cluster.awaitSettled();

        eventually(() -> assertVerifies(token(cluster), issuer, "ES256"));
        assertVerifies(first, issuer, "RS256");

        assertThat(minio.keys(SharedHostplane.BUCKET, "public-1/")).hasSize(2);
        cluster.deleteAndAwait();
        assertThat(minio.keys(SharedHostplane.BUCKET, "public-1/")).isEmpty();
    }

    private static String token(ClusterHandle cluster) {
        try (KubernetesClient guest = cluster.connect()) {
            return Guests.defaultToken(guest);
        }
    }

    private static void assertVerifies(String token, String issuer, String algorithm)
            throws IOException, GeneralSecurityException {
        String[] parts = token.split("\\.", -1);
        JsonNode header = JSON.readTree(decode(parts[0]));
        assertThat(header.get("alg").asText()).isEqualTo(algorithm);
        assertThat(JSON.readTree(decode(parts[1])).get("iss").asText()).isEqualTo(issuer);

        JsonNode discovery = fetch(issuer + "/.well-known/openid-configuration");
        assertThat(discovery.get("issuer").asText()).isEqualTo(issuer);
        assertThat(discovery.get("id_token_signing_alg_values_supported")).contains(header.get("alg"));
        JsonNode key = fetch(discovery.get("jwks_uri").asText())
                .get("keys")
                .valueStream()
                .filter(candidate -> candidate.get("kid").equals(header.get("kid")))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No published key has the ID " + header.get("kid")));

        Signature signature =
                Signature.getInstance(SIGNATURES.get(key.get("alg").asText()));
        signature.initVerify(publicKey(key));
        signature.update((parts[0] + "." + parts[1]).getBytes(UTF_8));
        assertThat(signature.verify(decode(parts[2]))).isTrue();
    }

    private static PublicKey publicKey(JsonNode key) throws GeneralSecurityException {
        KeyFactory factory = KeyFactory.getInstance(key.get("kty").asText());
        if (key.has("n")) {
            return factory.generatePublic(new RSAPublicKeySpec(number(key, "n"), number(key, "e")));
        }
        AlgorithmParameters curve = AlgorithmParameters.getInstance("EC");
        curve.init(P256);
        return factory.generatePublic(new ECPublicKeySpec(
                new ECPoint(number(key, "x"), number(key, "y")), curve.getParameterSpec(ECParameterSpec.class)));
    }

    private static JsonNode fetch(String url) throws IOException {
        try (InputStream body =
                URI.create(url).toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            return JSON.readTree(body);
        }
    }

    private static BigInteger number(JsonNode key, String member) {
        return new BigInteger(1, decode(key.get(member).asText()));
    }

    private static byte[] decode(String base64) {
        return Base64.getUrlDecoder().decode(base64);
    }
}
