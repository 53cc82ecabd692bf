package io.hostplane.hostedcluster.cluster.status;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.Examples;
import io.hostplane.testing.WithApiServer;
import io.hostplane.testing.Workspace;
import io.hostplane.text.DocumentReader;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The API server evaluates the example's CEL in Flux's order, as the message of a policy that refuses one cluster's dry runs. */
@WithApiServer
class FluxHealthCheckTest {
    private static KubernetesClient client;
    private static HostedCluster cluster;

    @BeforeAll
    static void installTheExpressions(ApiServer server) throws IOException {
        client = server.client();
        String namespace = server.newNamespace();
        cluster = client.resource(Examples.cluster(
                        namespace, "c", "{infraID: c, clusterID: 00000000-0000-4000-8000-000000000000}"))
                .create();
        JsonNode check = DocumentReader.read(
                        Files.readString(Workspace.checkout().resolve("examples/gitops/flux.yaml")), "the example")
                .get(0)
                .at("/spec/healthCheckExprs/0");
        String health =
                "[object.status].map(status, [object.metadata].map(metadata, (%s) ? 'inProgress' : (%s) ? 'failed' : (%s) ? 'current' : 'inProgress')[0])[0]"
                        .formatted(
                                check.get("inProgress").asText(),
                                check.get("failed").asText(),
                                check.get("current").asText());
        client.resourceList("""
                apiVersion: admissionregistration.k8s.io/v1
                kind: ValidatingAdmissionPolicy
                metadata: {name: flux}
                spec:
                  matchConstraints:
                    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %s}}
                    resourceRules: [{operations: [UPDATE], apiGroups: ['*'], apiVersions: ['*'], resources: [hostedclusters/status]}]
                  validations: [{expression: '!request.dryRun', messageExpression: "%s"}]
                ---
                apiVersion: admissionregistration.k8s.io/v1
                kind: ValidatingAdmissionPolicyBinding
                metadata: {name: flux}
                spec: {policyName: flux, validationActions: [Deny]}
                """.formatted(namespace, health.replace('\n', ' '))).create();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            1, ReconciliationSucceeded=True Available=True AllFieldsApplied=False=FieldsIgnored,     current
            1, ReconciliationSucceeded=True Available=False Hibernated=True,                         current
            0, ReconciliationSucceeded=True Available=True,                                          inProgress
            0, ReconciliationSucceeded=False Available=True,                                         inProgress
            1, ReconciliationSucceeded=True Available=True Progressing=True,                         inProgress
            1, ReconciliationSucceeded=False=Refused Available=True,                                 failed
            1, ReconciliationSucceeded=True Available=True AllFieldsApplied=False=UnknownAnnotation, failed
            """)
    void aClusterIsHealthyOnlyWhileItRunsItsSpec(long generation, String conditions, String health) {
        List<Condition> reported = Stream.of(conditions.split(" ", -1))
                .map(text -> (text + "=AsExpected").split("=", -1))
                .map(words -> new Condition(words[0], words[1], words[2], "", generation, Instant.EPOCH))
                .toList();
        String patch = client.getKubernetesSerialization().asJson(Map.of("status", Map.of("conditions", reported)));
        PatchContext dryRun = new PatchContext.Builder()
                .withPatchType(PatchType.JSON_MERGE)
                .withDryRun(List.of("All"))
                .build();

        eventually(() -> assertThatThrownBy(
                        () -> client.resource(cluster).subresource("status").patch(dryRun, patch))
                .hasMessageContaining("denied request: " + health));
    }
}
