package io.hostplane.e2e;

import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.authentication.TokenRequestBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.apply.Secrets;
import io.hostplane.local.management.LocalClients;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Kubeconfig;
import java.util.Base64;
import java.util.Map;
import java.util.function.Function;

/** What a user does with a guest. */
public final class Guests {
    private Guests() {}

    static String defaultToken(KubernetesClient guest) {
        eventually(() -> guest.serviceAccounts()
                .inNamespace("default")
                .withName("default")
                .require());
        return guest.serviceAccounts()
                .inNamespace("default")
                .withName("default")
                .tokenRequest(new TokenRequestBuilder().withNewSpec().endSpec().build())
                .getStatus()
                .getToken();
    }

    /** A client that trusts and calls the guest as its admin does, but shows other credentials. */
    static KubernetesClient as(KubernetesClient guest, Function<Kubeconfig, String> credentials) {
        String authority =
                new String(Base64.getDecoder().decode(guest.getConfiguration().getCaCertData()), UTF_8);
        return LocalClients.open(
                credentials.apply(new Kubeconfig("guest", guest.getMasterUrl().toString(), authority)), "test");
    }

    static KubernetesClient withToken(KubernetesClient guest, String token) {
        return as(guest, kubeconfig -> kubeconfig.withToken("user", token));
    }

    /** Who the guest takes the client for. Closes the client. */
    static String whoIs(KubernetesClient client) {
        try (client) {
            String review = client.raw(
                    "/apis/authentication.k8s.io/v1/selfsubjectreviews",
                    "POST",
                    Map.of("apiVersion", "authentication.k8s.io/v1", "kind", "SelfSubjectReview"));
            return client.getKubernetesSerialization()
                    .unmarshal(review, JsonNode.class)
                    .at("/status/userInfo/username")
                    .asText();
        }
    }

    public static void store(KubernetesClient guest, String name, String value) {
        guest.resource(Secrets.of("default", name, Map.of("value", value))).create();
    }

    public static String stored(KubernetesClient guest, String name) {
        return Secrets.text(
                        guest.secrets().inNamespace("default").withName(name).require(), "value")
                .orElseThrow();
    }

    static Credential credential(Secret secret, String prefix) {
        return Credential.read(
                Secrets.text(secret, prefix + ".crt").orElseThrow(),
                Secrets.text(secret, prefix + ".key").orElseThrow());
    }
}
