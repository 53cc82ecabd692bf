package io.hostplane.hostedcluster.hypershift.takeover;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.fabric8.openshift.api.model.Route;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.apply.Secrets;
import io.hostplane.hostedcluster.RunningService;
import io.hostplane.hostedcluster.clusterapi.V1Beta1;
import io.hostplane.local.management.CrdInstaller;
import io.hostplane.local.management.LocalClients;
import io.hostplane.local.management.ManifestReader;
import io.hostplane.pki.Pem;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.Registry;
import io.hostplane.testing.Workspace;
import io.hostplane.testing.pod.ClusterApiConverter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Starts on HyperShift's CRDs, and on the objects that its operator was seen to leave. */
@Lengthy
class TakeOverTest {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final List<String> CASES = List.of("none", "agent", "aws");

    @Test
    void writesNothingWhileHyperShiftLeadsAndThenAdoptsAllAndDeletesNothing() throws IOException {
        Path observed = Workspace.upstream("observed");
        RunningService.release("4.20.0");
        try (ApiServer server = ApiServer.start()) {
            KubernetesClient client = server.client();
            for (String folder : List.of("hypershift", "cluster-api", "monitoring")) {
                try (Stream<Path> files = Files.list(Workspace.upstream("crds/" + folder))) {
                    new CrdInstaller(client)
                            .replace(files.map(file -> (CustomResourceDefinition)
                                            ManifestReader.read(file).get(0))
                                    .toList());
                }
            }
            // HyperShift's operator was their converter.
            ClusterApiConverter.serveV1Beta1Alone(server);
            server.install(Route.class, "openshift");
            List<HasMetadata> left;
            // A client's name is its field manager.
            try (KubernetesClient hyperShift =
                    LocalClients.open(server.kubeconfig(), HyperShiftOperator.FIELDS.manager())) {
                left = leaveBehind(hyperShift, observed);
            }
            Resource<Lease> lease = client.resource(new LeaseBuilder()
                    .withNewMetadata()
                    .withNamespace("default")
                    .withName("hypershift-operator-leader-elect")
                    .endMetadata()
                    .withNewSpec()
                    .withHolderIdentity("operator-0")
                    .withLeaseDurationSeconds(3600)
                    .withRenewTime(ZonedDateTime.now(ZoneOffset.UTC))
                    .endSpec()
                    .build());
            lease.create();
            AuditLog audit = server.audit();

            try (RunningService service = new RunningService(server, "--hostplane.take-over.namespace=default")) {
                eventually(() -> assertThat(service.actuator().readiness()).contains("standing down", "operator-0"));
                throughout(
                        Duration.ofSeconds(2),
                        () -> assertThat(audit.writes("hostplane-")).isEmpty());

                lease.patch(PatchContext.of(PatchType.JSON_MERGE), "{\"spec\":{\"holderIdentity\":\"\"}}");
                for (String name : CASES) {
                    ClusterHandle cluster = new ClusterHandle(client, "clusters", name);
                    eventually(() -> assertThat(cluster.condition(ConditionTypes.RECONCILIATION_SUCCEEDED))
                            .satisfies(it ->
                                    assertThat(it.reason()).as(it.message()).isEqualTo(Reasons.AS_EXPECTED)));
                    assertThat(cluster.condition(ConditionTypes.AVAILABLE).lastTransitionTime())
                            .as("Available throughout")
                            .isEqualTo(Instant.EPOCH);
                    assertThat(cluster.get().status().ignitionEndpoint()).isNotEmpty();
                }
                // A pool goes on with the machines and the token that it has.
                Resource<V1Beta1.MachineDeployment> machines = client.resources(V1Beta1.MachineDeployment.class)
                        .inNamespace("clusters-aws")
                        .withName("aws");
                eventually(() -> assertThat(machines.require().getMetadata().getAnnotations())
                        .as(String.valueOf(client.resources(NodePool.class)
                                .inNamespace("clusters")
                                .withName("aws")
                                .get()
                                .getStatus()))
                        .containsKey(Metadata.APPLIED_HASH));
                JsonNode theirs = JSON.convertValue(
                        left.stream()
                                .filter(object -> object.getKind().equals("MachineDeployment")
                                        && object.getMetadata().getName().equals("aws"))
                                .findFirst()
                                .orElseThrow(),
                        JsonNode.class);
                List.of("/template/spec", "/selector", "/strategy", "/replicas")
                        .forEach(part ->
                                assertThat(machines.require().spec().at(part)).isEqualTo(theirs.at("/spec" + part)));
                assertThat(Secrets.text(
                                client.secrets()
                                        .inNamespace("clusters-aws")
                                        .withName("token-aws-6edfb0b3")
                                        .require(),
                                "token"))
                        .contains("0123456789abcdef");
                assertThat(audit.writes("hostplane-"))
                        .noneMatch(write -> write.verb().equals("delete"));
                assertThat(audit.forbidden("hostplane-")).isEmpty();
                assertThat(left)
                        .allSatisfy(object -> assertThat(client.resource(object)
                                        .get()
                                        .getMetadata()
                                        .getUid())
                                .isEqualTo(object.getMetadata().getUid()));

                // What HyperShift set is now ours alone to remove.
                ClusterHandle none = new ClusterHandle(client, "clusters", "none");
                none.patchSpec("{\"sshKey\":null,\"channel\":null}");
                none.controlPlane()
                        .subresource("status")
                        .patch(PatchContext.of(PatchType.JSON_MERGE), "{\"status\":{\"kubeadminPassword\":null}}");
                eventually(() -> {
                    assertThat(none.controlPlane().get().getSpec().channel()).isNull();
                    assertThat(none.controlPlaneSecret("ssh-key").get()).isNull();
                    assertThat(none.get().status().kubeadminPassword()).isNull();
                });
            }
        }
    }

