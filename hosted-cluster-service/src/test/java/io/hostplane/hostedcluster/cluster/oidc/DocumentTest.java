package io.hostplane.hostedcluster.cluster.oidc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.Pem;
import io.hostplane.testing.Workspace;
import java.math.BigInteger;
import java.nio.file.Files;
import java.security.KeyFactory;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.interfaces.ECPublicKey;
import java.security.spec.RSAPublicKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocumentTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final KeySource OPENSHIFT = new KeySource("clusters-aws", "sa-signing-key", "service-account.pub");

    @Test
    void theDocumentsAreHyperShiftsForTheSameKey() throws Exception {
        String observed = Files.readString(Workspace.upstream("observed").resolve("aws-up.output.yaml"));
        JsonNode keySet = object(observed, "aws-x7k2p/openid/v1/jwks");
        PublicKey key = KeyFactory.getInstance("RSA")
                .generatePublic(new RSAPublicKeySpec(
                        number(keySet.at("/keys/0/n").asText()),
                        number(keySet.at("/keys/0/e").asText())));

        List<Document> documents = Document.of(
                "aws-x7k2p",
                "https://oidc.example.com/aws-x7k2p",
                read(Pem.write(key).replace("PUBLIC KEY", "RSA PUBLIC KEY")));

        assertThat(documents).hasSize(2);
        for (Document document : documents) {
            assertThat(JSON.<JsonNode>valueToTree(document.content())).isEqualTo(object(observed, document.key()));
        }
    }

    @ParameterizedTest
    @CsvSource({"256, ES256, 32", "384, ES384, 48", "521, ES512, 66"})
    void anEcdsaKeyHasItsCurveAndCoordinatesOfFullLength(int bits, String algorithm, int length) throws Exception {
        ECPublicKey key = (ECPublicKey) newKey("EC", bits);

        Map<String, String> members = JsonWebKey.of(key).members();

        assertThat(members).containsAllEntriesOf(Map.of("kty", "EC", "alg", algorithm, "crv", "P-" + bits));
        assertThat(number(members.get("x"))).isEqualTo(key.getW().getAffineX());
        assertThat(number(members.get("y"))).isEqualTo(key.getW().getAffineY());
        assertThat(List.of(members.get("x"), members.get("y")))
                .allMatch(coordinate -> Base64.getUrlDecoder().decode(coordinate).length == length);
    }

    @Test
    void everyKeyIsListedOnceUnderEitherLabel() throws Exception {
        String rsa = Pem.write(newKey("RSA", 2048));
        String keys = rsa.replace("PUBLIC KEY", "RSA PUBLIC KEY") + Pem.write(newKey("EC", 256)) + rsa;

        List<Document> documents = Document.of("id", "https://issuer.test/id/", read(keys));

        assertThat(JSON.valueToTree(documents.get(0).content()).findValuesAsText("alg"))
                .containsExactly("RS256", "ES256");
        assertThat(documents.get(1).content())
                .containsEntry("issuer", "https://issuer.test/id/")
                .containsEntry("jwks_uri", "https://issuer.test/id/openid/v1/jwks")
                .containsEntry("id_token_signing_alg_values_supported", List.of("ES256", "RS256"));
        assertThat(documents).extracting(Document::key).containsExactlyInAnyOrderElementsOf(Document.keys("id"));
    }

    @Test
    void anUnreadableKeyIsNamed() {
        assertThatThrownBy(() -> read("no key"))
                .isInstanceOf(Problem.class)
                .hasMessageContaining(
                        "'service-account.pub' of Secret clusters-aws/sa-signing-key holds no PEM public key");
    }

    private static List<JsonWebKey> read(String pem) {
        return OPENSHIFT.read(
                Secrets.of(OPENSHIFT.namespace(), OPENSHIFT.secret(), Map.of("service-account.pub", pem)));
    }

    private static PublicKey newKey(String algorithm, int bits) throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(bits);
        return generator.generateKeyPair().getPublic();
    }

    private static BigInteger number(String base64) {
        return new BigInteger(1, Base64.getUrlDecoder().decode(base64));
    }

    /** The file has the bucket's objects in comments, each under a heading. */
    private static JsonNode object(String observed, String key) throws Exception {
        String heading = "# S3 object oidc/" + key + ":";
        return JSON.readTree(
                observed.substring(observed.indexOf(heading) + heading.length()).replace("\n#", "\n"));
    }
}
