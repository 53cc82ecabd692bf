package io.hostplane.client.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.certificates.v1.CertificateSigningRequest;
import io.fabric8.kubernetes.api.model.certificates.v1.CertificateSigningRequestBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.client.ClientException;
import io.hostplane.pki.CertificateRequest;
import io.hostplane.pki.Identity;
import io.hostplane.pki.IdentityProof;
import io.hostplane.pki.KeyAlgorithm;
import java.net.HttpURLConnection;
import java.util.Base64;
import java.util.UUID;

/**
 * The token that identifies the caller to a service. It is the kubeconfig's own token if that alone determines the user, and otherwise an
 * {@link IdentityProof}.
 */
final class CallerToken implements AutoCloseable {
    private final String value;
    private final Runnable withdrawal;

    private CallerToken(String value, Runnable withdrawal) {
        this.value = value;
        this.withdrawal = withdrawal;
    }

    static CallerToken of(Management management) {
        return management
                .identifyingToken()
                .map(token -> new CallerToken(token, () -> {}))
                .orElseGet(() -> prove(management.client()));
    }

    String value() {
        return value;
    }

    @Override
    public void close() {
        try {
            withdrawal.run();
        } catch (KubernetesClientException e) {
            // The caller may lack the right to delete the request. The proof expires, and Kubernetes removes it within
            // a day.
        }
    }

    private static CallerToken prove(KubernetesClient client) {
        String secret = UUID.randomUUID().toString();
        // The API server accepts only a well-formed request. The key is never used, and is thrown away.
        String request =
                CertificateRequest.write(Identity.client("hostplane-caller"), KeyAlgorithm.ECDSA_P256.generate());
        try {
            CertificateSigningRequest made = client.resource(new CertificateSigningRequestBuilder()
                            .withNewMetadata()
                            .withName(IdentityProof.name(secret))
                            .endMetadata()
                            .withNewSpec()
                            .withSignerName(IdentityProof.SIGNER)
                            .withUsages("digital signature")
                            .withRequest(Base64.getEncoder().encodeToString(request.getBytes(UTF_8)))
                            .endSpec()
                            .build())
                    .create();
            return new CallerToken(
                    new IdentityProof(made.getMetadata().getUid(), secret).token(), client.resource(made)::delete);
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_FORBIDDEN) {
                throw e;
            }
            throw new ClientException(
                    "With a client certificate or an impersonated user, the services know a caller by a CertificateSigningRequest, and you may not create one. Ask for the right to create certificatesigningrequests, or use a token.",
                    e);
        }
    }
}
