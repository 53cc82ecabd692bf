package io.hostplane.e2e.lab;

import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpsServer;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pki;
import io.hostplane.testing.ClusterHandle;
import java.io.IOException;
import java.time.Clock;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A control plane's NetworkPolicies under a plugin that enforces them. */
@InLab
class IsolationLab {
    /** The test gives it to the lab's node. */
    private static final String LINK_LOCAL = "169.254.77.7";

    private static final String SERVICE = "10.96.0.77";
    private static final int PORT = 18_443;

    @Test
    void aGuestWorksAndItsWebhooksReachNothingOfTheManagementCluster(Lab lab) throws IOException {
        assumeTrue(lab.enforcesPolicies(), "kube-router was not on PATH when the lab started");
        ClusterHandle cluster = lab.create("fenced", "{}");
        lab.onNode("ip", "address", "replace", LINK_LOCAL + "/32", "dev", "lo").succeeded();
        String pod = startRelays(lab, cluster.namespace());
        cluster.awaitSettled();
        cluster.awaitCondition(ConditionTypes.AVAILABLE, "True");
        cluster.awaitCondition(ConditionTypes.BACKED_UP, "True");

        Map<String, String> closed = Map.of(
                "pod", pod + ":" + PORT,
                "pod-at-port-53", pod + ":53",
                "service", SERVICE + ":" + PORT,
                "node", lab.nodeIpv4() + ":" + PORT,
                "link-local", LINK_LOCAL + ":" + PORT);
        Pki pki = Pki.withDefaults(Clock.systemUTC());
        Credential authority = pki.newAuthority("webhook-ca");
        List<String> addresses = List.of(Lab.HUB, pod, SERVICE, lab.nodeIpv4(), LINK_LOCAL);
        HttpsServer webhook = RefusingWebhook.start(pki.issue(Identity.server("webhook", addresses), authority), PORT);
        try (KubernetesClient guest = cluster.connect()) {
            register(guest, "outside", Lab.HUB + ":" + PORT, authority);
            closed.forEach((name, address) -> register(guest, name, address, authority));

            eventually(() -> assertThat(call(lab, cluster, "outside")).contains(RefusingWebhook.WORDS));
            closed.forEach((name, address) -> eventually(() ->
                    assertThat(call(lab, cluster, name)).contains("failed calling webhook", "dial tcp " + address)));

            // So it was the policy that stood in the way, and nothing else.
            lab.apply("""
                    apiVersion: networking.k8s.io/v1
                    kind: NetworkPolicy
                    metadata: {namespace: %s, name: open}
                    spec: {podSelector: {}, policyTypes: [Egress], egress: [{}]}
                    """.formatted(cluster.controlPlaneNamespace())).succeeded();
            closed.keySet()
                    .forEach(name -> eventually(
                            () -> assertThat(call(lab, cluster, name)).contains(RefusingWebhook.WORDS)));
        } finally {
            webhook.stop(0);
            lab.onNode("ip", "address", "delete", LINK_LOCAL + "/32", "dev", "lo")
                    .succeeded();
        }
    }

    /** busybox has no TLS server, so a pod and the node pass their connections on to the webhook. Returns the pod's address. */
    private static String startRelays(Lab lab, String namespace) {
        eventually(() -> lab.apply("""
                apiVersion: v1
                kind: Pod
                metadata: {namespace: %1$s, name: relay, labels: {app: relay}}
                spec:
                  terminationGracePeriodSeconds: 1
                  containers:
                    - {name: high, image: "%2$s", command: [nc, -ll, -p, "%4$d", -e, nc, %3$s, "%4$d"]}
                    - {name: dns, image: "%2$s", command: [nc, -ll, -p, "53", -e, nc, %3$s, "%4$d"]}
                ---
                apiVersion: v1
                kind: Pod
                metadata: {namespace: %1$s, name: on-node}
                spec:
                  terminationGracePeriodSeconds: 1
                  hostNetwork: true
                  containers:
                    - {name: high, image: "%2$s", command: [nc, -ll, -p, "%4$d", -e, nc, %3$s, "%4$d"]}
                ---
                apiVersion: v1
                kind: Service
                metadata: {namespace: %1$s, name: relay}
                spec: {clusterIP: %5$s, selector: {app: relay}, ports: [{port: %4$d}]}
                """.formatted(namespace, Lab.BUSYBOX, Lab.HUB, PORT, SERVICE))
                .succeeded());
        lab.kubectl("--namespace", namespace, "wait", "--for=condition=Ready", "--timeout=2m", "pods", "--all")
                .succeeded();
        return lab.management()
                .pods()
                .inNamespace(namespace)
                .withName("relay")
                .require()
                .getStatus()
                .getPodIP();
    }

    /** A webhook for the ResourceQuota of this name. */
    private static void register(KubernetesClient guest, String name, String address, Credential authority) {
        guest.resource("""
                apiVersion: admissionregistration.k8s.io/v1
                kind: ValidatingWebhookConfiguration
                metadata: {name: %1$s}
                webhooks:
                  - name: %1$s.lab.test
                    admissionReviewVersions: [v1]
                    sideEffects: None
                    timeoutSeconds: 5
                    rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [resourcequotas]}]
                    matchConditions: [{name: own, expression: "object.metadata.name == '%1$s'"}]
                    clientConfig: {url: "https://%2$s/", caBundle: %3$s}
                """.formatted(
                        name,
                        address,
                        Base64.getEncoder()
                                .encodeToString(authority.certificatePem().getBytes(UTF_8))))
                .create();
    }

    private static String call(Lab lab, ClusterHandle cluster, String webhook) {
        return lab.kubectl(cluster, "create", "quota", webhook, "--dry-run=server")
                .failed();
    }
}
