package io.hostplane.client.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.certificates.v1.CertificateSigningRequest;
import io.fabric8.kubernetes.api.model.certificates.v1.CertificateSigningRequestBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientTimeoutException;
import io.hostplane.client.ClientException;
import io.hostplane.pki.CertificateRequest;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.KeyAlgorithm;
import io.hostplane.pki.Kubeconfig;
import io.hostplane.pki.Pem;
import io.hostplane.text.DocumentReader;
import java.security.KeyPair;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * A guest's admin kubeconfig. Only inline data is accepted, because a credential plugin would let whoever can write the Secret run a
 * program on this machine.
 */
record AdminAccess(String text, String server, String authorities, String user, Credential credential) {
    private static final int SIGNING_SECONDS = 90;

    static AdminAccess read(String text, String cluster) {
        try {
            JsonNode config = DocumentReader.read(text, "the kubeconfig").get(0);
            JsonNode user = config.at("/users/0/user");
            Function<JsonNode, String> decoded =
                    value -> new String(Base64.getDecoder().decode(value.asText()), UTF_8);
            if (config.path("users").size() != 1 || user.size() != 2) {
                throw new IllegalArgumentException("More than a certificate and its key");
            }
            return new AdminAccess(
                    text,
                    config.at("/clusters/0/cluster/server").asText(),
                    decoded.apply(config.at("/clusters/0/cluster/certificate-authority-data")),
                    config.at("/users/0/name").asText(),
                    Credential.read(
                            decoded.apply(user.path("client-certificate-data")),
                            decoded.apply(user.path("client-key-data"))));
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new ClientException(
                    "The kubeconfig Secret of %s holds more, or less, than one inline certificate. Delete it, and it is published again."
                            .formatted(cluster),
                    e);
        }
    }

    /** Has the guest's own signer issue a client certificate, so no CA key is read. The new key never leaves this machine. */
    Credential certify(Identity identity, Duration life) {
        KeyPair key = KeyAlgorithm.ECDSA_P256.generate();
        try (KubernetesClient guest = connect()) {
            var requests = guest.certificates().v1().certificateSigningRequests();
            var request = requests.resource(requests.resource(new CertificateSigningRequestBuilder()
                            .withNewMetadata()
                            .withGenerateName("hostplane-kubeconfig-")
                            .endMetadata()
                            .withNewSpec()
                            .withSignerName("kubernetes.io/kube-apiserver-client")
                            .withUsages("digital signature", "client auth")
                            .withExpirationSeconds((int) life.toSeconds())
                            .withRequest(Base64.getEncoder()
                                    .encodeToString(CertificateRequest.write(identity, key)
                                            .getBytes(UTF_8)))
                            .endSpec()
                            .build())
                    .create());
            request.approve();
            CertificateSigningRequest signed = request.waitUntilCondition(
                    it -> it != null && it.getStatus().getCertificate() != null, SIGNING_SECONDS, TimeUnit.SECONDS);
            return Credential.read(
                    new String(Base64.getDecoder().decode(signed.getStatus().getCertificate()), UTF_8), Pem.write(key));
        } catch (KubernetesClientTimeoutException e) {
            throw new ClientException(
                    "The cluster's kube-controller-manager has not signed the certificate within %d s."
                            .formatted(SIGNING_SECONDS),
                    e);
        }
    }

    /** Takes nothing from the environment: no other kubeconfig, and no proxy. */
    private KubernetesClient connect() {
        Config config =
                Config.fromKubeconfig(new Kubeconfig("guest", server, authorities).withCertificate(user, credential));
        config.setUserAgent("hostplane-cli");
        config.setHttpsProxy(null);
        config.setHttp2Disable(true);
        config.setRequestRetryBackoffLimit(4);
        config.setRequestTimeout(30_000);
        return new KubernetesClientBuilder().withConfig(config).build();
    }

    @Override
    public String toString() {
        return "Admin access to " + server;
    }
}
