package io.hostplane.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.FieldValidateable.Validation;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.crd.Crds;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.management.CrdInstaller;
import io.hostplane.local.management.ManifestReader;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.WithApiServer;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** HyperShift's test suites and its users' manifests, on a real API server. */
@WithApiServer
class CrdVerdictsTest {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();

    /** Unlike fabric8's parser, it takes the repeated keys that the suites have. */
    private static final YAMLMapper YAML = new YAMLMapper();

    @TestFactory
    Stream<DynamicNode> hyperShiftsSuitesGetTheirVerdicts(ApiServer server) {
        List<Path> suites = PrivateFiles.list(Workspace.upstream("api-tests"));
        assertThat(suites).isNotEmpty();
        String namespace = server.newNamespace();
        return suites.stream()
                .map(suite -> dynamicContainer(
                        suite.getFileName().toString(),
                        cases(suite)
                                .map(it -> dynamicTest(
                                        it.get("name").asText(), () -> run(it, server.client(), namespace)))));
    }

    @Test
    void manifestsReadBackWholeAndAlikeOnOurCrdsAndOnHyperShifts(ApiServer ours) {
        List<Path> files = PrivateFiles.list(Workspace.upstream("manifests"));
        try (ApiServer theirs = ApiServer.start()) {
            new CrdInstaller(theirs.client()).replace(ManifestReader.crdsUnder(Workspace.upstream("crds/hypershift")));

            assertThat(files)
                    .isNotEmpty()
                    .allSatisfy(file ->
                            assertThat(storedSpecs(file, ours)).isNotEmpty().isEqualTo(storedSpecs(file, theirs)));
        }
    }

    private static Stream<JsonNode> cases(Path suite) {
        try {
            return YAML.readTree(suite.toFile()).get("tests").valueStream().flatMap(JsonNode::valueStream);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void run(JsonNode test, KubernetesClient client, String namespace) throws IOException {
        GenericKubernetesResource initial = object(test.get("initial"));
        initial.setMetadata(new ObjectMetaBuilder()
                .withNamespace(namespace)
                .withGenerateName("case-")
                .build());
        Supplier<GenericKubernetesResource> lastWrite =
                () -> client.resource(initial).create();
        if (test.has("updated")) {
            GenericKubernetesResource updated = object(test.get("updated"));
            updated.setMetadata(lastWrite.get().getMetadata());
            lastWrite = () -> client.resource(updated).update();
        }

        if (test.has("expectedError")) {
            assertThatExceptionOfType(KubernetesClientException.class)
                    .isThrownBy(lastWrite::get)
                    .satisfies(refusal ->
                            assertThat(refusal.getStatus().getReason()).isEqualTo("Invalid"));
        } else {
            JsonNode stored = spec(lastWrite.get());
            if (test.has("expected")) {
                // The suites leave out defaults, which a dry run fills in.
                GenericKubernetesResource expected = object(test.get("expected"));
                expected.setMetadata(initial.getMetadata());
                assertThat(stored)
                        .isEqualTo(spec(client.resource(expected).dryRun().create()));
            }
        }
    }

    /** Creates a file's objects in a new namespace, checking that neither the server nor the model loses a field. */
    private static List<JsonNode> storedSpecs(Path file, ApiServer server) {
        String namespace = server.newNamespace();
        return ManifestReader.read(file).stream()
                .filter(object -> object instanceof Namespaced || object instanceof GenericKubernetesResource)
                .flatMap(object -> {
                    object.getMetadata().setNamespace(namespace);
                    HasMetadata stored = server.client()
                            .resource(object)
                            .fieldValidation(Validation.STRICT)
                            .create();
                    return Crds.KINDS.stream()
                            .filter(kind -> HasMetadata.getKind(kind).equals(object.getKind()))
                            .map(kind -> {
                                assertHolds(spec(stored), spec(object), file.getFileName() + ": spec");
                                assertThat(spec(JSON.convertValue(stored, kind)))
                                        .isEqualTo(spec(stored));
                                return spec(stored);
                            });
                })
                .toList();
    }

    private static void assertHolds(JsonNode stored, JsonNode sent, String path) {
        if (sent.isObject() && stored.isObject()) {
            sent.forEachEntry((name, value) -> assertHolds(stored.path(name), value, path + "." + name));
        } else if (sent.isArray() && stored.isArray()) {
            for (int i = 0; i < sent.size(); i++) {
                assertHolds(stored.path(i), sent.get(i), path + "[" + i + "]");
            }
        } else {
            assertThat(stored).as(path).isEqualTo(sent);
        }
    }

    private static GenericKubernetesResource object(JsonNode yaml) throws IOException {
        return YAML.readValue(yaml.asText(), GenericKubernetesResource.class);
    }

    private static JsonNode spec(HasMetadata object) {
        return JSON.convertValue(object, JsonNode.class).get("spec");
    }
}