    private static List<HasMetadata> leaveBehind(KubernetesClient client, Path observed) throws IOException {
        Map<String, ObjectNode> objects = new LinkedHashMap<>();
        objects.put(
                "clusters",
                JSON.unmarshal(
                        "{\"apiVersion\":\"v1\",\"kind\":\"Namespace\",\"metadata\":{\"name\":\"clusters\"}}",
                        ObjectNode.class));
        for (String name : CASES) {
            for (String file : List.of(".output.yaml", "-up.input.yaml", "-up.output.yaml")) {
                String text = Files.readString(observed.resolve(name + file))
                        .replace("127.0.0.1:5000", Registry.shared().host());
                new YAMLMapper()
                        .readerFor(ObjectNode.class)
                        .<ObjectNode>readValues(text)
                        .forEachRemaining(object -> objects.put(
                                object.get("kind") + "/" + object.at("/metadata/namespace")
                                        + object.at("/metadata/name"),
                                object));
            }
        }
        return objects.values().stream()
                .sorted(Comparator.comparing((ObjectNode object) ->
                                !object.get("kind").asText().equals("Namespace"))
                        .thenComparing(object -> object.get("metadata").has("ownerReferences")))
                .map(object -> create(client, completed(object)))
                .toList();
    }

    /** Fills in what the record leaves out: secret values and times. */
    private static ObjectNode completed(ObjectNode object) {
        object.withObject("/metadata").remove("generation");

        Map<String, String> values = Map.of(
                Names.PULL_SECRET_KEY,
                Registry.shared().pullSecret(),
                "release-version",
                "4.20.0",
                "service-account.pub",
                Pem.write(Registry.shared().authority().key().getPublic()),
                "tls.crt",
                Registry.shared().authority().certificatePem(),
                "tls.key",
                Registry.shared().authority().keyPem());
        if (object.get("kind").asText().equals("Secret")) {
            object.path("data")
                    .properties()
                    .forEach(entry -> entry.setValue(TextNode.valueOf(Base64.getEncoder()
                            .encodeToString(values.getOrDefault(entry.getKey(), "0123456789abcdef")
                                    .getBytes(UTF_8)))));
        }
        if (object.get("kind").asText().startsWith("Hosted")) {
            object.withObject("/spec").put("channel", "stable");
        }
        String time = Instant.EPOCH.toString();
        object.at("/status/conditions").forEach(condition -> ((ObjectNode) condition).put("lastTransitionTime", time));
        object.path("status")
                .findValues("history")
                .forEach(history -> history.forEach(
                        update -> ((ObjectNode) update).put("startedTime", time).put("completionTime", time)));
        return object;
    }

    private static HasMetadata create(KubernetesClient client, ObjectNode object) {
        JsonNode status = object.remove("status");
        // An owner's UID is not on record, and the garbage collector would take a wrong one for a lost owner.
        object.at("/metadata/ownerReferences")
                .forEach(owner -> ((ObjectNode) owner)
                        .put(
                                "uid",
                                client.genericKubernetesResources(
                                                owner.get("apiVersion").asText(),
                                                owner.get("kind").asText())
                                        .inNamespace(
                                                object.at("/metadata/namespace").asText())
                                        .withName(owner.get("name").asText())
                                        .require()
                                        .getMetadata()
                                        .getUid()));
        GenericKubernetesResource resource = JSON.convertValue(object, GenericKubernetesResource.class);
        HasMetadata created = client.resource(resource).create();
        if (resource.getKind().startsWith("Hosted")) {
            // A merge patch would drop the nulls that the CRD requires.
            client.resource(resource)
                    .subresource("status")
                    .patch(
                            PatchContext.of(PatchType.JSON),
                            "[{\"op\":\"add\",\"path\":\"/status\",\"value\":" + status + "}]");
        }
        return created;
    }
}
