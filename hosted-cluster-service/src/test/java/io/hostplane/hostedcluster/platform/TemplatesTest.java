package io.hostplane.hostedcluster.platform;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.kubernetes.client.dsl.FieldValidateable;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.spec.YamlDocuments;
import io.hostplane.hostedcluster.platform.spi.PoolPlatform;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.support.registry.BootImages;
import io.hostplane.support.registry.ReleaseImage;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemplatesTest {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();

    /** An entry of {@code templates.yaml}. */
    record Case(JsonNode entry) {
        GivenPool given() {
            GivenPool given = new GivenPool()
                    .clusterSpec(entry.get("cluster").toString())
                    .spec(entry.get("pool").toString());
            entry.path("annotations").forEachEntry((name, value) -> given.annotated(name, value.asText()));
            return entry.has("kubernetes") ? given.kubernetes() : given;
        }

        @Override
        public String toString() {
            return entry.get("what").asText();
        }
    }

    static List<Case> cases() throws IOException {
        return new YAMLMapper()
                .readTree(GivenPool.resource("platform/templates.yaml"))
                .valueStream()
                .map(Case::new)
                .toList();
    }

    static GivenPool given(String what) throws IOException {
        return cases().stream()
                .filter(each -> each.toString().equals(what))
                .findFirst()
                .orElseThrow()
                .given();
    }

    static ExternalResource template(GivenPool given) {
        List<ExternalResource> objects = given.platform().objects();
        return objects.get(objects.size() - 1);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aTemplateHoldsThePoolsSettingsUnderAPinnedName(Case each) throws IOException {
        PoolPlatform platform = each.given().platform();
        platform.check();
        platform.checkArchitecture();
        ExternalResource template = template(each.given());
        JsonNode sent = new ObjectMapper().readTree(JSON.asJson(template));

        each.entry()
                .get("has")
                .forEachEntry((path, value) -> assertThat((Object) sent.at("/spec/template/" + path))
                        .as(path)
                        .isEqualTo(value));
        assertThat(template.getMetadata().getName())
                .isEqualTo(each.entry().get("name").asText());
        assertThat(template.getMetadata().getAnnotations()).containsEntry(BootNames.NODE_POOL, "clusters/workers");
        List<Class<? extends ExternalResource>> kinds = new ArrayList<>(PoolPlatform.KUBERNETES_KINDS);
        kinds.addAll(each.entry().has("kubernetes") ? List.of() : PoolPlatform.OPENSHIFT_KINDS);
        assertThat(platform.objects()).allMatch(object -> kinds.contains(object.getClass()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"agent", "aws"})
    void theNameIsTheOneThatHyperShiftGave(String name) throws IOException {
        GivenPool given = new GivenPool()
                .cluster(observed(name + ".input", "HostedCluster").toString())
                .pool(observed(name + ".input", "NodePool").toString())
                .cluster("status: {platform: {aws: {defaultWorkerSecurityGroupID: sg-0123456789abcdef0}}}");
        String stream = GivenPool.resource("platform/stream.json").replace("ami-linux", "ami-0123456789abcdef0");
        given.release(new ReleaseImage(
                "4.20.0", "sha256:0", Map.of(), Set.of(), Map.of(), new BootImages(Optional.of(stream), Map.of())));

        ExternalResource template = template(given);

        assertThat(template.getMetadata().getName())
                .isEqualTo(observed(name + "-up.output", template.getKind())
                        .at("/metadata/name")
                        .asText());
    }

    /** A server of its own, as new kinds would restart the controllers on the shared one. */
    @Test
    void everyTemplatePassesItsProvidersCrd() throws IOException {
        Workspace.upstream("crds");
        try (ApiServer server = ApiServer.start()) {
            cases().stream()
                    .map(each -> template(each.given()).getClass())
                    .distinct()
                    .forEach(kind -> server.install(kind, "cluster-api"));
            for (Case each : cases()) {
                // What the API server makes of the pool must yield the same.
                NodePool pool = each.given().input().pool();
                pool.getMetadata().setNamespace("default");

                NodePool stored = server.client().resource(pool).dryRun().create();
                ExternalResource template = template(each.given().spec(JSON.asJson(stored.getSpec())));
                template.getMetadata().setNamespace("default");

                ExternalResource accepted = server.client()
                        .resource(template)
                        .dryRun()
                        .fieldValidation(FieldValidateable.Validation.STRICT)
                        .create();

                assertThat(accepted.getMetadata().getName())
                        .as(each.toString())
                        .isEqualTo(each.entry().get("name").asText());
            }
        }
    }

    private static JsonNode observed(String file, String kind) throws IOException {
        String text = Files.readString(Workspace.upstream("observed").resolve(file + ".yaml"));
        return YamlDocuments.read(text, file).stream()
                .filter(object -> object.path("kind").asText().equals(kind))
                .findFirst()
                .orElseThrow();
    }
}
